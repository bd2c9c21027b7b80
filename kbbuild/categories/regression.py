"""Generalise seeds by kernel regression, with calibrated probabilities."""

from collections.abc import Callable
from dataclasses import dataclass

import numpy as np

Kernel = Callable[[np.ndarray, np.ndarray], np.ndarray]

C = dict(noise=0.15, bal=0.5, bgw=6.0, drop=0.15, rival=0.3, slope=8.0, mid=0.5, prior=3.0, fade=10)
N_BACKGROUND = 300
BLOCK_CELLS = 2_000_000


@dataclass(frozen=True, eq=False)
class Examples:
    """Distinct rows, and for each a target per category: 1, 0, or NaN where nothing was said."""

    rows: np.ndarray
    targets: np.ndarray


def regress(
    kernel: Kernel, examples: Examples, background: np.ndarray, n_rows: int
) -> tuple[np.ndarray, np.ndarray]:
    n_examples, n_categories = examples.targets.shape
    background = np.setdiff1d(background, examples.rows)
    rows = np.concatenate([examples.rows, background])
    gram = kernel(rows, rows).astype(np.float64) + 1
    targets = np.vstack([examples.targets, np.zeros((len(background), n_categories))])
    stated = np.nan_to_num(examples.targets)
    kind = np.where(stated.any(axis=1), stated.argmax(axis=1), n_categories)
    size = np.bincount(kind)[kind]
    n_other = np.count_nonzero(kind == n_categories)
    weight = np.concatenate(
        [
            (size.mean() / size) ** C["bal"],
            np.full(len(background), C["bgw"] / N_BACKGROUND / (1 + n_other / C["fade"]) ** 2),
        ]
    )
    first = gram @ _fit(gram, np.nan_to_num(targets), weight)[0]
    targets = np.where(np.isnan(targets), first.clip(0, 1), targets)
    doubtful = np.argsort(-first[n_examples:].max(axis=1), kind="stable")
    kept = np.delete(np.arange(len(rows)), n_examples + doubtful[: int(len(doubtful) * C["drop"])])
    coefficients, held_out = _fit(gram[np.ix_(kept, kept)], targets[kept], weight[kept])
    step = BLOCK_CELLS // len(kept)
    scores = np.vstack(
        [
            (kernel(np.arange(at, min(at + step, n_rows)), rows[kept]) + 1) @ coefficients
            for at in range(0, n_rows, step)
        ]
    )
    return scores, held_out[:n_examples]


def _fit(
    gram: np.ndarray, targets: np.ndarray, weight: np.ndarray
) -> tuple[np.ndarray, np.ndarray]:
    """Give the coefficients, and what each row would score if it were left out."""
    inverse = np.linalg.inv(gram + np.diag(C["noise"] / weight))
    coefficients = inverse @ targets
    return coefficients, targets - coefficients / np.diag(inverse)[:, None]
