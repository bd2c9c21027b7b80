"""Settings in `params.yaml`."""

from kbbuild.settings import Settings


class LinkSettings(Settings):
    pass
