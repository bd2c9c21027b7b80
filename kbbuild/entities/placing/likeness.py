"""Entities' neighbours in context space, as a faint clue to where they are."""

import numpy as np
import polars as pl

from kbbuild.corpus.columns import Corpus, Tag
from kbbuild.spaces.contexts import Spans, context_units, count_contexts
from kbbuild.spaces.neighbours import nearest_neighbours
from kbbuild.spaces.weighting import log_likelihood, unit_rows

NEIGHBOURS = 5
WINDOW = 20
MIN_SIMILARITY = 0.1


def alike_entities(corpus: Corpus, mentions: pl.DataFrame, rows: np.ndarray) -> pl.DataFrame:
    """Give `row`, `anchor` and `weight` (the cosine) of the nearest neighbours among `rows`.

    The mentions have a `row`, and `rows` is sorted. Names are left out of the contexts, or all
    the places called North would be alike.
    """
    start, end = mentions["start"].to_numpy(), mentions["end"].to_numpy()
    units = context_units(
        corpus,
        tags=(Tag.NOUN, Tag.PROPN),
        within="document",
        joined=Spans(np.full(len(start), -1), start, end),
    )
    kept = np.isin(mentions["row"].to_numpy(), rows)
    spans = Spans(np.searchsorted(rows, mentions["row"].to_numpy()[kept]), start[kept], end[kept])
    counts = count_contexts(units, spans, len(rows), size=WINDOW)
    neighbours, similarity = nearest_neighbours(unit_rows(log_likelihood(counts)), k=NEIGHBOURS)
    return pl.DataFrame(
        {
            "row": np.repeat(rows, neighbours.shape[1]),
            "anchor": rows[neighbours.ravel()],
            "weight": similarity.ravel().astype(np.float64).round(3),
        }
    ).filter(pl.col("weight") >= MIN_SIMILARITY)
