"""A space's vectors and neighbours as tables."""

import numpy as np
import polars as pl

from kbbuild.spaces.contexts import Spans
from kbbuild.spaces.neighbours import nearest_neighbours
from kbbuild.spaces.term_space import Space
from kbbuild.spaces.weighting import unit_rows

DECIMALS = 4


def mention_spans(mentions: pl.DataFrame, ids: pl.Series) -> Spans:
    """Give the mentions of ascending ids, with each id's position as its row."""
    chosen = mentions.filter(pl.col(ids.name).is_in(ids.implode()))
    row_of = np.zeros(int(ids.to_numpy().max(initial=0)) + 1, dtype=np.int32)
    row_of[ids.to_numpy()] = np.arange(len(ids))
    row = row_of[chosen[ids.name].to_numpy()]
    return Spans(row, chosen["start"].to_numpy(), chosen["end"].to_numpy())


def vector_table(term_id: pl.Series, space: Space) -> pl.DataFrame:
    """Give term_id, vector (of unit length, or zero without any context) and its former length."""
    vectors = space.dense_vectors().astype(np.float32)
    # Adding 0 turns the -0.0 that rounding leaves into 0.0.
    unit = unit_rows(vectors).round(DECIMALS + 1) + np.float32(0)
    return pl.DataFrame(
        {
            "term_id": term_id,
            "vector": pl.Series(unit, dtype=pl.Array(pl.Float32, vectors.shape[1])),
            "length": np.linalg.norm(vectors, axis=1).round(DECIMALS),
        }
    )


def neighbour_table(term_id: pl.Series, space: Space, k: int) -> pl.DataFrame:
    """Give term_id, neighbour_id, similarity and rank. A term without contexts has no rows."""
    placed = np.flatnonzero(abs(space.vectors).sum(axis=1) > 0)
    found, similarity = nearest_neighbours(space.vectors[placed], k=k, measure=space.measure)
    ids = term_id.to_numpy()[placed]
    # The closeness of long distances is tiny, and needs more digits than a cosine.
    decimals = DECIMALS if space.measure == "cosine" else 2 * DECIMALS
    return pl.DataFrame(
        {
            "term_id": np.repeat(ids, found.shape[1]),
            "neighbour_id": ids[found.ravel()],
            "similarity": similarity.ravel().astype(np.float64).round(decimals),
            "rank": np.tile(np.arange(1, found.shape[1] + 1, dtype=np.uint32), len(ids)),
        }
    ).filter(pl.col("similarity") > 0)
