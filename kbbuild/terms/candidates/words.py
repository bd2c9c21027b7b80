"""Join hyphenated tokens into words, and give each word the class that patterns match.

The class is the tagger's tag, corrected where spelling or the rest of the corpus knows better.
"""

from dataclasses import dataclass
from functools import cached_property

import numpy as np
import polars as pl

from kbbuild.corpus.columns import Tag
from kbbuild.terms.candidates.patterns import (
    GERUND,
    INDEX,
    N_CLASSES,
    PARTICIPLE,
    PHRASE_CLASSES,
    STOP,
)
from kbbuild.terms.candidates.text import FORM, LOWER, Text, after, before

# A word tagged as a noun this often elsewhere is one here too, whatever the tagger says.
_USUALLY_NOUN = 0.6
_OFTEN_NOUN = 0.25
# An -ing form that takes an object this often is a verb: `providing the`, unlike `dredging`.
_TAKES_OBJECTS = 0.12


@dataclass(frozen=True, eq=False)
class Words:
    """Words in reading order, as spans of tokens."""

    start: np.ndarray
    end: np.ndarray
    word_class: np.ndarray

    def symbols(self, text: Text, literals: list[str]) -> np.ndarray:
        """Give each word's symbol for an automaton with these literals."""
        offsets = {word: N_CLASSES * (number + 1) for number, word in enumerate(literals)}
        offset = text.where(LOWER.replace_strict(offsets, default=0, return_dtype=pl.UInt32))
        return self.word_class + offset[self.start] * (self.end - self.start == 1)

    @cached_property
    def token_class(self) -> np.ndarray:
        """For each token, the class of its word."""
        return np.repeat(self.word_class, self.end - self.start)

    @cached_property
    def in_phrase(self) -> np.ndarray:
        """Whether each token is of a word that can be part of a noun phrase."""
        return is_class(self.token_class, *PHRASE_CLASSES)


def is_class(classes: np.ndarray, *wanted: int) -> np.ndarray:
    """Mark the items of the wanted classes."""
    return np.isin(np.arange(N_CLASSES), wanted)[classes]


def find_words(text: Text) -> Words:
    """Divide the tokens into words."""
    classes = _token_classes(text)
    joint = text.hyphen | _symbol_slashes(text)
    joint &= before(text.where(FORM.str.contains(r"[\p{L}\p{N}][+⁺⁻]*$")))
    start = np.flatnonzero(~(joint | before(joint))).astype(np.int32)
    end = np.append(start[1:], np.int32(len(classes)))[: len(start)]
    word_class = classes[start]
    compound = np.flatnonzero(end - start > 1)
    word_class[compound] = _compound_classes(text, classes, start[compound], end[compound] - 1)
    return Words(start, end, word_class)


def _symbol_slashes(text: Text) -> np.ndarray:
    """Mark slashes within a formula or code (`Na+/K+`), not between choices (`ebb/flood`)."""
    symbol = text.where(FORM.str.contains(r"^\p{Lu}(?:\p{Ll}?[\d+⁺⁻]*|[\p{Lu}\d]{1,2})$"))
    glued = text.corpus.glued
    return text.where(FORM == "/") & glued & before(symbol) & after(symbol & glued)


def _token_classes(text: Text) -> np.ndarray:
    corpus, profile = text.corpus, text.profile
    classes = corpus.tag.copy()
    inside = ~text.opens_sentence
    has_letter = text.where(FORM.str.contains(r"\p{L}"))

    count = text.count_by_word(has_letter)
    noun = corpus.has_tag(Tag.NOUN, Tag.PROPN)
    usually_noun = text.count_by_word(noun) > _USUALLY_NOUN * count
    governed = before(corpus.has_tag(Tag.AUX, Tag.PRON, Tag.PART)) & inside
    doubtful = corpus.has_tag(Tag.VERB, Tag.ADV) & ~governed
    classes[doubtful & usually_noun[text.form]] = Tag.NOUN
    if not profile.head_first:
        classes[_adjectives_as_nouns(text, noun, count)] = Tag.NOUN
    classes[corpus.has_tag(Tag.X, Tag.INTJ, Tag.SYM) & has_letter] = Tag.NOUN
    classes[text.where(LOWER.str.contains(profile.always_verb)) & (classes != Tag.PROPN)] = Tag.VERB

    # Acronyms, formulas and letters, which a tagger has seldom seen: `mRNA`, `p53`, `T`, `β`.
    acronym = text.where(FORM.str.contains(r"\p{Lu}.*\p{Lu}|\p{Ll}\p{Lu}|\p{Lu}.*\d|\d\p{Lu}"))
    code = acronym | text.where(FORM.str.contains(r"^\p{L}+[\d+#]|^[\p{Greek}B-HJ-X]$"))
    classes[code & ~is_class(classes, Tag.PROPN, Tag.ADJ)] = Tag.NOUN
    classes[is_class(classes, *PHRASE_CLASSES) & ~has_letter] = Tag.SYM
    classes[text.where(FORM.str.contains(r"^[\d.,:]+\p{Ll}*$") & FORM.str.contains(r"\d"))] = (
        Tag.NUM
    )
    classes[text.where(FORM.str.contains(r"://|@|^www\.|^10\.\d+/|.{50}"))] = Tag.X

    short_acronym = FORM.str.contains(r"^\p{Lu}{2,4}$")
    stop = LOWER.is_in(profile.stop_words + profile.symbols) & ~short_acronym
    classes[text.where(stop)] = STOP
    after_noun = before(is_class(classes, Tag.NOUN, Tag.PROPN)) & inside
    classes[text.where(FORM.is_in(["A", "I", "M"])) & after_noun] = Tag.NOUN

    _mark_verb_forms(text, classes, count)
    numbered = acronym | text.where(LOWER.is_in(profile.numbered))
    unit_follows = after(text.where(LOWER.is_in([*profile.symbols, "%"])))
    small_number = text.where(FORM.str.contains(r"^\d[a-z]?$|^1\d$"))
    classes[small_number & before(numbered) & inside & ~unit_follows] = INDEX
    return classes


