"""Look words up by their longest known ending."""

from dataclasses import dataclass

import numpy as np
import polars as pl

# Code points fit in 21 bits, so a node and a letter make one integer key.
LETTER_BITS = 21
WORD_START = 0


@dataclass(frozen=True, eq=False)
class Spellings:
    """Strings as one array of code points, with WORD_START before each."""

    codes: np.ndarray
    start: np.ndarray  # where each string's WORD_START is
    last: np.ndarray  # where its last letter is

    @classmethod
    def of(cls, words: pl.Series) -> "Spellings":
        """Spell out strings."""
        text = "\0" + words.str.join("\0").item()
        size = words.str.len_chars().to_numpy().astype(np.intp) + 1
        end = np.cumsum(size)
        return cls(np.frombuffer(text.encode("utf-32-le"), dtype="<u4"), end - size, end - 1)

    def from_end(self, depth: int) -> np.ndarray:
        """Give each string's letter at a distance from its end, or WORD_START."""
        return np.asarray(self.codes[np.maximum(self.last - depth, self.start)])

    def from_start(self, depth: int) -> np.ndarray:
        """Give each string's letter at a distance from its start, or its last one."""
        return np.asarray(self.codes[np.minimum(self.start + 1 + depth, self.last)])


@dataclass(frozen=True, eq=False)
class SuffixTree:
    """A dictionary that also answers for unknown words, from the words that end alike.

    Node 0 is the root, and node i + 1 is reached by `keys[i]`: its parent, then its letter.
    Only endings that change the answer are kept, so it is small and needs no parsing to load.
    """

    keys: np.ndarray  # ascending
    values: np.ndarray  # one a node

    def look_up(self, words: Spellings) -> np.ndarray:
        """Give the value at the deepest node that each word reaches."""
        node = np.zeros(len(words.last), dtype=np.int64)
        walking = np.arange(len(node))
        depth = 0
        while len(walking) and len(self.keys):
            letter = words.codes[words.last[walking] - depth]
            key = node[walking] << LETTER_BITS | letter
            row = np.minimum(np.searchsorted(self.keys, key), len(self.keys) - 1)
            found = self.keys[row] == key
            node[walking[found]] = row[found] + 1
            walking = walking[found & (letter != WORD_START)]
            depth += 1
        return np.asarray(self.values[node])
