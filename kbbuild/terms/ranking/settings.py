"""Settings in `params.yaml`."""

from kbbuild.settings import Settings


class ScoringSettings(Settings):
    pass