def _adjectives_as_nouns(text: Text, noun: np.ndarray, count: np.ndarray) -> np.ndarray:
    """Mark adjectives that end a noun phrase, if the word often does so: `the lower estuary`."""
    corpus = text.corpus
    goes_on = corpus.has_tag(Tag.NOUN, Tag.PROPN, Tag.ADJ, Tag.NUM) | text.hyphen
    ends = (corpus.tag == Tag.ADJ) & ~after(goes_on & ~text.opens_sentence)
    coordinated = after((corpus.tag == Tag.CCONJ) | text.where(FORM.is_in([",", "/", "("])))
    headless = ends & before(corpus.tag == Tag.DET) & ~coordinated
    often = text.count_by_word(noun | headless) >= _OFTEN_NOUN * count
    return ends & often[text.form] & ~before(corpus.has_tag(Tag.AUX, Tag.ADV))


def _mark_verb_forms(text: Text, classes: np.ndarray, count: np.ndarray) -> None:
    """Find the verb forms that act as adjectives or nouns."""
    corpus, profile = text.corpus, text.profile
    inside = ~text.opens_sentence
    verb = classes == Tag.VERB
    noun = is_class(classes, Tag.NOUN, Tag.PROPN)
    nominal = noun | (classes == Tag.ADJ)
    participle = verb & text.where(LOWER.str.contains(profile.participle))
    if profile.head_first:
        classes[participle & before(nominal) & inside] = PARTICIPLE
        return
    subject_or_auxiliary = before(corpus.has_tag(Tag.AUX, Tag.PRON, Tag.PART)) & inside
    auxiliary = subject_or_auxiliary | (
        before(before(corpus.tag == Tag.AUX)) & before(corpus.tag == Tag.ADV)
    )
    after_noun = before(noun) & inside
    classes[participle & after(nominal & inside) & ~auxiliary & ~after_noun] = PARTICIPLE

    gerund = verb & text.where(LOWER.str.contains(profile.gerund)) & ~auxiliary
    object_follows = after(corpus.has_tag(Tag.DET, Tag.PRON))
    takes_objects = (text.count_by_word(object_follows) > _TAKES_OBJECTS * count)[text.form]
    modified = before(corpus.has_tag(Tag.DET, Tag.ADJ)) & inside
    # After a plural it opens a clause: `samples containing oil`.
    after_plural = after_noun & before(text.where(LOWER.str.contains("[^siu]s$")))
    classes[gerund & ~object_follows & ~after_plural & (modified | ~takes_objects)] = GERUND


def _compound_classes(
    text: Text, classes: np.ndarray, first: np.ndarray, last: np.ndarray
) -> np.ndarray:
    """Class a compound by its ends: `wave-driven`, `run-up`, `IL-2`, `100-year`, `3-5`."""
    tag = text.corpus.tag
    opening, closing = classes[first], classes[last]
    verb_form = text.of_types(LOWER.str.contains(text.profile.participle))[text.form[last]]
    number = opening == Tag.NUM
    rules = [
        (number & is_class(closing, Tag.NUM, STOP), Tag.NUM),
        (is_class(opening, Tag.X) | is_class(closing, Tag.X), Tag.X),
        ((tag[last] == Tag.PRON) & (closing == STOP), STOP),  # `peut-on`, `celui-ci`
        (is_class(opening, STOP) & is_class(closing, STOP, Tag.ADV), STOP),
        (is_class(closing, Tag.NOUN, Tag.PROPN) & (opening == Tag.PROPN), Tag.PROPN),
        (is_class(closing, Tag.NOUN, Tag.PROPN), Tag.NOUN),
        (text.profile.head_first & (opening == Tag.NOUN), Tag.NOUN),
        ((closing == Tag.ADJ) | (verb_form & (tag[last] == Tag.VERB)), Tag.ADJ),
    ]
    conditions, choices = zip(*rules, strict=True)
    return np.select(conditions, choices, default=Tag.NOUN).astype(np.uint8)
