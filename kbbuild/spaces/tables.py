"""A space's vectors and neighbours as tables."""

import numpy as np
import polars as pl

from kbbuild.spaces.contexts import Spans
from kbbuild.spaces.neighbours import nearest_neighbours
from kbbuild.spaces.term_space import Space
from kbbuild.spaces.weighting import unit_rows

DECIMALS = 4
# A rarer term is near others by chance, so it is no neighbour while there are enough better ones.
MIN_FREQUENCY, FEWEST_TARGETS = 3, 100
# It keeps the search linear in the terms.
MOST_TARGETS = 15_000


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


def neighbour_table(terms: pl.DataFrame, space: Space, k: int) -> pl.DataFrame:
    """Give term_id, neighbour_id, similarity and rank. A term without contexts has no rows.

    `terms` has term_id and frequency. Neighbours are sought among the most frequent of them.
    """
    ids, frequency = terms["term_id"].to_numpy(), terms["frequency"].to_numpy().astype(np.int64)
    placed = np.flatnonzero(abs(space.vectors).sum(axis=1) > 0)
    attested = placed[frequency[placed] >= MIN_FREQUENCY]
    pool = attested if len(attested) >= FEWEST_TARGETS else placed
    pool = np.sort(pool[np.argsort(-frequency[pool], kind="stable")[:MOST_TARGETS]])
    found, similarity = nearest_neighbours(
        space.vectors[placed], space.vectors[pool], k=k + 1, measure=space.measure
    )
    # The closeness of long distances is tiny, and needs more digits than a cosine.
    decimals = DECIMALS if space.measure == "cosine" else 2 * DECIMALS
    pairs = pl.DataFrame(
        {
            "term_id": np.repeat(ids[placed], found.shape[1]),
            "neighbour_id": ids[pool][found.ravel()],
            "similarity": similarity.ravel().astype(np.float64).round(decimals),
        }
    )
    return (
        pairs.filter(pl.col("similarity") > 0, pl.col("term_id") != pl.col("neighbour_id"))
        .with_columns(rank=pl.col("term_id").cum_count().over("term_id"))
        .filter(pl.col("rank") <= k)
    )
