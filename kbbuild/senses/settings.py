"""Settings in `params.yaml`."""

from kbbuild.settings import Settings


class SenseSettings(Settings):
    pass
