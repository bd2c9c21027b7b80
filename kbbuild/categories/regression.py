"""Generalise a few examples by kernel ridge regression, with or without negative examples."""

from collections.abc import Callable
from dataclasses import dataclass

import numpy as np

Kernel = Callable[[np.ndarray, np.ndarray], np.ndarray]

NOISE = 0.1
# Rare categories weigh up by this power of their rarity.
BALANCE = 0.25
# Unlabelled terms stand in for negative examples. Together they weigh as much as this many seeds,
# and less as real negative examples come: a quarter as much at `ENOUGH_NEGATIVES`.
N_BACKGROUND = 300
BACKGROUND_WEIGHT = 6
ENOUGH_NEGATIVES = 10
# The share of them that is left out, for being the likeliest members of some category.
DOUBTFUL_SHARE = 0.15
# The fit is cubic in the examples, and more than this many of one category add little.
MOST_EXAMPLES = 400
BLOCK_CELLS = 4_000_000


@dataclass(frozen=True, eq=False)
class Examples:
    """Distinct rows, and for each a target per category: 1, 0, or NaN where nothing was said."""

    rows: np.ndarray
    targets: np.ndarray

    @property
    def kind(self) -> np.ndarray:
        """Each example's first category, or the number of categories if it is in none."""
        member = self.targets == 1
        return np.where(member.any(axis=1), member.argmax(axis=1), member.shape[1])


def regress(kernel: Kernel, examples: Examples, n_rows: int) -> tuple[np.ndarray, np.ndarray]:
    """Score every row for every category, and give each category's typical score.

    The typical score is the mean that its examples get when each is left out in turn. It is low
    for a varied category, and high for a narrow one.
    """
    random = np.random.default_rng(0)
    background = np.setdiff1d(random.permutation(n_rows)[:N_BACKGROUND], examples.rows)
    examples = _capped(examples, random)
    n_examples, n_categories = examples.targets.shape
    rows = np.concatenate([examples.rows, background])
    targets = np.vstack([examples.targets, np.zeros((len(background), n_categories))])
    size = np.bincount(examples.kind)[examples.kind]
    n_negatives = np.count_nonzero(examples.kind == n_categories)
    stand_in = BACKGROUND_WEIGHT / N_BACKGROUND / (1 + n_negatives / ENOUGH_NEGATIVES) ** 2
    weight = np.concatenate([(size.mean() / size) ** BALANCE, np.full(len(background), stand_in)])
    # Adding 1 to a kernel gives the regression an intercept.
    gram = kernel(rows, rows).astype(np.float64) + 1

    first = gram @ ridge(gram, np.nan_to_num(targets), weight)[0]
    targets = np.where(np.isnan(targets), first.clip(0, 1), targets)
    likeliest = np.argsort(-first[n_examples:].max(axis=1), kind="stable")
    doubtful = n_examples + likeliest[: int(len(background) * DOUBTFUL_SHARE)]
    kept = np.delete(np.arange(len(rows)), doubtful)
    coefficients, left_out = ridge(gram[np.ix_(kept, kept)], targets[kept], weight[kept])

    blocks = np.array_split(np.arange(n_rows), 1 + n_rows * len(kept) // BLOCK_CELLS)
    scores = np.vstack([(kernel(block, rows[kept]) + 1) @ coefficients for block in blocks])
    member = examples.targets == 1
    return scores, (left_out[:n_examples] * member).sum(axis=0) / np.maximum(member.sum(axis=0), 1)


def ridge(
    gram: np.ndarray, targets: np.ndarray, weight: np.ndarray
) -> tuple[np.ndarray, np.ndarray]:
    """Give the coefficients, and what each row would score if it were left out."""
    inverse = np.linalg.inv(gram + np.diag(NOISE / weight))
    coefficients = inverse @ targets
    return coefficients, targets - coefficients / np.diag(inverse)[:, None]


def calibrated(scores: np.ndarray, typical: np.ndarray) -> np.ndarray:
    """Turn scores into probabilities, keeping their order.

    Formula:
        1 / (1 + (softplus(midpoint) / softplus(score))^5), with midpoint 0.23 + 0.28 * typical

        The constants minimise the Brier score over development tasks in two domains, from three
        seeds of one category to a hundred of five.
    """

    def size(values: np.ndarray) -> np.ndarray:
        return np.log(np.logaddexp(0, (values + 0.05) * 50))

    return 1 / (1 + np.exp(-5 * (size(scores) - size(0.23 + 0.28 * typical.clip(0, 1)))))


def _capped(examples: Examples, random: np.random.Generator) -> Examples:
    order = random.permutation(len(examples.rows))
    kind = examples.kind[order]
    kept = np.sort(np.concatenate([order[kind == one][:MOST_EXAMPLES] for one in np.unique(kind)]))
    return Examples(examples.rows[kept], examples.targets[kept])
