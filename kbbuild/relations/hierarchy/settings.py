"""Settings in `params.yaml`."""

from pydantic import Field

from kbbuild.settings import Settings


class HierarchySettings(Settings):
    min_confidence: float = Field(
        default=0.7,
        ge=0,
        le=1,
        description="Broader links with less confidence than this are dropped. Raise it for fewer "
        "wrong links, lower it for a fuller hierarchy.",
    )
    lexicon: bool = Field(
        default=True,
        description="Put an English term that the corpus gives no broader concept under the "
        "nearest concept that WordNet lists above it.",
    )
    min_compositionality: float = Field(
        default=0.2,
        ge=0,
        le=1,
        description="A term whose compositionality is below this is idiomatic, and is not put "
        "under its head.",
    )
