"""Ward's method, for a whole batch of distance matrices at once."""

from dataclasses import dataclass

import numpy as np


@dataclass(frozen=True, eq=False)
class Trees:
    """The merges of each tree (rows), lowest first. A cluster goes by its lowest leaf."""

    kept: np.ndarray  # the leaf that stands for the merged cluster
    absorbed: np.ndarray
    height: np.ndarray  # on the scale of squared distances

    def fingerprints(self) -> np.ndarray:
        """Give each merge's cluster a number that depends only on which leaves it holds."""
        n_trees, n_merges = self.kept.shape
        leaves = np.random.default_rng(0).integers(2**63, size=n_merges + 1, dtype=np.uint64)
        current = np.tile(leaves, (n_trees, 1))
        tree = np.arange(n_trees)
        prints = np.empty(self.kept.shape, dtype=np.uint64)
        for step in range(n_merges):
            current[tree, self.kept[:, step]] += current[tree, self.absorbed[:, step]]
            prints[:, step] = current[tree, self.kept[:, step]]
        return prints

    def children(self) -> np.ndarray:
        """Give the first tree's pairs of nodes: leaves, then merge i as node `n_leaves + i`."""
        n_leaves = self.kept.shape[1] + 1
        node = list(range(n_leaves))
        pairs = []
        for step, (kept, absorbed) in enumerate(zip(self.kept[0], self.absorbed[0], strict=True)):
            pairs.append((node[kept], node[absorbed]))
            node[kept] = n_leaves + step
        return np.array(pairs)


def members(children: np.ndarray) -> list[list[int]]:
    """List each merge's leaves, in the order of the dendrogram."""
    leaves = [[leaf] for leaf in range(len(children) + 1)]
    for left, right in children:
        leaves.append(leaves[left] + leaves[right])
    return leaves[len(children) + 1 :]


def squared_distances(vectors: np.ndarray) -> np.ndarray:
    """Give the squared Euclidean distance between every two rows."""
    return np.stack([np.square(vectors - vector).sum(axis=1) for vector in vectors])


def ward(distances: np.ndarray) -> Trees:
    """Cluster each of a stack of square matrices of squared distances, which are overwritten.

    Formula:
        d(i+j, k) = ((n_i + n_k) d(i, k) + (n_j + n_k) d(j, k) - n_k d(i, j)) / (n_i + n_j + n_k)

    A merge never brings two clusters closer than the nearer of its parts, so only the rows whose
    nearest cluster was merged are searched again.
    """
    n_trees, n, _ = distances.shape
    tree = np.arange(n_trees)
    distances[:, np.arange(n), np.arange(n)] = np.inf
    rows = distances.reshape(n_trees * n, n)
    nearest = distances.argmin(axis=2)
    least = np.take_along_axis(distances, nearest[:, :, None], axis=2)[:, :, 0]
    size = np.ones((n_trees, n), dtype=distances.dtype)
    gone = np.zeros_like(size)  # infinite for the clusters that were absorbed
    kept, absorbed = np.empty((2, n_trees, n - 1), dtype=np.intp)
    height = np.empty((n_trees, n - 1), dtype=distances.dtype)
    for step in range(n - 1):
        one = least.argmin(axis=1)
        other = nearest[tree, one]
        height[:, step] = least[tree, one]
        i, j = np.minimum(one, other), np.maximum(one, other)
        kept[:, step], absorbed[:, step] = i, j
        size_i, size_j = size[tree, i, None], size[tree, j, None]
        merged = (size + size_i) * distances[tree, i] + (size + size_j) * distances[tree, j]
        merged -= size * height[:, step, None]
        merged /= size + (size_i + size_j)
        distances[tree, i] = distances[tree, :, i] = merged
        size[tree, i] += size_j[:, 0]
        gone[tree, j] = least[tree, j] = np.inf
        nearest[tree, i], nearest[tree, j] = j, -1
        stale = np.flatnonzero((nearest == i[:, None]) | (nearest == j[:, None]))
        candidates = rows[stale] + gone[stale // n]
        best = candidates.argmin(axis=1)
        nearest.flat[stale], least.flat[stale] = best, candidates[np.arange(len(best)), best]
    return Trees(kept, absorbed, height)
