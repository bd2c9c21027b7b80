"""The thesis's own method: a vote of the nearest seeds.

Source:
    QasemiZadeh (2015), equation 5.1 and section 5.6.
"""

import numpy as np

from kbbuild.spaces.neighbours import nearest_neighbours
from kbbuild.spaces.term_space import Space

ADDED_EACH_ROUND = 5


def knn_weights(
    space: Space, seeds: np.ndarray, members: np.ndarray, *, k: int
) -> tuple[np.ndarray, np.ndarray]:
    """Give each row's weight for each category, and that weight's share of its neighbours' votes.

    `members` has a row for each seed and a column for each category, with 1 where it belongs.

    Formula:
        The sum of the similarities to those of the k nearest seeds that are in the category.
    """
    nearest, similarity = nearest_neighbours(
        space.vectors, space.vectors[seeds], k=k, measure=space.measure
    )
    return vote(nearest, similarity, members)


def vote(
    nearest: np.ndarray, similarity: np.ndarray, members: np.ndarray
) -> tuple[np.ndarray, np.ndarray]:
    """Give what `knn_weights` does, from neighbours already found. No vote is negative."""
    votes = np.maximum(similarity.astype(np.float64), 0)
    weights = np.zeros((len(nearest), members.shape[1]))
    for rank in range(nearest.shape[1]):
        weights += votes[:, [rank]] * members[nearest[:, rank]]
    total = votes.sum(axis=1, keepdims=True)
    return weights, weights / np.where(total > 0, total, 1)


def bootstrap_weights(
    space: Space, seeds: np.ndarray, members: np.ndarray, *, k: int, rounds: int
) -> tuple[np.ndarray, np.ndarray]:
    """Repeat the vote, each time making seeds of every category's five best new terms."""
    for _ in range(rounds):
        weights, _ = knn_weights(space, seeds, members, k=k)
        for category, column in enumerate(weights.T):
            column[seeds] = 0
            best = np.argsort(-column, kind="stable")[:ADDED_EACH_ROUND]
            best = best[column[best] > 0]
            seeds = np.concatenate([seeds, best])
            members = np.vstack([members, np.eye(members.shape[1])[[category] * len(best)]])
    return knn_weights(space, seeds, members, k=k)
