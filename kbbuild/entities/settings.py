"""Settings in `params.yaml`."""

from kbbuild.settings import Settings


class NameSettings(Settings):
    pass


class ClusterSettings(Settings):
    pass
