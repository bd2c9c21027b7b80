"""Settings in `params.yaml`."""

from kbbuild.settings import Settings


class SpaceSettings(Settings):
    pass
