"""What stands around each use of a word or term, as rows of integers."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import cached_property

import numpy as np
import polars as pl
from scipy import sparse

from kbbuild.arrays import expand_ranges
from kbbuild.corpus.columns import Corpus, Tag
from kbbuild.spaces.contexts import (
    Spans,
    Units,
    context_units,
    count_contexts,
    thinned,
    window_columns,
    window_offsets,
)
from kbbuild.spaces.term_space import embed
from kbbuild.spaces.weighting import ppmi, shared_columns, unit_rows

# Gives words' vectors in general language, and the share of each word that was recognised.
LookUp = Callable[[pl.Series], tuple[np.ndarray, np.ndarray]]

CONTENT = (Tag.NOUN, Tag.VERB, Tag.ADJ, Tag.PROPN)
NEAR = (-3, -2, -1, 1, 2, 3)
ADJACENT = [2, 3]
WIDE = np.array(window_offsets("around", 20))

_RECOGNISED = 0.6
_DIMENSION = 64
_MIN_FREQUENCY = 4
_MOST_WORDS = 20_000
_USES_A_WORD = 80


@dataclass(frozen=True, eq=False)
class Windows:
    """One row a use. Words are lemmas; -1 is no word, or a word of the use's own term."""

    near: np.ndarray  # the tokens at NEAR, within the sentence
    tags: np.ndarray  # their tags
    wide: np.ndarray  # the content words at WIDE, within the document
    in_sentence: np.ndarray  # which of those share the use's sentence

    @property
    def collocates(self) -> np.ndarray:
        """The tokens just before and after, where they are content words."""
        return _collocates(self.near, self.tags)


class Surroundings:
    """A corpus prepared for reading contexts. Each part is computed when it is first needed."""

    def __init__(self, corpus: Corpus, look_up: LookUp) -> None:
        self.corpus, self._look_up = corpus, look_up
        self.frequency = np.bincount(corpus.lemma, minlength=len(corpus.lemmas))
        wordlike = corpus.lemmas.str.contains(r"^\p{L}.").to_numpy()
        self.is_content = corpus.has_tag(*CONTENT) & wordlike[corpus.lemma]
        self._words = np.where(self.is_content, corpus.lemma.astype(np.int32), -1)
        self.content = context_units(corpus, words=self._words, within="document")

    def windows(self, spans: Spans) -> Windows:
        """Read the contexts of spans."""
        start, end = spans.start.astype(np.int64), spans.end.astype(np.int64)
        near, tags = self.near_words(spans)
        return Windows(near, tags, self.wide_words(spans), self._in_sentence(start, end))

    def near_words(self, spans: Spans) -> tuple[np.ndarray, np.ndarray]:
        """Give the lemmas at NEAR, and their tags."""
        corpus = self.corpus
        start, end = spans.start.astype(np.int64), spans.end.astype(np.int64)
        at = np.where(np.array(NEAR) < 0, start[:, None], end[:, None] - 1) + np.array(NEAR)
        inside = (at >= 0) & (at < len(corpus))
        inside &= corpus.sentence.take(at, mode="clip") == corpus.sentence[start, None]
        near = np.where(inside, corpus.lemma.take(at, mode="clip").astype(np.int32), -1)
        return near, np.where(inside, corpus.tag.take(at, mode="clip").astype(np.int32), -1)

    def collocates(self, spans: Spans) -> np.ndarray:
        """Give the tokens just before and after, where they are content words."""
        return _collocates(*self.near_words(spans))

    def wide_words(self, spans: Spans) -> np.ndarray:
        """Give the content words at WIDE."""
        start, end = spans.start.astype(np.int64), spans.end.astype(np.int64)
        wide = window_columns(self.content, start, end, WIDE.tolist())
        # A term's other uses nearby say nothing about which of its senses is meant.
        for position in (start, (start + end) // 2, end - 1):
            wide[wide == self._words[position, None]] = -1
        return wide

    def _in_sentence(self, start: np.ndarray, end: np.ndarray) -> np.ndarray:
        bounds, sentence = self.corpus.sentence_start, self.corpus.sentence[start]
        before = self.content.n_ended
        n_left = before[start] - before[bounds[sentence]]
        n_right = before[bounds[sentence + 1]] - before[end]
        return (-n_left[:, None] <= WIDE) & (n_right[:, None] >= WIDE)

    def bag(self, words: np.ndarray, weights: np.ndarray, *, rare: bool = True) -> sparse.csr_array:
        """Give uses by lemmas. Each word has its slot's weight, and with `rare` its rarity."""
        n_uses, n_slots = words.shape
        values = ((self.rarity[words] if rare else words >= 0) * weights.astype(np.float32)).ravel()
        layout = (values, np.maximum(words, 0).ravel(), np.arange(n_uses + 1) * n_slots)
        return sparse.csr_array(layout, shape=(n_uses, len(self.frequency) + 1))

    def topics(self, spans: Spans) -> np.ndarray:
        """Give what each span's wide context is about, as a unit vector in general language."""
        bag = self.bag(self.wide_words(spans), np.abs(WIDE) ** -0.5)
        return unit_rows(bag @ self.general_vectors)

    def positions_in(self, spans: Spans) -> tuple[np.ndarray, np.ndarray]:
        """List the content words within spans: the span's number, and the word's position."""
        span, position = expand_ranges(spans.start, spans.end)
        kept = self.is_content[position]
        return span[kept], position[kept]

    @cached_property
    def spaced_content(self) -> Units:
        """The content words, with the other tokens still taking room in a window."""
        return context_units(self.corpus, words=self._words, keep_gaps=True, within="document")

    # The tables below have a last row of zeros, which the word -1 picks.

    @cached_property
    def rarity(self) -> np.ndarray:
        """How much each word tells."""
        return np.append(np.log1p(len(self.corpus) / (self.frequency + 5)), 0).astype(np.float32)

    @cached_property
    def general_vectors(self) -> np.ndarray:
        """What each word means in general language."""
        used = np.flatnonzero(np.bincount(self.content.column, minlength=1))
        vectors, recognised = self._look_up(self.corpus.lemmas.gather(used))
        table = np.zeros((len(self.frequency) + 1, vectors.shape[1]), dtype=np.float32)
        table[used] = vectors * (recognised > _RECOGNISED)[:, None]
        return table

    @cached_property
    def corpus_vectors(self) -> np.ndarray:
        """What each word means here: the SVD of its PPMI with the five content words each side."""
        uses = self.word_uses(_USES_A_WORD, _MIN_FREQUENCY)
        words, row = np.unique(uses.row, return_inverse=True)
        counts = count_contexts(self.content, Spans(row, uses.start, uses.end), len(words), size=5)
        weights = shared_columns(ppmi(counts, smoothing=0.75), limit=5000)
        table = np.zeros((len(self.frequency) + 1, _DIMENSION), dtype=np.float32)
        table[words] = embed(weights, _DIMENSION, np.log1p(np.bincount(row)))
        return table

    def word_uses(self, limit: int, min_frequency: int) -> Spans:
        """Give about `limit` uses of each common content word, with the lemma as their row."""
        floor = max(min_frequency, np.sort(self.frequency)[-_MOST_WORDS:].min(initial=2**31))
        at = np.flatnonzero(self.is_content & (self.frequency >= floor)[self.corpus.lemma])
        return thinned(Spans(self.corpus.lemma[at].astype(np.int32), at, at + 1), limit)


def _collocates(near: np.ndarray, tags: np.ndarray) -> np.ndarray:
    return np.where(np.isin(tags[:, ADJACENT], CONTENT), near[:, ADJACENT], -1)
