"""Settings in `params.yaml`."""

from pydantic import Field

from kbbuild.settings import Settings


class HierarchySettings(Settings):
    min_confidence: float = Field(
        default=0.55,
        ge=0,
        le=1,
        description="Broader links with less confidence than this are dropped. Raise it for fewer "
        "wrong links, lower it for a fuller hierarchy.",
    )
    max_top_concepts: int = Field(
        default=100,
        ge=1,
        description="The size of the top level. The largest trees go there; other concepts with "
        "no broader one are reached through groups.",
    )
