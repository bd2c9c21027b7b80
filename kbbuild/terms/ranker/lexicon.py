"""Small word vectors, in one space for all the languages that have them."""

from dataclasses import dataclass
from functools import cache
from pathlib import Path

import numpy as np
import polars as pl

from kbbuild.spaces.weighting import unit_rows
from kbbuild.terms.measures.words import positions_in

WEIGHTS = Path(__file__).parent / "weights"

_PART_LENGTHS = range(4, 15)
_LONGEST_ENDING = 3


@dataclass(frozen=True, eq=False)
class Lexicon:
    """Each word's vector is stored as one byte for each part: a row of that part's centres."""

    words: pl.Series
    codes: np.ndarray  # words by parts
    centres: np.ndarray  # parts by 256 by the dimensions of a part

    def look_up(self, words: pl.Series) -> tuple[np.ndarray, np.ndarray]:
        """Give lower-case words' unit vectors, and the share of each word that was recognised.

        A word that is not listed is read as its longest listed beginning, and, unless that leaves
        only an inflection, the longest listed end of the rest. This covers solid compounds.
        """
        size = words.str.len_chars().to_numpy().astype(np.int64)
        first = positions_in(self.words, words).copy()
        last = np.full(len(words), -1)
        first_size, last_size = np.where(first >= 0, size, 0), np.zeros_like(size)
        for n in reversed(_PART_LENGTHS):
            rows = np.flatnonzero((first < 0) & (size > n))
            first[rows] = positions_in(self.words, words.gather(rows).str.head(n))
            first_size[rows] = n * (first[rows] >= 0)
        for n in reversed(_PART_LENGTHS):
            # One letter may belong to both parts: a linking s, often.
            room = size - first_size
            rows = np.flatnonzero((last < 0) & (room > _LONGEST_ENDING) & (room + 1 >= n))
            last[rows] = positions_in(self.words, words.gather(rows).str.tail(n))
            last_size[rows] = n * (last[rows] >= 0)
        vectors = self._vectors(first, first_size) + self._vectors(last, last_size)
        return unit_rows(vectors), np.minimum((first_size + last_size) / np.maximum(size, 1), 1)

    def _vectors(self, rows: np.ndarray, weight: np.ndarray) -> np.ndarray:
        n_parts, _, width = self.centres.shape
        vectors = np.zeros((len(rows), n_parts * width), dtype=np.float32)
        parts = self.centres[np.arange(n_parts), self.codes[rows[rows >= 0]]]
        vectors[rows >= 0] = parts.transpose(0, 2, 1).reshape(-1, n_parts * width)
        return vectors * weight[:, None].astype(np.float32)


@cache
def load_lexicon(language: str) -> Lexicon:
    """Load a language's vectors. A language without any gets a lexicon that lists no word."""
    path = WEIGHTS / f"lexicon-{language}.npz"
    if not path.is_file():
        english = load_lexicon("en")
        return Lexicon(english.words.clear(), english.codes[:0], english.centres)
    with np.load(path) as stored:
        words = pl.Series(stored["words"].tobytes().decode().split("\n"))
        return Lexicon(words, stored["codes"], stored["centres"].astype(np.float32))
