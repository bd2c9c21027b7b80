"""The paper's two weightings of an entity-by-term matrix."""

from collections.abc import Callable

import numpy as np
from scipy import sparse

from kbbuild.spaces.weighting import log_likelihood, unit_rows


def by_log_likelihood(counts: sparse.csr_array) -> np.ndarray:
    """Weight by ln(1 + G²), with its three special cases, and scale rows to unit length."""
    return unit_rows(log_likelihood(counts).toarray().astype(np.float64))


def by_mean_length(counts: sparse.csr_array) -> np.ndarray:
    """Scale each row to the mean of the rows' sums."""
    dense = counts.toarray().astype(np.float64)
    length = dense.sum(axis=1, keepdims=True)
    return dense * length.mean() / np.maximum(length, 1)


WEIGHTINGS: dict[str, Callable[[sparse.csr_array], np.ndarray]] = {
    "log_likelihood": by_log_likelihood,
    "mean_length": by_mean_length,
}
