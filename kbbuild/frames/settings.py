"""Settings in `params.yaml`."""

from pydantic import Field

from kbbuild.settings import Settings


class FrameSettings(Settings):
    window: int = Field(
        default=30,
        ge=1,
        le=500,
        description="How many tokens on each side of a name are its context.",
    )
    min_entity_frequency: int = Field(
        default=6, ge=1, description="Named entities with at least this many mentions get a frame."
    )
    max_terms: int = Field(
        default=25,
        ge=1,
        description="How many characteristic terms an entity's or a cluster's frame may have.",
    )
