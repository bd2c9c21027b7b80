"""Settle proposed broader links into one hierarchy, with a reason for each link left out."""

import polars as pl

from kbbuild.relations.hierarchy.graph import Link, cycle_closing_links, redundant_links
from kbbuild.relations.hierarchy.proposals import BASE, PAIR

CYCLE = "cycle"


def settle(links: pl.DataFrame, concepts: pl.DataFrame, *, min_confidence: float) -> pl.DataFrame:
    """Add to pooled links the `reason` for dropping each, null for those that stay.

    A cycle loses its weakest link. Between equals, the link that points to the more frequent
    concept stays, since general terms tend to be the more frequent.
    """
    ends = concepts.select("concept_id", "kind", "frequency")
    inferred = ~pl.col("curated") & (pl.col("source") != BASE)
    links = (
        links.join(ends, left_on="object_id", right_on="concept_id")
        .sort("curated", "confidence", "frequency", *PAIR, descending=[True] * 3 + [False] * 2)
        .with_columns(
            reason=pl.when(inferred & (pl.col("kind") == "entity"))
            .then(pl.lit("not_a_kind"))
            .when(inferred & (pl.col("confidence") < min_confidence))
            .then(pl.lit("low_confidence"))
        )
        .drop("kind", "frequency")
    )
    return _drop(links, list(cycle_closing_links(_standing(links))), CYCLE)


def without_redundancy(links: pl.DataFrame) -> pl.DataFrame:
    """Drop the standing links that a longer path implies, except the base vocabulary's."""
    fixed = set(links.filter(source=BASE)[PAIR].rows())
    redundant = [link for link in redundant_links(_standing(links)) if link not in fixed]
    return _drop(links, redundant, "redundant")


def report_dropped(
    dropped: pl.DataFrame, evidence: pl.DataFrame, mentions: pl.DataFrame
) -> pl.DataFrame:
    """Give each dropped link a sentence: its first evidence, else its subject's first mention."""
    stated = evidence.filter(relation="type_of").group_by(PAIR).agg(pl.col("sentence_id").min())
    used = mentions.group_by(subject_id="concept_id").agg(used=pl.col("sentence_id").min())
    return (
        dropped.join(stated, on=PAIR, how="left")
        .join(used, on="subject_id", how="left")
        .select(*PAIR, "reason", pl.coalesce("sentence_id", "used"), "source", "confidence")
        .sort(*PAIR, "reason", "source")
    )


def _standing(links: pl.DataFrame) -> list[Link]:
    return links.filter(pl.col("reason").is_null()).select(PAIR).rows()


def _drop(links: pl.DataFrame, pairs: list[Link], reason: str) -> pl.DataFrame:
    marks = pl.DataFrame(pairs, schema=links.select(PAIR).schema, orient="row")
    return links.update(marks.with_columns(reason=pl.lit(reason)), on=PAIR)
