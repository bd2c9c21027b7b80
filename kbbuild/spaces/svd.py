"""A seeded truncated singular value decomposition."""

from dataclasses import dataclass

import numpy as np
from scipy import sparse

OVERSAMPLING = 10
# Directions weaker than this share of the strongest are rounding noise in 32-bit floats.
NOISE = 1e-4


@dataclass(frozen=True, eq=False)
class Decomposition:
    """matrix ≈ left * values @ right.T. Components past the matrix's rank are zero."""

    left: np.ndarray
    values: np.ndarray
    right: np.ndarray

    def rows(self, power: float = 1.0) -> np.ndarray:
        """Give the rows' coordinates. A power below 1 evens out the components' weights."""
        coordinates: np.ndarray = self.left * self.values**power
        return coordinates


def truncated_svd(
    matrix: sparse.csr_array | np.ndarray, dimension: int, *, iterations: int = 2, seed: int = 0
) -> Decomposition:
    """Find the `dimension` strongest components by randomised subspace iteration.

    The result always has `dimension` columns, however small the matrix. Each component's sign
    makes its largest row coordinate positive.
    """
    n_rows, n_columns = matrix.shape
    left = np.zeros((n_rows, dimension), dtype=np.float32)
    right = np.zeros((n_columns, dimension), dtype=np.float32)
    values = np.zeros(dimension, dtype=np.float32)
    width = min(dimension + OVERSAMPLING, n_rows, n_columns)
    if width == 0:
        return Decomposition(left, values, right)
    matrix = matrix.astype(np.float32, copy=False)
    sketch = np.random.default_rng(seed).standard_normal((n_columns, width), dtype=np.float32)
    basis = _principal_axes(matrix @ sketch)[0]
    for _ in range(iterations):
        basis = _principal_axes(matrix @ _principal_axes(matrix.T @ basis)[0])[0]
    columns, strengths, rotation = _principal_axes(matrix.T @ basis)
    rank = min(dimension, len(strengths))
    left[:, :rank] = basis @ rotation[:, :rank]
    right[:, :rank] = columns[:, :rank]
    values[:rank] = strengths[:rank]
    sign = np.sign(left[np.abs(left).argmax(axis=0), np.arange(dimension)])
    return Decomposition(left * sign, values, right * sign)


def _principal_axes(tall: np.ndarray) -> tuple[np.ndarray, np.ndarray, np.ndarray]:
    """Decompose a tall matrix through its small Gram matrix, which is much faster than QR."""
    precise = tall.astype(np.float64)
    squares, rotation = np.linalg.eigh(precise.T @ precise)
    kept = np.flatnonzero(squares > squares.max(initial=0) * NOISE**2)[::-1]
    strengths, rotation = np.sqrt(squares[kept]), rotation[:, kept]
    return tall @ (rotation / strengths).astype(np.float32), strengths, rotation.astype(np.float32)
