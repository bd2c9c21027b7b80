"""The keys under `annotation` in `params.yaml`."""

from pydantic import Field

from kbbuild.settings import Settings


class AnnotationSettings(Settings):
    spacy_model: str | None = Field(
        default=None,
        min_length=1,
        description="An installed spaCy model, such as it_core_news_sm, or its folder, for a "
        "language that is not built in. With null, the built-in tagger is used.",
    )
    check_language: bool = Field(
        default=True, description="Stop when the text is plainly not in the configured language."
    )
