"""Settings in `params.yaml`."""

from pydantic import Field

from kbbuild.settings import Settings


class LinkSettings(Settings):
    min_confidence: float = Field(
        default=0.6,
        ge=0,
        le=1,
        description="The confidence that a sentence needs to count as evidence of a relation.",
    )
    min_definition_confidence: float = Field(
        default=0.6,
        ge=0,
        le=1,
        description="The confidence that a sentence needs to count as a definition.",
    )
    examples: int = Field(default=1, ge=0, le=20, description="Example sentences for each concept.")
