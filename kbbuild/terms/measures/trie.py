"""Find many sequences of integers in one long sequence, with one array step per level."""

import numpy as np


class Trie:
    """The prefixes of some phrases, each a numbered node. Node 0 is the empty prefix."""

    def __init__(self, symbols: np.ndarray, lengths: np.ndarray, n_symbols: int) -> None:
        """Index phrases that lie end to end in `symbols`, each symbol from 0 to `n_symbols` - 1."""
        self._n_symbols = n_symbols
        self._levels: list[tuple[int, np.ndarray]] = []
        self.n_nodes = 1
        self.node = np.zeros(len(lengths), dtype=np.int64)  # each whole phrase
        self.parent = self.node.copy()  # each phrase without its last symbol
        first = np.cumsum(lengths, dtype=np.int64) - lengths
        for depth in range(int(lengths.max(initial=0))):
            live = np.flatnonzero(lengths > depth)
            self.parent[live] = self.node[live]
            steps = self.node[live] * n_symbols + symbols[first[live] + depth]
            edges, edge = np.unique(steps, return_inverse=True)
            self.node[live] = self.n_nodes + edge
            self._levels.append((self.n_nodes, edges))
            self.n_nodes += len(edges)

    def find(self, text: np.ndarray) -> tuple[np.ndarray, np.ndarray, np.ndarray]:
        """Give the node, start and end of every occurrence of a prefix. -1 matches nothing."""
        text = np.append(text, -1)
        start = np.flatnonzero(text >= 0)
        node = np.zeros(len(start), dtype=np.int64)
        found = [(node[:0], start[:0], start[:0])]
        for depth, (first_node, edges) in enumerate(self._levels):
            symbol = text[start + depth]
            steps = node * self._n_symbols + symbol
            edge = np.searchsorted(edges, steps)
            matched = (symbol >= 0) & (edges.take(edge, mode="clip") == steps)
            node, start = first_node + edge[matched], start[matched]
            found.append((node, start, start + depth + 1))
        nodes, starts, ends = (np.concatenate(column) for column in zip(*found, strict=True))
        return nodes, starts, ends
