"""Exact nearest neighbours, a block of rows at a time."""

import numpy as np

from kbbuild.parallel import parallel_map
from kbbuild.spaces.measures import MEASURES, Vectors

BLOCK_CELLS = 4_000_000
FOLDS = 16


def nearest_neighbours(
    queries: Vectors, targets: Vectors | None = None, *, k: int, measure: str = "cosine"
) -> tuple[np.ndarray, np.ndarray]:
    """Give each query's k nearest targets and their similarities, nearest first.

    Without targets, the queries are searched among themselves, and none is its own neighbour.
    Ties go to the lower row. With fewer than k targets, the results have fewer columns.
    """
    pool = queries if targets is None else targets
    n_queries, n_targets = queries.shape[0], pool.shape[0]
    k = max(0, min(k, n_targets - (targets is None)))
    neighbours = np.zeros((n_queries, k), dtype=np.int64)
    similarities = np.zeros((n_queries, k), dtype=np.float32)
    if k == 0:
        return neighbours, similarities
    compare = MEASURES[measure](pool)
    step = max(1, BLOCK_CELLS // n_targets)

    def search(first: int) -> None:
        rows = slice(first, first + step)
        block = compare(queries[rows])
        if targets is None:
            np.fill_diagonal(block[:, first:], -np.inf)
        neighbours[rows] = top_columns(block, k)
        similarities[rows] = np.take_along_axis(block, neighbours[rows], axis=1)

    parallel_map(search, range(0, n_queries, step))
    return neighbours, similarities


def top_columns(scores: np.ndarray, k: int) -> np.ndarray:
    """Give the columns of each row's k highest scores, highest first, ties to the lower column."""
    n_rows, n_columns = scores.shape
    # The k-th highest of some groups' maxima is a floor under the k-th highest score, and it is
    # several times cheaper to find than a partition of the whole row.
    width = n_columns // FOLDS
    maxima = scores
    if width >= 2 * k:
        maxima = scores[:, : width * FOLDS].reshape(n_rows, FOLDS, width).max(axis=1)
    floor = np.partition(maxima, -k, axis=1)[:, [-k]]
    passed = scores >= floor
    # A row of equal scores, as from a vector of zeros, would send all its cells to the sort.
    for tied in np.flatnonzero(np.count_nonzero(passed, axis=1) > FOLDS * k):
        passed[tied, np.flatnonzero(scores[tied] == floor[tied])[k:]] = False
    row, column = np.divmod(np.flatnonzero(passed), n_columns)
    order = np.lexsort((-scores[row, column], row))
    first = np.searchsorted(row, np.arange(n_rows))
    best: np.ndarray = column[order][first[:, None] + np.arange(k)]
    return best
