"""The default classifier. A sense is a number, and -1 marks a use without one."""

from collections.abc import Sequence

import numpy as np

from kbbuild.spaces.measures import Vectors

_RIDGE = 0.5
_ITERATIONS = 25
_REFITS = 3


def linear_scores(views: Sequence[Vectors], sense: np.ndarray) -> np.ndarray:
    """Score every use for every sense, by a linear classifier over the views side by side.

    It is least squares against ±1. Refitting with the targets moved out to the scores that already
    pass them makes it approach a support vector machine.
    """
    known = np.flatnonzero(sense >= 0)
    views = [*views, np.ones((len(sense), 1), dtype=np.float32)]
    training = [view[known] for view in views]
    signs = np.where(sense[known, None] == np.arange(sense.max() + 1), 1, -1).astype(np.float32)
    targets, dual = signs, np.zeros_like(signs)
    for _ in range(_REFITS):
        dual = _solve(training, targets, dual)
        targets = signs * np.maximum(signs * (targets - _RIDGE * dual), 1)
    return np.sum([view @ (part.T @ dual) for view, part in zip(views, training, strict=True)], 0)


def _solve(views: Sequence[Vectors], targets: np.ndarray, solution: np.ndarray) -> np.ndarray:
    """Solve (XXᵀ + λI) a = y by conjugate gradients, for all columns at once, without XXᵀ."""

    def times(columns: np.ndarray) -> np.ndarray:
        return sum((view @ (view.T @ columns) for view in views), _RIDGE * columns)

    residual = direction = targets - times(solution)
    size = np.square(residual).sum(axis=0) + 1e-12
    for _ in range(_ITERATIONS):
        product = times(direction)
        step = size / ((direction * product).sum(axis=0) + 1e-12)
        solution, residual = solution + step * direction, residual - step * product
        before, size = size, np.square(residual).sum(axis=0) + 1e-12
        if size.max() < 1e-6 * len(targets):
            break
        direction = residual + size / before * direction
    return solution
