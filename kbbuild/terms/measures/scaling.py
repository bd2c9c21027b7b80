"""Bring measures with different units and long tails to one scale."""

import numpy as np


def standardised(values: np.ndarray) -> np.ndarray:
    """Give the z-scores of sign(x) * ln(1 + |x|). NaN, and a constant column, give the mean, 0."""
    damped = np.sign(values) * np.log1p(np.abs(values))
    present = damped[~np.isnan(damped)]
    if len(present) == 0 or present.min() == present.max():
        return np.zeros(len(values))
    return np.nan_to_num((damped - present.mean()) / present.std())


def best_rows(values: np.ndarray, n: int) -> np.ndarray:
    """Give the rows of the n highest values, highest first, ties to the lower row."""
    return np.argsort(-values, kind="stable")[:n]
