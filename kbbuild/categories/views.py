"""The views in which terms are compared. Each gives unit rows, and is computed on first use."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np
import polars as pl
from scipy import sparse

from kbbuild.categories import spelling
from kbbuild.categories.profiles import Profiles
from kbbuild.corpus.columns import Corpus
from kbbuild.spaces.contexts import Spans, Units, context_units, count_contexts, thinned
from kbbuild.spaces.term_space import embed
from kbbuild.spaces.weighting import ppmi, shared_columns, unit_rows

# More occurrences than this tell little more about a word, and cost time.
ENOUGH_OCCURRENCES = 2000
NEAR, WIDE = 2, 6


@dataclass(frozen=True, eq=False)
class Views:
    """Views named `head_` have a row for each distinct head, and the others for each term."""

    corpus: Corpus
    profiles: Profiles

    @cached_property
    def head_usage(self) -> sparse.csr_array:
        """What stands next to a head: as a word, around its terms, and inside them.

        Most terms are too rare to have telling contexts, but their heads are not.
        """
        profiles = self.profiles
        as_word = self._near(self._occurrences(profiles.heads), len(profiles.heads))
        around = self._head_members @ _damped(self._near(self._free_mentions, len(profiles)))
        inside = self._head_members @ self._modifiers
        parts = [_associations(counts) for counts in (as_word, around, inside)]
        return unit_rows(sparse.hstack(parts, format="csr"))

    @cached_property
    def head_vectors(self) -> np.ndarray:
        """`head_usage` in few dimensions, the broadest distinctions first."""
        return embed(self.head_usage, 64, np.log1p(self.head_weight))

    @cached_property
    def head_weight(self) -> np.ndarray:
        """How much of the terminology each head carries."""
        return self._head_members @ np.log1p(self.profiles.frequency)

    @cached_property
    def head_words(self) -> pl.Series:
        return pl.concat([self.corpus.lemmas, pl.Series([""])]).gather(self.profiles.heads)

    @cached_property
    def head_endings(self) -> sparse.csr_array:
        return spelling.endings(self.head_words)

    @cached_property
    def head_shapes(self) -> sparse.csr_array:
        return unit_rows(self._head_members @ self.shapes)

    @cached_property
    def shapes(self) -> sparse.csr_array:
        return spelling.shapes(self.profiles.labels)

    @cached_property
    def characters(self) -> sparse.csr_array:
        return spelling.character_runs(self.profiles.labels)

    @cached_property
    def contexts(self) -> sparse.csr_array:
        """What stands next to the term itself."""
        return _associations(self._near(self._mentions, len(self.profiles)))

    @cached_property
    def topics(self) -> np.ndarray:
        """What the term's words are about, going by their wider contexts."""
        lemmas = np.unique(self.profiles.words.indices)
        spans = thinned(self._occurrences(lemmas), ENOUGH_OCCURRENCES // 4)
        counts = count_contexts(self._units, spans, len(lemmas), size=WIDE)
        vectors = embed(_associations(counts), 64, np.log1p(counts.sum(axis=1)))
        return unit_rows(self.profiles.words[:, lemmas] @ vectors)

    @cached_property
    def _units(self) -> Units:
        return context_units(self.corpus)

    @cached_property
    def _head_members(self) -> sparse.csr_array:
        n_terms = len(self.profiles)
        cells = (self.profiles.head, np.arange(n_terms))
        shape = (len(self.profiles.heads), n_terms)
        return sparse.csr_array((np.ones(n_terms, dtype=np.float32), cells), shape=shape)

    @cached_property
    def _modifiers(self) -> sparse.csr_array:
        words = self.profiles.words.copy()
        head_lemma = self.profiles.heads[self.profiles.head]
        words.data[words.indices == np.repeat(head_lemma, np.diff(words.indptr))] = 0
        words.eliminate_zeros()
        return words

    @cached_property
    def _mentions(self) -> Spans:
        return thinned(self.profiles.mentions, ENOUGH_OCCURRENCES)

    @cached_property
    def _free_mentions(self) -> Spans:
        """Mentions outside longer terms; all mentions, for a term that has none such."""
        mentions, outermost = self.profiles.mentions, self.profiles.outermost
        n_free = np.bincount(mentions.row[outermost], minlength=len(self.profiles))
        return thinned(mentions.where(outermost | (n_free[mentions.row] == 0)), ENOUGH_OCCURRENCES)

    def _occurrences(self, lemmas: np.ndarray) -> Spans:
        row_of = np.full(len(self.corpus.lemmas) + 1, -1, dtype=np.int32)
        row_of[lemmas] = np.arange(len(lemmas))
        row = row_of[self.corpus.lemma]
        start = np.flatnonzero(row >= 0)
        return thinned(Spans(row[start], start, start + 1), ENOUGH_OCCURRENCES)

    def _near(self, spans: Spans, n_rows: int) -> sparse.csr_array:
        return count_contexts(self._units, spans, n_rows, size=NEAR, ordered=True)


def _damped(counts: sparse.csr_array) -> sparse.csr_array:
    """Keep one frequent term from speaking for all that share its head."""
    return counts.log1p()


def _associations(counts: sparse.csr_array) -> sparse.csr_array:
    return unit_rows(ppmi(shared_columns(counts), smoothing=0.75))
