"""Similarities between two sets of vectors. Higher is always closer."""

from collections.abc import Callable
from functools import partial
from typing import TypeAlias

import numpy as np
from scipy import sparse

from kbbuild.arrays import expand_ranges
from kbbuild.spaces import projections
from kbbuild.spaces.weighting import unit_rows

Vectors: TypeAlias = np.ndarray | sparse.csr_array
# A measure prepares its targets once, then compares block after block of queries with them.
Comparison = Callable[[Vectors], np.ndarray]
Measure = Callable[[Vectors], Comparison]

TILE = 128
BATCH_PAIRS = 500_000
CROWDED = 0.08
TINY = 1e-30


def dense(vectors: Vectors) -> np.ndarray:
    """Give vectors as a plain array."""
    return vectors if isinstance(vectors, np.ndarray) else vectors.toarray()


def dot(targets: Vectors) -> Comparison:
    """Compare by the inner product, which is the cosine for vectors of unit length."""
    if isinstance(targets, np.ndarray):
        return lambda queries: queries @ targets.T
    # The few columns that most rows have, such as `the`, make most of a sparse product's work.
    # As a dense block they cost a small part of it.
    share = np.bincount(targets.indices, minlength=targets.shape[1]) / max(targets.shape[0], 1)
    crowded = np.flatnonzero(share > CROWDED)
    block, rest = targets[:, crowded].toarray().T, targets.copy()
    rest.data[share[rest.indices] > CROWDED] = 0
    rest.eliminate_zeros()
    transposed = rest.T.tocsr()
    return lambda queries: dense(queries @ transposed) + dense(queries[:, crowded]) @ block


def cosine(targets: Vectors) -> Comparison:
    """Compare by the cosine of the angle; a vector of zeros scores 0."""
    compare = dot(unit_rows(targets))
    return lambda queries: compare(unit_rows(queries))


def closeness(distance: np.ndarray) -> np.ndarray:
    """Turn a distance into a similarity between 0 and 1."""
    return 1 / (1 + distance)


def from_products(
    formula: Callable[[np.ndarray, np.ndarray], np.ndarray], targets: Vectors
) -> Comparison:
    """Compare by a formula of each pair's inner product and its two squared lengths' sum."""
    targets = targets.astype(np.float64)
    product, target_squares = dot(targets), (targets * targets).sum(axis=1)

    def compare(queries: Vectors) -> np.ndarray:
        queries = queries.astype(np.float64)
        return formula(product(queries), (queries * queries).sum(axis=1)[:, None] + target_squares)

    return compare


def _euclidean(product: np.ndarray, squares: np.ndarray) -> np.ndarray:
    return closeness(np.sqrt(np.maximum(squares - 2 * product, 0)))


def _dice(product: np.ndarray, squares: np.ndarray) -> np.ndarray:
    return 2 * product / np.maximum(squares, TINY)


def _jaccard(product: np.ndarray, squares: np.ndarray) -> np.ndarray:
    return product / np.maximum(squares - product, TINY)


def from_distance(
    distance: Callable[[np.ndarray, np.ndarray], np.ndarray], targets: Vectors
) -> Comparison:
    """Compare by the closeness of a distance between dense tiles. An undefined one scores 0."""

    def compare(queries: Vectors) -> np.ndarray:
        distances = np.zeros((queries.shape[0], targets.shape[0]))
        for row in range(0, queries.shape[0], TILE):
            for column in range(0, targets.shape[0], TILE):
                rows, columns = slice(row, row + TILE), slice(column, column + TILE)
                distances[rows, columns] = distance(*_tiles(queries[rows], targets[columns]))
        return np.nan_to_num(closeness(distances))

    return compare


def _tiles(queries: Vectors, targets: Vectors) -> tuple[np.ndarray, np.ndarray]:
    if isinstance(queries, np.ndarray) or isinstance(targets, np.ndarray):
        return dense(queries), dense(targets)
    # Contexts that no row of either tile has change no distance.
    used = np.union1d(queries.indices, targets.indices)
    return queries[:, used].toarray(), targets[:, used].toarray()


def _scipy(name: str) -> Measure:
    def distance(queries: np.ndarray, targets: np.ndarray) -> np.ndarray:
        from scipy.spatial.distance import cdist

        distances: np.ndarray = cdist(queries, targets, name)
        return distances

    return partial(from_distance, distance)


def cityblock(targets: Vectors) -> Comparison:
    """Compare by the closeness of the city-block distance.

    Sparse vectors are as far apart as the sum of their sizes, less what their shared contexts save.
    """
    if isinstance(targets, np.ndarray):
        return _scipy("cityblock")(targets)
    by_context, n_targets = targets.tocsc().astype(np.float64), targets.shape[0]
    sizes, n_with = abs(by_context).sum(axis=1), np.diff(by_context.indptr)

    def compare(queries: Vectors) -> np.ndarray:
        cells = sparse.coo_array(queries, dtype=np.float64)
        distances = abs(cells).sum(axis=1)[:, None] + sizes
        n_batches = 1 + n_with[cells.col].sum() // BATCH_PAIRS
        for batch in np.array_split(np.arange(cells.nnz), n_batches):
            first = by_context.indptr[cells.col[batch]]
            cell, at = expand_ranges(first, first + n_with[cells.col[batch]])
            one, other = cells.data[batch][cell], by_context.data[at]
            pair = cells.row[batch][cell].astype(np.int64) * n_targets + by_context.indices[at]
            np.add.at(distances.ravel(), pair, np.abs(one - other) - np.abs(one) - np.abs(other))
        return closeness(distances.clip(0))

    return compare


def _estimated(estimate: Callable[[np.ndarray], np.ndarray]) -> Measure:
    def distance(queries: np.ndarray, targets: np.ndarray) -> np.ndarray:
        return np.stack([estimate(np.abs(targets - query)) for query in queries])

    return partial(from_distance, distance)


# QasemiZadeh (2015), section 2.3.4. The last three read Random Manhattan Indexing's vectors.
MEASURES: dict[str, Measure] = {
    "cosine": cosine,
    "dot": dot,
    "euclidean": partial(from_products, _euclidean),
    "dice": partial(from_products, _dice),
    "jaccard": partial(from_products, _jaccard),
    "cityblock": cityblock,
    "braycurtis": _scipy("braycurtis"),
    "canberra": _scipy("canberra"),
    "chebyshev": _scipy("chebyshev"),
    "jensenshannon": _scipy("jensenshannon"),
    "cityblock_median": _estimated(projections.median_estimate),
    "cityblock_geometric": _estimated(projections.geometric_estimate),
    "cityblock_integer": _estimated(projections.integer_estimate),
}
