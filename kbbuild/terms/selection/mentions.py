"""Tie terms to named entities, and divide the text among the selected terms."""

import numpy as np
import polars as pl

from kbbuild.arrays import expand_ranges


def entity_of_terms(
    terms: pl.DataFrame, occurrences: pl.DataFrame, entity_mentions: pl.DataFrame
) -> pl.Series:
    """Give each term the entity that most of its occurrences name, or null.

    A name of several words needs no majority, as the rest lie in longer names.
    """
    is_entity = (pl.col("n_named") * 2 >= pl.col("frequency")) | (
        pl.col("label").str.contains(r"\p{Lu}.* ")
    )
    spans = ["start", "end"]
    named = (
        occurrences.join(
            entity_mentions.select("entity_id", pl.col(spans).cast(pl.UInt32)), on=spans
        )
        .group_by("term_id", "entity_id")
        .len()
        .with_columns(n_named=pl.col("len").sum().over("term_id"))
        .sort("len", "entity_id", descending=[True, False])
        .unique("term_id", keep="first")
    )
    return (
        terms.select("term_id", "frequency", "label")
        .join(named, on="term_id", how="left", maintain_order="left")
        .select(pl.when(is_entity).then("entity_id"))
        .to_series()
    )


def outermost(start: np.ndarray, end: np.ndarray, *, prefer_left: bool) -> np.ndarray:
    """Mark spans that do not overlap, longest first. `start` is ascending.

    Of two that are equally long, the one that holds the phrase's head wins: the right one, or
    with `prefer_left` the left one. Of two identical spans, the first wins.
    """
    start, end = start.astype(np.int64), end.astype(np.int64)
    length = end - start
    taken = np.zeros(end.max(initial=0), dtype=bool)
    chosen = np.zeros(len(start), dtype=bool)
    for size in np.flatnonzero(np.bincount(length))[::-1]:
        row = np.flatnonzero(length == size)
        # What is taken is at least as long, so it cannot lie strictly inside.
        row = row[~taken[start[row]] & ~taken[end[row] - 1]]
        row = row[np.diff(start[row], prepend=-1) > 0]
        if not prefer_left:
            row = row[::-1]
        row = row[_greedy(start[row], size)]
        chosen[row] = True
        taken[expand_ranges(start[row], end[row])[1]] = True
    return chosen


def _greedy(start: np.ndarray, size: int) -> np.ndarray:
    """Keep each span, in the order given, unless it overlaps the last one kept."""
    keep = np.ones(len(start), dtype=bool)
    last = 0
    for index in (np.flatnonzero(np.abs(np.diff(start)) < size) + 1).tolist():
        if keep[index - 1]:
            last = start[index - 1]
        keep[index] = abs(start[index] - last) >= size
    return keep


def term_mentions(
    terms: pl.DataFrame,
    occurrences: pl.DataFrame,
    entity_mentions: pl.DataFrame,
    *,
    head_first: bool,
) -> pl.DataFrame:
    """Give the occurrences of selected terms. `Bay` within an entity's name is not outermost."""
    selected = terms["selected"].to_numpy()[occurrences["term_id"].to_numpy()]
    columns = ["term_id", "start", "end"]
    spans = pl.concat(
        [
            occurrences.filter(selected).select(columns),
            entity_mentions.select(pl.lit(None).alias("term_id"), "start", "end").cast(pl.UInt32),
        ]
    ).sort("start", maintain_order=True)
    marks = outermost(spans["start"].to_numpy(), spans["end"].to_numpy(), prefer_left=head_first)
    return spans.with_columns(outermost=marks).drop_nulls("term_id")
