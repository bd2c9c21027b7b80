"""Settings in `params.yaml`."""

from kbbuild.settings import Settings


class CandidateSettings(Settings):
    pass


class SelectionSettings(Settings):
    pass
