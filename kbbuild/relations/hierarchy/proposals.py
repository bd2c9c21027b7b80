"""Broader links that entity types, categories and vocabularies propose, and their pooling."""

from collections.abc import Iterable

import polars as pl

PAIR = ["subject_id", "object_id"]
BASE = "base"  # the source of the links that are kept exactly as the user's vocabulary has them
PROPOSALS = pl.Schema(
    {"subject_id": pl.UInt32, "object_id": pl.UInt32, "confidence": pl.Float64, "source": pl.String}
)
# The user's own data is trusted above anything inferred from the corpus, and below the curator.
_GIVEN_CONFIDENCE = 0.95
_MAX_INFERRED = 0.99


def entity_type_links(concepts: pl.DataFrame) -> pl.DataFrame:
    """Put each named entity under the concept of its type."""
    typed = concepts.drop_nulls("type_id").select(subject_id="concept_id", object_id="type_id")
    return _proposals(typed, pl.lit(_GIVEN_CONFIDENCE), "entity_type")


def category_links(categories: pl.DataFrame, members: pl.DataFrame) -> pl.DataFrame:
    """Put the members that the user vouched for under their category's hypernym."""
    pairs = (
        members.filter("assigned", "curated")
        .join(categories.drop_nulls("hypernym_id").select("category", "hypernym_id"), on="category")
        .select(subject_id="concept_id", object_id="hypernym_id")
    )
    return _proposals(pairs, pl.lit(0.8), "category")


def vocabulary_links(links: pl.DataFrame) -> pl.DataFrame:
    """Propose the links of the user's vocabularies. Those of the base vocabulary are `fixed`."""
    fixed = links.filter("fixed")
    others = _proposals(links.filter(~pl.col("fixed")), pl.lit(_GIVEN_CONFIDENCE), "vocabulary")
    return pl.concat([_proposals(fixed, pl.lit(1.0), BASE), others])


def pool(proposals: Iterable[pl.DataFrame]) -> pl.DataFrame:
    """Give one row a pair, named after its strongest source.

    Formula:
        1 - product(1 - confidence) over the sources, each counted once
    """
    return (
        pl.concat([table.select(PROPOSALS.names()).cast(PROPOSALS) for table in proposals])
        .filter(pl.col("subject_id") != pl.col("object_id"))
        .sort("confidence", "source", descending=[True, False])
        .unique([*PAIR, "source"], keep="first", maintain_order=True)
        .group_by(PAIR)
        .agg(
            (1 - (1 - pl.col("confidence")).product())
            .clip(0, pl.col("confidence").max().clip(_MAX_INFERRED))
            .round(3)
            .alias("confidence"),
            pl.col("source").first(),
        )
        .sort(PAIR)
    )


def _proposals(pairs: pl.DataFrame, confidence: pl.Expr, source: str) -> pl.DataFrame:
    return pairs.select(*PAIR, confidence=confidence, source=pl.lit(source)).cast(PROPOSALS)
