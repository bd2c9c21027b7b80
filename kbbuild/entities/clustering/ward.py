"""Ward's method, for a whole batch of distance matrices at once."""

from dataclasses import dataclass

import numpy as np


@dataclass(frozen=True, eq=False)
class Trees:
    """The merges of each tree (rows), parts before wholes. A cluster goes by its lowest leaf."""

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

    def lowest_first(self) -> "Trees":
        """Give the first tree, with its merges in order of height."""
        kept, absorbed, height = self.kept[0], self.absorbed[0], self.height[0].copy()
        reached = np.zeros(len(kept) + 1)
        for step, (i, j) in enumerate(zip(kept, absorbed, strict=True)):
            # Rounding must not put a merge below its parts.
            reached[i] = height[step] = max(height[step], reached[i], reached[j])
        order = np.argsort(height, kind="stable")[None]
        return Trees(kept[order], absorbed[order], height[order])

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

    Each tree follows a chain of nearest neighbours until two clusters are each other's, and merges
    those. A merge never brings a cluster nearer to a third, so the rest of the chain stays valid.
    """
    n_trees, n, _ = distances.shape
    distances[:, np.arange(n), np.arange(n)] = np.inf
    rows = distances.reshape(n_trees * n, n)
    size = np.ones((n_trees, n), dtype=distances.dtype)
    gone = np.zeros_like(size)  # infinite for the clusters that were absorbed
    kept, absorbed = np.empty((2, n_trees, n - 1), dtype=np.intp)
    height = np.empty((n_trees, n - 1), dtype=distances.dtype)
    # Leaf 0 is never absorbed, so it starts each chain. It also fills the place before the start.
    chain = np.zeros((n_trees, n + 1), dtype=np.intp)
    top, n_merges = np.ones(n_trees, dtype=np.intp), np.zeros(n_trees, dtype=np.intp)
    tree = np.arange(n_trees)
    while len(tree):
        last, previous = chain[tree, top[tree]], chain[tree, top[tree] - 1]
        row = rows.take(tree * n + last, axis=0)
        row += gone.take(tree, axis=0)
        nearest, each = row.argmin(axis=1), np.arange(len(tree))
        least = row[each, nearest]
        mutual = row[each, previous] <= least
        growing = tree[~mutual]
        top[growing] += 1
        chain[growing, top[growing]] = nearest[~mutual]

        at, one, other, least = tree[mutual], last[mutual], previous[mutual], least[mutual, None]
        sizes, size_one, size_other = size[at], size[at, one, None], size[at, other, None]
        merged = (sizes + size_one) * row[mutual] + (sizes + size_other) * rows[at * n + other]
        merged -= sizes * least
        merged /= sizes + (size_one + size_other)
        i, j, step = np.minimum(one, other), np.maximum(one, other), n_merges[at]
        distances[at, i] = distances[at, :, i] = merged
        size[at, i], gone[at, j] = (size_one + size_other)[:, 0], np.inf
        kept[at, step], absorbed[at, step], height[at, step] = i, j, least[:, 0]
        n_merges[at] += 1
        top[at] = np.maximum(top[at] - 2, 1)
        tree = tree[n_merges[tree] < n - 1]
    return Trees(kept, absorbed, height)
