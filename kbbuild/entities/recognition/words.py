"""What each token can be in a name."""

import math
from dataclasses import dataclass
from enum import IntEnum
from functools import cache, cached_property
from typing import NamedTuple

import numpy as np
import polars as pl

from kbbuild.arrays import range_sums
from kbbuild.corpus.columns import Corpus, Tag
from kbbuild.entities.keys import name_keys
from kbbuild.entities.recognition.word_lists import AND, LINKS, PARTICLES

_FUNCTION_TAGS = (Tag.ADP, Tag.AUX, Tag.CCONJ, Tag.DET, Tag.PART, Tag.PRON, Tag.SCONJ)


class Kind(IntEnum):
    OTHER = 0
    NAME = 1  # capitalised
    GENERIC = 2  # a generic word in lower case
    NUMBER = 3
    LINK = 4  # of, de, von
    PARTICLE = 5  # the, la, del
    JOIN = 6  # a hyphen, or the stop of an abbreviation
    POSSESSIVE = 7
    COMMA = 8
    AND = 9


class Word(NamedTuple):
    text: str
    key: str
    kind: Kind
    ordinary: bool  # the corpus writes it in lower case as often as not, or it is tagged so


@dataclass(frozen=True, eq=False)
class Words:
    """The corpus, seen as material for names."""

    corpus: Corpus
    generic_keys: frozenset[str]

    @cached_property
    def keys(self) -> pl.Series:
        """Each form's key."""
        return name_keys(self.corpus.forms)

    @cached_property
    def key_id(self) -> np.ndarray:
        """A number for each form, which forms with one key share."""
        return self.keys.rank("dense").to_numpy()

    @cached_property
    def capitalised(self) -> np.ndarray:
        """Whether each token starts with a capital."""
        return self.matching(r"^['‘ʻ]?\p{Lu}")

    @cached_property
    def lower_case(self) -> np.ndarray:
        """Whether each token starts with a small letter."""
        return self.matching(r"^\p{Ll}")

    @cached_property
    def initial(self) -> np.ndarray:
        """Whether each token's place alone would give it a capital."""
        initial = np.roll(self.matching(r'^[:;.!?•*"“]$'), 1)
        initial[self.corpus.sentence_start[:-1]] = True
        return initial

    @cached_property
    def in_heading(self) -> np.ndarray:
        """Whether each token's sentence has capitals throughout, so that they tell nothing."""
        bounds = self.corpus.sentence_start
        small = self.lower_case & ~self.corpus.has_tag(*_FUNCTION_TAGS)
        return (range_sums(small, bounds[:-1], bounds[1:]) == 0)[self.corpus.sentence]

    @cached_property
    def ordinary(self) -> np.ndarray:
        """Whether each token is a word of the language rather than a name."""
        small, large = self._count(self.lower_case), self._count(self.capitalised & ~self.initial)
        tagged = self.initial & (large == 0)[self.corpus.form] & ~self.corpus.has_tag(Tag.PROPN)
        return ((small > 0) & (2 * small >= large))[self.corpus.form] | tagged

    @cached_property
    def kind(self) -> np.ndarray:
        """Each token's `Kind`."""
        corpus, language = self.corpus, self.corpus.language
        kind = np.zeros(len(corpus), dtype=np.uint8)
        kind[self.capitalised & ~self._function_word()] = Kind.NAME
        generic = self.having(self.generic_keys)
        if language == "de":
            # Every German noun has a capital. `Kieler` and the like stay, however tagged.
            kind[corpus.has_tag(Tag.NOUN) & ~generic & ~self._before(generic)] = Kind.OTHER
        kind[generic & self.lower_case] = Kind.GENERIC
        kind[self.matching(r"^\d{1,4}[A-Za-z]?$") & np.roll(self.capitalised, 1)] = Kind.NUMBER
        kind[self.having(PARTICLES) & self.lower_case] = Kind.PARTICLE
        links = self.having(LINKS.get(language, LINKS["en"]))
        kind[links & (self.lower_case | np.roll(generic, 1))] = Kind.LINK
        hyphen = self.matching("^[-‐‑]$") & self._before(corpus.glued)
        stop = self.matching(r"^\.$") & np.roll(self.matching(r"^\p{Lu}\p{Ll}{0,2}$"), 1)
        kind[(hyphen | stop) & corpus.glued] = Kind.JOIN
        kind[self.matching("^['’][sS]?$") & corpus.glued] = Kind.POSSESSIVE
        kind[self.matching("^,$")] = Kind.COMMA
        kind[self.having(AND.get(language, AND["en"]))] = Kind.AND
        return kind

    def zipf(self, text: str) -> float:
        """Give a word's general frequency: 3 is once in a million words, and 0 is any less."""
        share = _general_frequencies(self.corpus.language).get(text.casefold())
        return math.log10(share) + 9 if share else 0.0

    def matching(self, pattern: str) -> np.ndarray:
        """Mark the tokens whose form matches a regular expression."""
        return self.corpus.forms.str.contains(pattern).to_numpy()[self.corpus.form]

    def having(self, keys: frozenset[str]) -> np.ndarray:
        """Mark the tokens that have one of the keys."""
        return self.keys.is_in(sorted(keys)).to_numpy()[self.corpus.form]

    def key_at(self, positions: np.ndarray, beside: np.ndarray) -> pl.Series:
        """Give the keys at some positions; "" where one is not in the sentence of its `beside`."""
        corpus = self.corpus
        at = positions.clip(0, len(corpus) - 1)
        outside = (at != positions) | (corpus.sentence[at] != corpus.sentence[beside])
        return self.keys.gather(corpus.form[at]).scatter(np.flatnonzero(outside), "")

    def _function_word(self) -> np.ndarray:
        """Mark `The` and `During`, by their own tags or by those of their lower-case forms."""
        tagged = self.corpus.has_tag(*_FUNCTION_TAGS)
        small = self._count(self.lower_case)
        usually = (2 * self._count(self.lower_case & tagged) > small)[self.corpus.form]
        # `La Jolla Bay` and `Cape May` keep theirs.
        spared = self.having(PARTICLES - {"the"}) & ~self.initial
        spared |= np.roll(self.having(self.generic_keys), 1) & ~tagged & ~self.in_heading
        return (usually | (tagged & (self.initial | self.having(frozenset({"the"}))))) & ~spared

    def _count(self, marked: np.ndarray) -> np.ndarray:
        """Count the marked tokens that share each form's key."""
        by_form = np.bincount(self.corpus.form[marked], minlength=len(self.keys))
        return np.bincount(self.key_id, by_form)[self.key_id]

    @staticmethod
    def _before(marked: np.ndarray) -> np.ndarray:
        return np.roll(marked, -1)


@cache
def _general_frequencies(language: str) -> dict[str, float]:
    import wordfreq

    known = language in wordfreq.available_languages("small")
    return wordfreq.get_frequency_dict(language, "small") if known else {}
