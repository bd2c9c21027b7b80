"""Settings in `params.yaml`."""

from kbbuild.settings import Settings


class ReadingSettings(Settings):
    pass
