"""Turn co-occurrence counts into association weights. A cell that is zero stays zero."""

from collections.abc import Callable
from typing import TypeVar

import numpy as np
from scipy import sparse

Matrix = TypeVar("Matrix", np.ndarray, sparse.csr_array)


def raw_counts(counts: sparse.csr_array) -> sparse.csr_array:
    """Leave the counts as they are."""
    return _with_values(counts, counts.data)


def ppmi(counts: sparse.csr_array, *, smoothing: float = 1.0) -> sparse.csr_array:
    """Weight by positive pointwise mutual information.

    Formula:
        max(0, ln(P(context | row) / P(context)))

        P(context) is proportional to the context's total raised to `smoothing`. Below 1, rare
        contexts weigh less.
    """
    observed, row_total, column_totals = _margins(counts)
    smoothed = column_totals**smoothing
    expected = row_total * smoothed[counts.indices] / smoothed.sum()
    return _with_values(counts, np.log(np.maximum(_ratio(observed, expected), 1)))


def log_likelihood(counts: sparse.csr_array) -> sparse.csr_array:
    """Weight by ln(1 + G²), with the matrix's own margins. See `g_squared`."""
    observed, row_total, column_totals = _margins(counts)
    score = g_squared(observed, row_total, column_totals[counts.indices], observed.sum())
    return _with_values(counts, np.log1p(score))


def g_squared(
    observed: np.ndarray,
    row_total: np.ndarray,
    column_total: np.ndarray,
    total: float | np.ndarray,
) -> np.ndarray:
    """Score attraction by the log-likelihood ratio. The arguments broadcast.

    Formula:
        2 * sum(O * ln(O / E)) over the four cells of the contingency table

        The score is 0 for a pair seen less often than expected, or never. An empty cell, as when
        a context occurs with one row only, adds 0.

    Source:
        Rojas-Garcia and Faber (2019), for the three special cases of Dunning's measure.
    """
    both, row, column = (
        np.asarray(values, dtype=np.float64) for values in (observed, row_total, column_total)
    )
    score = np.zeros(np.broadcast(both, row, column, total).shape)
    for cell, margins in (
        (both, row * column),
        (row - both, row * (total - column)),
        (column - both, (total - row) * column),
        (total - row - column + both, (total - row) * (total - column)),
    ):
        score += cell * np.log(_ratio(cell * total, margins))
    return np.where(both * total > row * column, np.maximum(2 * score, 0), 0.0)


def tf_idf(counts: sparse.csr_array) -> sparse.csr_array:
    """Weight by count * ln(rows / rows that have this context)."""
    n_rows_with = np.bincount(counts.indices[counts.data > 0], minlength=counts.shape[1])
    idf = np.log(max(counts.shape[0], 1) / np.maximum(n_rows_with, 1))
    return _with_values(counts, counts.data * idf[counts.indices])


WEIGHTINGS: dict[str, Callable[[sparse.csr_array], sparse.csr_array]] = {
    "counts": raw_counts,
    "ppmi": ppmi,
    "log_likelihood": log_likelihood,
    "tf_idf": tf_idf,
}


def unit_rows(matrix: Matrix) -> Matrix:
    """Scale each row to Euclidean length 1. A row of zeros stays as it is."""
    if isinstance(matrix, np.ndarray):
        length = np.linalg.norm(matrix, axis=1, keepdims=True)
        scaled: np.ndarray = matrix / np.where(length > 0, length, 1)
        return scaled
    length = np.sqrt(_with_values(matrix, np.square(matrix.data)).sum(axis=1))
    divisor = np.repeat(np.where(length > 0, length, 1), np.diff(matrix.indptr))
    return _with_values(matrix, matrix.data / divisor)


def shared_columns(
    matrix: sparse.csr_array, *, minimum: int = 2, limit: int = 40_000
) -> sparse.csr_array:
    """Keep the columns that at least `minimum` rows have; of those, the `limit` most widespread."""
    n_rows_with = np.bincount(matrix.indices, minlength=matrix.shape[1])
    widest = np.argsort(-n_rows_with, kind="stable")[:limit]
    return matrix[:, np.sort(widest[n_rows_with[widest] >= minimum])]


def _margins(counts: sparse.csr_array) -> tuple[np.ndarray, np.ndarray, np.ndarray]:
    """Give each stored cell's count and row total, and each column's total."""
    observed = counts.data.astype(np.float64)
    row = np.repeat(np.arange(counts.shape[0]), np.diff(counts.indptr))
    column_totals = np.bincount(counts.indices, observed, minlength=counts.shape[1])
    return observed, np.bincount(row, observed)[row], column_totals


def _ratio(above: np.ndarray, below: np.ndarray) -> np.ndarray:
    """Divide, giving 1 where either side is 0, so that the logarithm vanishes."""
    valid = (above > 0) & (below > 0)
    ratio: np.ndarray = np.divide(above, below, out=np.ones(valid.shape), where=valid)
    return ratio


def _with_values(pattern: sparse.csr_array, values: np.ndarray) -> sparse.csr_array:
    matrix = sparse.csr_array(
        (values.astype(np.float32), pattern.indices.copy(), pattern.indptr.copy()),
        shape=pattern.shape,
    )
    matrix.eliminate_zeros()
    return matrix
