"""Learn the curator's taste, as a correction to the network's log odds.

Source:
    Gaussian-process classification with Laplace's approximation (Rasmussen and Williams, 2006,
    section 3.4), with the network's log odds as the prior mean.
"""

from dataclasses import dataclass

import numpy as np

from kbbuild.terms.measures.scaling import best_rows
from kbbuild.terms.ranker.likeness import Likeness
from kbbuild.terms.ranker.network import sigmoid

# The first decisions move only their own terms. From there to `_FULL_WEIGHT`, learning fades in.
FEW_DECISIONS = 10
_FULL_WEIGHT = 40
_MOST_DECISIONS = 1500  # the most doubtful terms' are used, since fitting is cubic in their number
# A curator may write down only rejections, or only the ranker's mistakes. That says nothing against
# the terms passed over, so an offset and a slope on the log odds are fitted with these wide prior
# variances, and then left out.
_HABIT_OFFSET, _HABIT_SLOPE = 25, 4
_MOST_STEPS = 50


@dataclass(frozen=True, eq=False)
class Taste:
    """What the decisions say of all the candidates."""

    likeness: Likeness
    rows: np.ndarray  # the candidates learnt from
    precision: np.ndarray  # the inverse of their covariance, noise included
    log_odds: np.ndarray  # of every candidate

    def doubt(self, rows: np.ndarray) -> np.ndarray:
        """Give the covariance of some candidates' log odds that the decisions leave unexplained."""
        known = self.likeness.between(rows, self.rows)
        return self.likeness.between(rows, rows) - known @ self.precision @ known.T


def learn(likeness: Likeness, decisions: np.ndarray) -> Taste:
    """`decisions` is 1 for accepted candidates, -1 for rejected ones, and otherwise 0."""
    rows = np.flatnonzero(decisions)
    prior = likeness.log_odds
    rows = np.sort(rows[best_rows(-np.abs(prior[rows]), _MOST_DECISIONS)])
    habit = _HABIT_OFFSET + _HABIT_SLOPE * np.outer(prior[rows], prior[rows])
    weights, precision = fit(likeness.between(rows, rows) + habit, prior[rows], decisions[rows] > 0)
    strength = np.interp(len(rows), [FEW_DECISIONS, _FULL_WEIGHT], [0, 1])
    learnt = prior + strength * likeness.spread(rows, weights) if strength else prior
    return Taste(likeness, rows, precision, learnt)


def fit(
    covariance: np.ndarray, prior: np.ndarray, accepted: np.ndarray
) -> tuple[np.ndarray, np.ndarray]:
    """Find the likeliest correction, `covariance @ weights`; give the weights and the precision."""
    weights = np.zeros(len(prior))
    for _ in range(_MOST_STEPS):
        correction = covariance @ weights
        probability = sigmoid(prior + correction)
        # The floor damps Newton's step, which overshoots where a verdict is a great surprise.
        noise = 1 / np.maximum(probability * (1 - probability), 0.1)
        noisy = covariance + np.diag(noise)
        weights = np.linalg.solve(noisy, correction + noise * (accepted - probability))
        if np.abs(covariance @ weights - correction).max(initial=0) < 1e-3:
            break
    return weights, np.linalg.inv(noisy)
