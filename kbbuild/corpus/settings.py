"""Settings in `params.yaml`."""

from kbbuild.settings import Settings


class AnnotationSettings(Settings):
    pass
