"""Settings in `params.yaml`."""

from kbbuild.settings import Settings


class HierarchySettings(Settings):
    pass
