"""Settings in `params.yaml`."""

from typing import Annotated, Literal

from pydantic import Field

from kbbuild.settings import Settings


class CandidateSettings(Settings):
    min_frequency: Annotated[int, Field(ge=1, strict=True)] | Literal["auto"] = Field(
        default="auto",
        description="How often a candidate must occur. auto is 1 up to 250,000 tokens, 2 up to "
        "5 million, then 3.",
    )
    only_known: bool = Field(
        default=False, description="Use the terms in data/terms.csv and look for no others."
    )
    candidates: Literal["patterns", "ngrams"] = Field(
        default="patterns",
        description="patterns, or ngrams for every run of words with no stop word at its edge.",
    )
    patterns: Annotated[list[str], Field(min_length=1)] | None = Field(
        default=None,
        description="Tag patterns in place of the language's own, such as "
        """['(ADJ | NOUN)* NOUN', 'NOUN "of" NOUN'].""",
    )
    extra_patterns: list[str] = Field(
        default=[], description="Tag patterns to use as well, such as ['VERB']."
    )
    max_words: int = Field(
        default=6, ge=1, le=20, description="The longest candidate. A hyphenated word counts once."
    )
    stop_words: list[str] = Field(
        default=[], description="Words that no candidate may hold, beside the language's own."
    )
    allowed_words: list[str] = Field(
        default=[], description="Words to take off the language's lists of stop and general words."
    )


class SelectionSettings(Settings):
    max_terms: int | None = Field(
        default=None,
        ge=0,
        description="Select this many terms from the top of the ranking, in place of the "
        "automatic cut-off. Known and accepted terms are selected as well.",
    )
    min_score: float | None = Field(
        default=None,
        description="Select the terms that score at least this, in place of the automatic cut-off.",
    )
