"""The terms and sentences around named entities, and which terms are characteristic of them."""

import numpy as np
import polars as pl

from kbbuild.arrays import expand_ranges
from kbbuild.spaces.weighting import g_squared

# Chi-squared at p = 0.05. One occurrence can pass it by chance, so two are asked for.
_SIGNIFICANT = 3.84
_MIN_COUNT = 2


def context_mentions(
    members: pl.DataFrame, mentions: pl.DataFrame, sentence_document: np.ndarray, *, window: int
) -> pl.DataFrame:
    """Give each frame's nearby mentions, once each: frame_id, concept_id, sentence_id and start.

    `members` has frame_id and concept_id; `mentions` is sorted by start. A window stays within its
    document. Nested mentions are left out, or `sea level rise` would bring three terms with it.
    """
    names = members.join(mentions, on="concept_id")
    whole = mentions.filter("outermost")
    start, end = (whole[side].to_numpy().astype(np.int64) for side in ("start", "end"))
    first = np.searchsorted(end, names["start"].to_numpy().astype(np.int64) - window, side="right")
    last = np.searchsorted(start, names["end"].to_numpy().astype(np.int64) + window)
    name, near = expand_ranges(first, last)
    documents = (sentence_document[table["sentence_id"].to_numpy()] for table in (names, whole))
    together = next(documents)[name] == next(documents)[near]
    return (
        whole.select("concept_id", "sentence_id", "start")[near[together]]
        .with_columns(frame_id=names["frame_id"].gather(name[together]))
        .unique(["frame_id", "start"])
    )


def characteristic_terms(
    near: pl.DataFrame, mentions: pl.DataFrame, sentence_document: np.ndarray
) -> pl.DataFrame:
    """Score terms by their attraction to each frame's contexts: frame_id, concept_id and score.

    Formula:
        ln(1 + G² * sqrt(n_documents / count)), against all of `mentions`

    Source:
        Rojas-Garcia and Faber (2019) weight contexts by ln(1 + G²).

    Departures:
        The paper ranks terms by the cosine of their vectors with the name's, which also brings in
        terms that never occur near it. We rank by the weight itself, so that every term has
        sentences to show, and discount a term that one document repeats.
    """
    totals = mentions.filter("outermost").group_by("concept_id").agg(total=pl.len())
    counts = (
        near.with_columns(document=sentence_document[near["sentence_id"].to_numpy()])
        .group_by("frame_id", "concept_id")
        .agg(count=pl.len(), n_documents=pl.col("document").n_unique())
        .with_columns(size=pl.col("count").sum().over("frame_id"))
        .filter(pl.col("count") >= _MIN_COUNT)
        .join(totals, on="concept_id")
    )
    count, size, total, n_documents = counts["count", "size", "total", "n_documents"].to_numpy().T
    attraction = g_squared(count, size, total, float(totals["total"].sum()))
    score = np.log1p(attraction * np.sqrt(n_documents / count)).round(3)
    return counts.select("frame_id", "concept_id", score=score).filter(attraction >= _SIGNIFICANT)
