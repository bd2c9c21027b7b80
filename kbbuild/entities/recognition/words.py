"""What each token can be in a name."""

import math
from dataclasses import dataclass
from enum import IntEnum
from functools import cache, cached_property
from typing import NamedTuple

import numpy as np
import polars as pl

from kbbuild.corpus.columns import Corpus, Tag
from kbbuild.entities.keys import name_keys
from kbbuild.entities.recognition.word_lists import AND, LINKS, PARTICLES

_FUNCTION_TAGS = (Tag.ADP, Tag.AUX, Tag.CCONJ, Tag.DET, Tag.PART, Tag.PRON, Tag.SCONJ)
_CAPITAL, _SMALL = r"^['‘ʻ]?\p{Lu}", r"^\p{Ll}"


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
    def form(self) -> np.ndarray:
        """Each token's form, in the type that NumPy would otherwise convert to at every look-up."""
        return self.corpus.form.astype(np.intp)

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
        return self.matching(_CAPITAL)

    @cached_property
    def lower_case(self) -> np.ndarray:
        """Whether each token starts with a small letter."""
        return self.matching(_SMALL)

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
        small = self.lower_case & ~self._function_tag
        return np.repeat(~np.logical_or.reduceat(small, bounds[:-1]), np.diff(bounds))

    @cached_property
    def ordinary(self) -> np.ndarray:
        """Whether each token is a word of the language rather than a name."""
        small, large = self._n_small, self._count(self.capitalised & ~self.initial)
        tagged = self.initial & (large == 0).take(self.form) & (self.corpus.tag != Tag.PROPN.value)
        return ((small > 0) & (2 * small >= large)).take(self.form) | tagged

    @cached_property
    def generic(self) -> np.ndarray:
        """Whether each token is a generic word."""
        return self.having(self.generic_keys)

    @cached_property
    def kind(self) -> np.ndarray:
        """Each token's `Kind`: its form's, and then that of the few tokens whose place matters."""
        corpus, language, form = self.corpus, self.corpus.language, self.form
        capital, small = self._forms_matching(_CAPITAL), self._forms_matching(_SMALL)
        links = self._forms_having(LINKS.get(language, LINKS["en"]))
        usual = np.zeros(len(self.keys), dtype=np.uint8)
        usual[capital] = Kind.NAME
        usual[self._forms_having(self.generic_keys) & small] = Kind.GENERIC
        usual[self._forms_having(PARTICLES) & small] = Kind.PARTICLE
        usual[links & small] = Kind.LINK
        usual[self._forms_matching("^,$")] = Kind.COMMA
        usual[self._forms_having(AND.get(language, AND["en"]))] = Kind.AND
        kind = usual.take(form)

        at = np.flatnonzero(kind == Kind.NAME)
        kind[at[self._function_words(at)]] = Kind.OTHER
        if language == "de":
            # Every German noun has a capital. `Kieler` and the like stay, however tagged.
            noun = (corpus.tag[at] == Tag.NOUN) & ~self.generic[at]
            kind[at[noun & ~self.generic.take(at + 1, mode="wrap")]] = Kind.OTHER
        kind[at[links[form[at]] & self.generic[at - 1]]] = Kind.LINK
        at = np.flatnonzero(self.matching(r"^\d{1,4}[A-Za-z]?$"))
        kind[at[self.capitalised[at - 1]]] = Kind.NUMBER
        at = np.flatnonzero(self.matching("^([-‐‑.]|['’][sS]?)$"))
        at = at[self._glued(at)]
        abbreviation = self._forms_matching(r"^\p{Lu}\p{Ll}{0,2}$")[form[at - 1]]
        stop = self._forms_matching(r"^\.$")[form[at]] & abbreviation
        hyphen = self._forms_matching("^[-‐‑]$")[form[at]] & self._glued((at + 1) % len(form))
        kind[at[hyphen | stop]] = Kind.JOIN
        kind[at[self._forms_matching("^['’]")[form[at]]]] = Kind.POSSESSIVE
        return kind

    def zipf(self, text: str) -> float:
        """Give a word's general frequency: 3 is once in a million words, and 0 is any less."""
        share = _general_frequencies(self.corpus.language).get(text.casefold())
        return math.log10(share) + 9 if share else 0.0

    def matching(self, pattern: str) -> np.ndarray:
        """Mark the tokens whose form matches a regular expression."""
        return self._forms_matching(pattern).take(self.form)

    def having(self, keys: frozenset[str]) -> np.ndarray:
        """Mark the tokens that have one of the keys."""
        return self._forms_having(keys).take(self.form)

    def key_at(self, positions: np.ndarray, beside: np.ndarray) -> pl.Series:
        """Give the keys at some positions; "" where one is not in the sentence of its `beside`."""
        corpus = self.corpus
        at = positions.clip(0, len(corpus) - 1)
        outside = (at != positions) | (corpus.sentence[at] != corpus.sentence[beside])
        return self.keys.gather(corpus.form[at]).scatter(np.flatnonzero(outside), "")

    def _forms_matching(self, pattern: str) -> np.ndarray:
        return self.corpus.forms.str.contains(pattern).to_numpy()

    def _forms_having(self, keys: frozenset[str]) -> np.ndarray:
        return self.keys.is_in(sorted(keys)).to_numpy()

    def _glued(self, at: np.ndarray) -> np.ndarray:
        corpus, length = self.corpus, self.corpus.forms.str.len_chars().to_numpy()
        touching = corpus.start_char[at] == corpus.start_char[at - 1] + length[self.form[at - 1]]
        return touching & (corpus.sentence[at] == corpus.sentence[at - 1])

    def _function_words(self, at: np.ndarray) -> np.ndarray:
        """Mark `The` and `During`, by their own tags or by those of their lower-case forms."""
        form, tagged, initial = self.form[at], self._function_tag[at], self.initial[at]
        usually = 2 * self._count(self.lower_case & self._function_tag) > self._n_small
        # `La Jolla Bay` and `Cape May` keep theirs.
        spared = self._forms_having(PARTICLES - {"the"})[form] & ~initial
        spared |= self.generic[at - 1] & ~tagged & ~self.in_heading[at]
        article = self._forms_having(frozenset({"the"}))[form]
        return (usually[form] | (tagged & (initial | article))) & ~spared

    @cached_property
    def _function_tag(self) -> np.ndarray:
        return self.corpus.has_tag(*_FUNCTION_TAGS)

    @cached_property
    def _n_small(self) -> np.ndarray:
        by_form = np.bincount(self.form, minlength=len(self.keys)) * self._forms_matching(_SMALL)
        return np.bincount(self.key_id, by_form)[self.key_id]

    def _count(self, marked: np.ndarray) -> np.ndarray:
        """Count the marked tokens that share each form's key."""
        by_form = np.bincount(self.form[np.flatnonzero(marked)], minlength=len(self.keys))
        return np.bincount(self.key_id, by_form)[self.key_id]


@cache
def _general_frequencies(language: str) -> dict[str, float]:
    import wordfreq

    known = language in wordfreq.available_languages("small")
    return wordfreq.get_frequency_dict(language, "small") if known else {}
