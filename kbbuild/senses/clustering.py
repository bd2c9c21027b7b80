"""Group vectors by their cosines."""

from collections.abc import Sequence

import numpy as np
from scipy import sparse

from kbbuild.spaces.measures import Vectors, dense
from kbbuild.spaces.weighting import unit_rows

_ROUNDS = 20
_CONSENSUS_RUNS = 8
_PIECES_A_GROUP = [2, 3, 4]
_PIECE = 15  # rows, on average, at the least


def sums_by(group: np.ndarray, vectors: Vectors, n_groups: int) -> np.ndarray:
    """Add up the rows of each group."""
    ones, rows = np.ones(len(group), dtype=np.float32), np.arange(len(group) + 1)
    return dense(sparse.csc_array((ones, group, rows), shape=(n_groups, len(group))) @ vectors)


def centroids(vectors: Vectors, group: np.ndarray) -> np.ndarray:
    """Give each group's mean vector."""
    sizes = np.bincount(group).astype(np.float32)
    return sums_by(group, vectors, len(sizes)) / np.maximum(sizes, 1)[:, None]


def nearest_centroid(vectors: Vectors, centres: np.ndarray) -> np.ndarray:
    """Give each vector the centroid with the highest cosine; the first, where they tie."""
    return (vectors @ unit_rows(centres).T).argmax(axis=1)


def cosine_kmeans(vectors: Vectors, k: int, *, seed: int = 0, restarts: int = 1) -> np.ndarray:
    """Give each row one of k groups, from the tightest of some runs with random first centres.

    Source:
        Maldonado (2015), section 5.4.
    """
    generator, unit = np.random.default_rng(seed), unit_rows(vectors)
    n_rows = unit.shape[0]
    best, tightest = np.zeros(n_rows, dtype=np.int64), -np.inf
    for _ in range(restarts):
        sums = dense(unit[_first_centres(unit, k, generator)])
        group = np.full(n_rows, -1)
        for _ in range(_ROUNDS):
            before, group = group, nearest_centroid(unit, sums)
            if (group == before).all():
                break
            sums = sums_by(group, unit, k)
        if (tightness := np.linalg.norm(sums, axis=1).sum()) > tightest:
            best, tightest = group, tightness
    return best


def _first_centres(unit: Vectors, k: int, generator: np.random.Generator) -> list[int]:
    """Draw k rows at random, but no two that are alike, or fewer if there are not so many."""
    left = generator.permutation(unit.shape[0])
    chosen: list[int] = []
    while len(left) and len(chosen) < k:
        chosen.append(left[0])
        cosines = (unit @ dense(unit[left[:1]])[0])[left[1:]]
        left = left[1:][cosines < 0.999]
    return chosen


def repeated_bisection(vectors: np.ndarray, k: int) -> np.ndarray:
    """Halve the largest group until there are k."""
    group = np.zeros(len(vectors), dtype=np.int64)
    for new in range(1, k):
        rows = np.flatnonzero(group == np.bincount(group).argmax())
        group[rows[cosine_kmeans(vectors[rows], 2) == 1]] = new
    return group


def average_linkage(piece: np.ndarray, vectors: np.ndarray, k: int) -> np.ndarray:
    """Join pieces into k groups, by the mean squared distance between the pieces' centroids."""
    piece = np.unique(piece, return_inverse=True)[1]
    sizes = np.bincount(piece).astype(np.float64)
    means = centroids(vectors, piece).astype(np.float64)
    squares = np.square(means).sum(axis=1)
    # The fewer its rows, the further chance alone puts a centroid from all the others.
    scatter = (np.square(vectors).sum() - squares @ sizes) / max(len(piece) - len(sizes), 1)
    squares -= scatter / sizes
    distance = squares[:, None] + squares - 2 * means @ means.T
    np.fill_diagonal(distance, np.inf)
    group = np.arange(len(sizes))
    for _ in range(len(sizes) - k):
        kept, gone = np.unravel_index(distance.argmin(), distance.shape)
        joined = np.average(distance[[kept, gone]], axis=0, weights=sizes[[kept, gone]])
        distance[kept] = distance[:, kept] = joined
        distance[gone] = distance[:, gone] = np.inf
        sizes[kept] += sizes[gone]
        group[group == gone] = kept
    return np.unique(group[piece], return_inverse=True)[1]


def consensus(vectors: np.ndarray, meanings: Sequence[np.ndarray], k: int) -> np.ndarray:
    """Cut the rows into pieces by their vectors, and join the pieces into k groups by meaning.

    K-means alone gives every centre its share, and so parts a dominant sense by its grammar and
    its fixed phrases. Such pieces are about the same things, which is what `meanings` show: other
    vectors of the rows. Many runs then vote on which rows belong together.
    """
    most = max(k, len(vectors) // _PIECE)
    pieces = [
        cosine_kmeans(vectors, min(times * k, most), seed=seed)
        for seed, times in enumerate(_PIECES_A_GROUP * _CONSENSUS_RUNS)
    ]
    runs = [average_linkage(p, view, k) for view in meanings for p in pieces]
    votes = np.eye(k, dtype=np.float32)[np.stack(runs, axis=1)].reshape(len(vectors), -1)
    return average_linkage(cosine_kmeans(votes, 5 * k, restarts=3), votes, k)


def by_size(group: np.ndarray) -> np.ndarray:
    """Number groups from the largest; of two as large, from the one that occurs first."""
    _, first, group, sizes = np.unique(
        group, return_index=True, return_inverse=True, return_counts=True
    )
    return np.argsort(np.lexsort((first, -sizes)))[group]
