"""The views in which terms are compared. Each gives unit rows, and is computed on first use."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import cached_property, partial

import numpy as np
import polars as pl
from scipy import sparse

from kbbuild.categories import spelling
from kbbuild.categories.coordination import coordinated, noun_phrases
from kbbuild.categories.profiles import Profiles
from kbbuild.corpus.columns import Corpus, Tag
from kbbuild.parallel import parallel_map
from kbbuild.spaces.contexts import (
    Spans,
    Units,
    context_units,
    count_contexts,
    standing_free,
    thinned,
)
from kbbuild.spaces.term_space import centred, embed
from kbbuild.spaces.weighting import ppmi, shared_columns, unit_rows

Encode = Callable[[list[str]], np.ndarray]

# More occurrences than this tell little more about a word, and cost time.
ENOUGH_OCCURRENCES = 1000
NEAR, WIDE = 2, 6
# The first components of the heads' vectors tell things from processes, places and substances.
BROAD_DIMENSIONS = 16
FEW_MODIFIERS = 10
# Weights below this, in a unit row, are most of its cells and little of its length.
FAINT = 0.02
CONTENT = (Tag.NOUN, Tag.PROPN, Tag.VERB, Tag.ADJ)
# What is left when noun phrases are taken out: the verbs and prepositions that govern them.
FRAME = tuple(tag for tag in Tag if tag not in (Tag.NOUN, Tag.PROPN, Tag.ADJ, Tag.DET, Tag.ADV))


@dataclass(frozen=True, eq=False)
class Views:
    """Views named `head_` have a row for each distinct head, and the others for each term."""

    corpus: Corpus
    profiles: Profiles
    encode: Encode | None = None

    def prepare(self, *names: str) -> None:
        """Compute some views side by side."""
        parallel_map(partial(getattr, self), names)

    @cached_property
    def head_usage(self) -> sparse.csr_array:
        """How a head is used. Most terms are too rare to have telling contexts; heads are not."""
        shares: list[tuple[float, Callable[[], sparse.csr_array]]] = [
            (0.25, partial(self._around_heads, None, ordered=True)),
            (0.15, self._list_mates),
            (0.3, self._around_terms),
            (0.1, partial(self._around_heads, CONTENT, ordered=False)),
            (0.1, partial(self._around_heads, FRAME, ordered=True)),
            (0.1, self._modifiers),
        ]
        parts = parallel_map(lambda part: part[1]() * np.float32(part[0] ** 0.5), shares)
        return sparse.hstack(parts, format="csr")

    @cached_property
    def head_vectors(self) -> np.ndarray:
        """`head_usage` in few dimensions, the broadest distinctions first."""
        return embed(shared_columns(self.head_usage, limit=25_000), 96, np.log1p(self.head_weight))

    @cached_property
    def head_kinds(self) -> np.ndarray:
        return unit_rows(self.head_vectors[:, :BROAD_DIMENSIONS])

    @cached_property
    def head_encodings(self) -> np.ndarray:
        return centred(self._encoded[len(self.profiles) :])

    @cached_property
    def encodings(self) -> np.ndarray:
        return centred(self._encoded[: len(self.profiles)])

    @cached_property
    def head_weight(self) -> np.ndarray:
        """How much of the terminology each head carries."""
        return self.head_members @ np.log1p(self.profiles.frequency)

    @cached_property
    def head_words(self) -> pl.Series:
        return pl.concat([self.corpus.lemmas, pl.Series([""])]).gather(self.profiles.heads)

    @cached_property
    def head_endings(self) -> sparse.csr_array:
        return spelling.endings(self.head_words)

    @cached_property
    def head_shapes(self) -> sparse.csr_array:
        return unit_rows(self.head_members @ self.shapes)

    @cached_property
    def shapes(self) -> sparse.csr_array:
        return spelling.shapes(self.profiles.labels)

    @cached_property
    def contexts(self) -> sparse.csr_array:
        """What stands next to the term itself."""
        mentions = thinned(self.profiles.mentions, ENOUGH_OCCURRENCES)
        return _associations(self._near(mentions, len(self.profiles)))

    @cached_property
    def topics(self) -> np.ndarray:
        """What the term's words are about, going by their wider contexts."""
        lemmas = np.unique(self.profiles.words.indices)
        spans = thinned(self._occurrences(lemmas), ENOUGH_OCCURRENCES // 3)
        counts = count_contexts(self._units, spans, len(lemmas), size=WIDE)
        vectors = embed(
            _associations(shared_columns(counts, limit=10_000)), 64, np.log1p(counts.sum(axis=1))
        )
        return unit_rows(self.profiles.words[:, lemmas] @ vectors)

    @cached_property
    def noun_phrases(self) -> Spans:
        return noun_phrases(self.corpus)

    @cached_property
    def listed_nouns(self) -> sparse.csr_array:
        """How often two lemmas head members of one list."""
        return coordinated(self.corpus, self.noun_phrases, len(self.corpus.lemmas))

    def _around_heads(self, tags: tuple[Tag, ...] | None, *, ordered: bool) -> sparse.csr_array:
        units = self._units if tags is None else context_units(self.corpus, tags=tags)
        n_heads = len(self.profiles.heads)
        return _associations(
            count_contexts(units, self._head_occurrences, n_heads, size=NEAR, ordered=ordered)
        )

    def _around_terms(self) -> sparse.csr_array:
        free = standing_free(self.profiles.mentions, self.profiles.outermost)
        counts = self._near(thinned(free, ENOUGH_OCCURRENCES), len(self.profiles))
        return _associations(self.head_members @ counts.log1p())

    def _modifiers(self) -> sparse.csr_array:
        words = self.profiles.words.copy()
        head_lemma = self.profiles.heads[self.profiles.head]
        words.data[words.indices == np.repeat(head_lemma, np.diff(words.indptr))] = 0
        words.eliminate_zeros()
        modifiers = self.head_members @ words
        n_modifiers = modifiers.sum(axis=1)
        # Two heads that share their only modifier have shown little.
        trust = sparse.diags_array(np.sqrt(n_modifiers / (n_modifiers + FEW_MODIFIERS)))
        return trust @ _associations(modifiers)

    def _list_mates(self) -> sparse.csr_array:
        """Give the nouns that each head is listed with, directly or at one remove, and itself."""
        n_lemmas, heads = len(self.corpus.lemmas), self.profiles.heads
        mates = unit_rows(ppmi(self.listed_nouns.log1p()))
        known = np.flatnonzero(heads >= 0)
        own = sparse.csr_array(
            (np.ones(len(known), dtype=np.float32), (known, heads[known])),
            shape=(len(heads), n_lemmas),
        )
        direct = own @ mates
        removed = unit_rows(direct @ mates)
        removed.data[removed.data < FAINT] = 0
        removed.eliminate_zeros()
        return unit_rows(unit_rows(direct + own / 2) + removed)

    @cached_property
    def _units(self) -> Units:
        return context_units(self.corpus)

    @cached_property
    def head_members(self) -> sparse.csr_array:
        n_terms = len(self.profiles)
        cells = (self.profiles.head, np.arange(n_terms))
        shape = (len(self.profiles.heads), n_terms)
        return sparse.csr_array((np.ones(n_terms, dtype=np.float32), cells), shape=shape)

    @cached_property
    def _head_occurrences(self) -> Spans:
        return self._occurrences(self.profiles.heads)

    def _occurrences(self, lemmas: np.ndarray) -> Spans:
        row_of = np.full(len(self.corpus.lemmas) + 1, -1, dtype=np.int32)
        row_of[lemmas] = np.arange(len(lemmas))
        row = row_of[self.corpus.lemma]
        start = np.flatnonzero(row >= 0)
        return thinned(Spans(row[start], start, start + 1), ENOUGH_OCCURRENCES)

    @cached_property
    def _encoded(self) -> np.ndarray:
        """The labels, then the heads, in one call: the encoder's cache keeps only the last."""
        assert self.encode, "only views with an encoder have encodings"
        return self.encode([*self.profiles.labels, *self.head_words])

    def _near(self, spans: Spans, n_rows: int) -> sparse.csr_array:
        return count_contexts(self._units, spans, n_rows, size=NEAR, ordered=True)


def _associations(counts: sparse.csr_array) -> sparse.csr_array:
    return unit_rows(ppmi(shared_columns(counts), smoothing=0.75))
