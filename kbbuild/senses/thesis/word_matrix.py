"""The word matrix, its statistical forms, and the consolidation of its columns.

Source:
    Maldonado (2015), section 4.3.2 and chapter 7.
"""

import numpy as np
from scipy import sparse

from kbbuild.senses.settings import Ordering
from kbbuild.spaces.weighting import g_squared

# The chi-squared distribution with one degree of freedom exceeds this with probability 0.05.
CRITICAL_VALUE = 3.841


def word_matrix(segments: sparse.csr_array) -> sparse.csr_array:
    """Count how often two words share a segment, given segments by words: W = AAᵀ - F."""
    matrix = sparse.csr_array(segments.T @ segments - sparse.diags_array(segments.sum(axis=0)))
    matrix.eliminate_zeros()
    return matrix


def log_likelihood_matrix(counts: sparse.csr_array) -> sparse.csr_array:
    """Give L, the G² of each cell against the matrix's margins (7.1.1 to 7.1.5).

    Departures:
        A pair seen less often than expected scores 0: it is no sign of association.
    """
    cells = counts.tocoo()
    rows, columns = counts.sum(axis=1)[cells.row], counts.sum(axis=0)[cells.col]
    scores = g_squared(cells.data, rows, columns, float(counts.sum())).astype(np.float32)
    matrix = sparse.csr_array((scores, cells.coords), shape=counts.shape)
    matrix.eliminate_zeros()
    return matrix


def hypothesis_matrix(counts: sparse.csr_array) -> sparse.csr_array:
    """Give H, which is 1 where independence is rejected at p = 0.05."""
    return (log_likelihood_matrix(counts) > CRITICAL_VALUE).astype(np.float32)


FEATURES = {
    "counts": lambda counts: counts,
    "log_likelihood": log_likelihood_matrix,
    "hypothesis": hypothesis_matrix,
}


def word_order(
    ordering: Ordering, associated: sparse.csr_array, segments: sparse.csr_array
) -> np.ndarray:
    """Sort the words by one of the six orderings of section 7.2. Ties keep their order.

    Departures:
        The thesis names IDF "in ascending order", yet says that words of many contexts come last,
        and reports the compression that this gives. We follow the description.
    """
    n_associations = associated.sum(axis=1)
    keys = {
        "ascending": n_associations,
        "descending": -n_associations,
        "median": np.abs(n_associations - np.median(n_associations)),
        "mean": np.abs(n_associations - n_associations.mean()),
        "frequency": -segments.sum(axis=0),
        "idf": (segments > 0).sum(axis=0),
    }
    return np.argsort(keys[ordering], kind="stable")


def consolidate(
    counts: sparse.csr_array, associated: sparse.csr_array, order: np.ndarray
) -> sparse.csr_array:
    """Add each word's column to that of the first earlier word associated with it (Algorithm 7.1).

    The rows stay as they are.
    """
    earlier = sparse.tril(associated[order][:, order], k=-1, format="csr")
    column = np.zeros(len(order), dtype=np.int64)
    n_columns = 0
    for word, (first, last) in enumerate(zip(earlier.indptr, earlier.indptr[1:], strict=False)):
        if first < last:
            column[word] = column[earlier.indices[first:last].min()]
        else:
            column[word], n_columns = n_columns, n_columns + 1
    ones = np.ones(len(order), dtype=np.float32)
    return counts @ sparse.csr_array((ones, (order, column)), shape=(len(order), n_columns))
