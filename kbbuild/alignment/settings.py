"""Settings of the user's vocabularies."""

from pydantic import Field

from kbbuild.settings import Settings


class VocabularySettings(Settings):
    base: str | None = Field(
        default=None,
        description="The name of one file in data/vocabularies to build on: its IRIs, labels and "
        "hierarchy are kept whole, and new concepts grow under them. Others are only linked to.",
    )
