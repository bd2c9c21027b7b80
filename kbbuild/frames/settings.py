"""Settings in `params.yaml`."""

from kbbuild.settings import Settings


class FrameSettings(Settings):
    pass
