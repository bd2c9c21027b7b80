"""Moisl's two ways of choosing the rows and columns of an entity-by-term matrix."""

import numpy as np
from scipy import sparse

Z_95 = 1.959964
TERMS_PER_ENTITY = 29  # the paper keeps 847 terms for 29 bays
CRITERIA = ("frequency", "variance", "variance_to_mean", "tf_idf")


def needed_lengths(totals: np.ndarray, relative_error: float) -> np.ndarray:
    """Give the length that a document needs to estimate each term's probability.

    Formula:
        n = z² p (1 - p) / e², the sample size for a proportion, with e = relative_error * p

        p is the term's share of all the entities' contexts, and z gives 95% confidence.

    Source:
        Moisl (2011), as described by Rojas-Garcia and Faber (2019), who omit the formula.

    Departures:
        The margin e is our choice. It is relative since in their Table 3 rarer terms need longer
        documents; with a fixed margin they would need shorter ones.
    """
    share = totals / totals.sum()
    return np.ceil(Z_95**2 * (1 - share) / (relative_error**2 * share))


def four_criteria(counts: sparse.csr_array) -> np.ndarray:
    """Give each column's `CRITERIA`, one a row. No column may be empty.

    Formula:
        tf-idf = the column's sum * ln(rows / rows that have the term)

    Source:
        Moisl (2015), as described by Rojas-Garcia and Faber (2019).
    """
    n_rows, n_columns = counts.shape
    values = counts.data.astype(np.float64)
    total = np.bincount(counts.indices, values, n_columns)
    mean = total / n_rows
    variance = np.bincount(counts.indices, values**2, n_columns) / n_rows - mean**2
    n_rows_with = np.bincount(counts.indices, minlength=n_columns)
    return np.stack([total, variance, variance / mean, total * np.log(n_rows / n_rows_with)])


def high_in_all(criteria: np.ndarray, n_wanted: int) -> tuple[np.ndarray, int]:
    """Give the columns within the top t of every criterion, and the t that admits enough."""
    order = np.argsort(-criteria.round(9), axis=1, kind="stable")
    worst_rank = np.argsort(order, axis=1).max(axis=0) + 1
    threshold = int(np.sort(worst_rank)[:n_wanted].max(initial=0))
    return np.flatnonzero(worst_rank <= threshold), threshold
