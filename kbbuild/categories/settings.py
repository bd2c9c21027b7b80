"""Settings in `params.yaml`."""

from kbbuild.settings import Settings


class CategorySettings(Settings):
    pass
