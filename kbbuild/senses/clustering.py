"""Group vectors by their cosines."""

import numpy as np
from scipy import sparse

from kbbuild.spaces.measures import Vectors, dense
from kbbuild.spaces.weighting import unit_rows

_ROUNDS = 20
_CONSENSUS_RUNS = 12
_PIECES_A_GROUP = 5


def sums_by(group: np.ndarray, vectors: Vectors, n_groups: int) -> np.ndarray:
    """Add up the rows of each group."""
    ones, rows = np.ones(len(group), dtype=np.float32), np.arange(len(group) + 1)
    return dense(sparse.csc_array((ones, group, rows), shape=(n_groups, len(group))) @ vectors)


def nearest_centroid(vectors: Vectors, centroids: np.ndarray) -> np.ndarray:
    """Give each vector the centroid with the highest cosine; the first, where they tie."""
    return (vectors @ unit_rows(centroids).T).argmax(axis=1)


def cosine_kmeans(vectors: Vectors, k: int, *, seed: int = 0, restarts: int = 1) -> np.ndarray:
    """Give each row one of k groups, from the tightest of some runs with random first centres.

    Source:
        Maldonado (2015), section 5.4.
    """
    generator, unit = np.random.default_rng(seed), unit_rows(vectors)
    n_rows = unit.shape[0]
    best, tightest = np.zeros(n_rows, dtype=np.int64), -np.inf
    for _ in range(restarts):
        sums = dense(unit[generator.choice(n_rows, min(k, n_rows), replace=False)])
        group = np.full(n_rows, -1)
        for _ in range(_ROUNDS):
            before, group = group, nearest_centroid(unit, sums)
            if (group == before).all():
                break
            sums = sums_by(group, unit, k)
        if (tightness := np.linalg.norm(sums, axis=1).sum()) > tightest:
            best, tightest = group, tightness
    return best


def repeated_bisection(vectors: np.ndarray, k: int) -> np.ndarray:
    """Halve the largest group until there are k."""
    group = np.zeros(len(vectors), dtype=np.int64)
    for new in range(1, k):
        rows = np.flatnonzero(group == np.bincount(group).argmax())
        group[rows[cosine_kmeans(vectors[rows], 2) == 1]] = new
    return group


def consensus(vectors: np.ndarray, k: int) -> np.ndarray:
    """Keep together the rows that many runs of k-means, with about k centres, keep together.

    One run must give every centre its share, and so cuts a dominant sense in pieces. Different
    runs cut it in different places, and average linkage over their votes joins it again.
    """
    sizes = [max(k - 1, 2), k, k + 1] * _CONSENSUS_RUNS
    runs = np.stack([cosine_kmeans(vectors, size, seed=at) for at, size in enumerate(sizes)], 1)
    columns = (runs + np.cumsum([0, *sizes[:-1]])).ravel()
    starts = np.arange(len(vectors) + 1) * len(sizes)
    votes = sparse.csr_array((np.ones(len(columns), dtype=np.float32), columns, starts))
    n_pieces = max(min(_PIECES_A_GROUP * k, len(vectors) // 4), k)
    group = np.unique(cosine_kmeans(votes, n_pieces), return_inverse=True)[1]
    while (n_groups := group.max() + 1) > k:
        means = sums_by(group, votes, n_groups) / np.bincount(group)[:, None]
        agreement = means @ means.T - np.diag(np.full(n_groups, np.inf))
        kept, gone = sorted(np.unravel_index(agreement.argmax(), agreement.shape))
        group = np.where(group == gone, kept, group - (group > gone))
    return group


def by_size(group: np.ndarray) -> np.ndarray:
    """Number groups from the largest; of two as large, from the one that occurs first."""
    _, first, group, sizes = np.unique(
        group, return_index=True, return_inverse=True, return_counts=True
    )
    return np.argsort(np.lexsort((first, -sizes)))[group]
