"""Similarities between two sets of vectors. Higher is always closer."""

from collections.abc import Callable
from functools import partial

import numpy as np
from scipy import sparse

from kbbuild.spaces.weighting import unit_rows

Vectors = np.ndarray | sparse.csr_array
# A measure prepares its targets once, then compares block after block of queries with them.
Comparison = Callable[[Vectors], np.ndarray]
Measure = Callable[[Vectors], Comparison]


def dense(vectors: Vectors) -> np.ndarray:
    """Give vectors as a plain array."""
    return vectors if isinstance(vectors, np.ndarray) else vectors.toarray()


def dot(targets: Vectors) -> Comparison:
    """Compare by the inner product, which is the cosine for vectors of unit length."""
    transposed = targets.T if isinstance(targets, np.ndarray) else targets.T.tocsr()
    return lambda queries: dense(queries @ transposed)


def cosine(targets: Vectors) -> Comparison:
    """Compare by the cosine of the angle; a vector of zeros scores 0."""
    compare = dot(unit_rows(targets))
    return lambda queries: compare(unit_rows(queries))


def closeness(distance: np.ndarray) -> np.ndarray:
    """Turn a distance into a similarity between 0 and 1."""
    return 1 / (1 + distance)


def euclidean(targets: Vectors) -> Comparison:
    """Compare by the closeness of the Euclidean distance."""
    targets = targets.astype(np.float64)
    product, target_squares = dot(targets), (targets * targets).sum(axis=1)

    def compare(queries: Vectors) -> np.ndarray:
        queries = queries.astype(np.float64)
        squares = (queries * queries).sum(axis=1)[:, None] + target_squares - 2 * product(queries)
        return closeness(np.sqrt(np.maximum(squares, 0)))

    return compare


def scipy_distance(name: str, targets: Vectors) -> Comparison:
    """Compare by the closeness of one of SciPy's distances; an undefined one scores 0."""
    from scipy.spatial.distance import cdist

    rows = dense(targets).astype(np.float64)
    return lambda queries: np.nan_to_num(closeness(cdist(dense(queries), rows, name)))


MEASURES: dict[str, Measure] = {
    "cosine": cosine,
    "dot": dot,
    "euclidean": euclidean,
    "cityblock": partial(scipy_distance, "cityblock"),
}
