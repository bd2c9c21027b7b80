"""AU and BP values by multiscale bootstrap, as the R package pvclust computes them."""

from collections.abc import Sequence
from statistics import NormalDist

import numpy as np
from scipy import sparse

from kbbuild.entities.clustering.ward import ward
from kbbuild.parallel import parallel_map

SCALES = tuple(tenths / 10 for tenths in range(5, 15))
BATCH_CELLS = 5_000_000
DENSE_SHARE = 0.1  # above it, a dense product is the faster
_NORMAL = NormalDist()
_EDGE = 0.001


def recurrence(
    vectors: np.ndarray, wanted: np.ndarray, sizes: Sequence[int], n_runs: int, seed: int = 0
) -> np.ndarray:
    """Give the share of resamples of each size (rows) in which each cluster (columns) recurs.

    A resample draws columns with replacement. It weights each column's products by the times
    that it was drawn, so a whole batch of distance matrices comes from one matrix product.

    Departures:
        pvclust draws afresh at each size. Here a run's larger resamples extend its smaller ones
        (`sizes` ascend), which leaves each share's distribution as it is and saves most draws.
    """
    n, n_columns = vectors.shape
    first, second = np.triu_indices(n)
    pair = np.zeros((n, n), dtype=np.intp)
    pair[first, second] = pair[second, first] = np.arange(len(first))
    rows = sparse.csr_array(vectors.astype(np.float32))
    products = rows[first].multiply(rows[second]).tocsr()
    if products.nnz > DENSE_SHARE * len(first) * n_columns:
        products = products.toarray()
    order = np.argsort(wanted)
    batch = max(1, BATCH_CELLS // (len(sizes) * max(n * n, n_columns)))

    def count(done: int) -> np.ndarray:
        runs, generator = min(batch, n_runs - done), np.random.default_rng([seed, done])
        inner = products @ _times_drawn(generator, n_columns, sizes, runs)
        # Half the squared distance gives the same tree.
        half_square = inner[pair.diagonal()] / 2
        inner -= half_square[first]
        np.subtract(half_square[second], inner, out=inner)
        found = ward(np.ascontiguousarray(inner.T).take(pair, axis=1)).fingerprints()
        at = order[np.searchsorted(wanted, found, sorter=order).clip(max=len(wanted) - 1)]
        cell = at + np.arange(len(sizes)).repeat(runs)[:, None] * len(wanted)
        return np.bincount(cell[wanted[at] == found], minlength=len(sizes) * len(wanted))

    counts = np.sum(parallel_map(count, range(0, n_runs, batch)), axis=0)
    return counts.reshape(len(sizes), len(wanted)) / n_runs


def _times_drawn(
    generator: np.random.Generator, n_columns: int, sizes: Sequence[int], runs: int
) -> np.ndarray:
    """Count the draws of each column (rows) in each size's runs, size by size (columns)."""
    drawn = generator.integers(n_columns, size=(sizes[-1], runs)) * runs + np.arange(runs)
    times = np.empty((n_columns, len(sizes), runs), dtype=np.float32)
    total = np.zeros(n_columns * runs, dtype=np.int64)
    for scale, part in enumerate(np.split(drawn, sizes[:-1])):
        total += np.bincount(part.ravel(), minlength=len(total))
        times[:, scale] = total.reshape(n_columns, runs)
    return times.reshape(n_columns, -1)


def fit_scales(shares: np.ndarray, scales: np.ndarray, n_runs: int) -> tuple[float, float]:
    """Give one cluster's AU and BP from the share of resamples that hold it at each scale.

    Formula:
        -Φ⁻¹(share) = v √r + c / √r, fitted by weighted least squares over the scales r
        AU = 1 - Φ(v - c), BP = 1 - Φ(v + c)

        With fewer than three shares strictly between 0.001 and 0.999, both are 0 or 1.

    Source:
        `msfit` in pvclust 2.2.0 (Suzuki and Shimodaira).
    """
    used = (shares > _EDGE) & (shares < 1 - _EDGE)
    if used.sum() < 3:
        certain = float(shares.mean() >= 0.5)
        return certain, certain
    shares, root = shares[used], np.sqrt(scales[used])
    z = np.array([-_NORMAL.inv_cdf(share) for share in shares])
    weight = np.array([_NORMAL.pdf(value) for value in z]) * np.sqrt(n_runs / shares / (1 - shares))
    design = np.stack([root, 1 / root], axis=1)
    v, c = np.linalg.lstsq(design * weight[:, None], z * weight)[0]
    return _NORMAL.cdf(c - v), _NORMAL.cdf(-v - c)


def multiscale_bootstrap(
    vectors: np.ndarray, wanted: np.ndarray, n_runs: int = 1000, seed: int = 0
) -> tuple[np.ndarray, np.ndarray]:
    """Give AU and BP for the clusters of rows that have the wanted fingerprints."""
    n_columns = vectors.shape[1]
    sizes = np.unique([max(1, int(n_columns * scale + 1e-9)) for scale in SCALES])
    shares = recurrence(vectors, wanted, sizes.tolist(), n_runs, seed)
    au, bp = np.array([fit_scales(column, sizes / n_columns, n_runs) for column in shares.T]).T
    return au, bp
