"""Reduce the corpus to the tokens that carry clause structure, each with a one-letter class.

    d determiner   a modifier   n noun     r pronoun   u auxiliary   v verb   t infinitive marker
    o "of"         p preposition           w relative pronoun        c subordinator
    & coordinator  , comma      ; colon, dash or semicolon           x other  . end of sentence

Adverbs, quotation marks and bracketed asides are left out.
"""

from dataclasses import dataclass

import numpy as np

from kbbuild.arrays import expand_ranges
from kbbuild.corpus.columns import Corpus, Tag
from kbbuild.relations.grammar.words import Words

_DROPPED = " "
_BY_TAG = "ap u&dxnatrnxcxvn"  # in the order of Tag
_BY_WORD = {
    "@preposition": "p",
    "@of": "o",
    "@genitive": "d",  # until it is found to follow a phrase
    "@subordinator": "c",
    "@and": "&",
    "@comma": ",",
    "@break": ";",
    "@determiner": "d",
    "@auxiliary": "u",
    "@noun": "n",
    "@filler": _DROPPED,
}


def among(symbols: np.ndarray, letters: str) -> np.ndarray:
    """Mark the symbols that are one of the letters."""
    found: np.ndarray = symbols == ord(letters[0])
    for letter in letters[1:]:
        found |= symbols == ord(letter)
    return found


def before(values: np.ndarray) -> np.ndarray:
    """Give each row its predecessor's value. The rows end with a sentence end, which wraps."""
    return np.roll(values, 1)


def after(values: np.ndarray) -> np.ndarray:
    """Give each row its successor's value."""
    return np.roll(values, -1)


def covered(start: np.ndarray, end: np.ndarray, size: int) -> np.ndarray:
    """Mark the positions inside any of the spans."""
    mask = np.zeros(size, dtype=bool)
    mask[expand_ranges(start, end)[1]] = True
    return mask


@dataclass(frozen=True)
class Tokens:
    """The kept tokens. A sentence end has the position of the sentence's last token."""

    symbol: np.ndarray
    form: np.ndarray
    position: np.ndarray
    bound: np.ndarray  # to the token before, by a hyphen or as part of a name or known term
    ignored: np.ndarray  # for every token of the corpus: in an aside or a set phrase


def _sequences(corpus: Corpus, words: Words, name: str) -> tuple[np.ndarray, np.ndarray]:
    """Find the members of a class that have several words."""
    sequences = words.sequences(name)
    starts, ends = [np.empty(0, dtype=int)], [np.empty(0, dtype=int)]
    if sequences:
        openers = np.flatnonzero(np.any([masks[0] for masks in sequences], axis=0)[corpus.form])
    for masks in sequences:
        at = openers[openers + len(masks) <= len(corpus)]
        for offset, mask in enumerate(masks):
            at = at[mask[corpus.form[at + offset]]]
        starts.append(at)
        ends.append(at + len(masks))
    return np.concatenate(starts), np.concatenate(ends)


def _asides(corpus: Corpus, words: Words, symbol: np.ndarray) -> np.ndarray:
    """Mark bracketed text. Brackets around examples stay, and count as commas."""
    brackets = np.flatnonzero((words["@open"] | words["@close"])[corpus.form])
    aside = np.zeros(len(corpus), dtype=bool)
    for _depth in range(3):
        opens = words["@open"][corpus.form[brackets]]
        same = corpus.sentence[brackets[:-1]] == corpus.sentence[brackets[1:]]
        pairs = np.flatnonzero(opens[:-1] & ~opens[1:] & same)
        start, end = brackets[pairs], brackets[pairs + 1]
        examples = words["@example"][corpus.form[start + 1]]
        symbol[start[examples]] = symbol[end[examples]] = ord(",")
        aside |= covered(start[~examples], end[~examples] + 1, len(corpus))
        brackets = np.delete(brackets, np.concatenate([pairs, pairs + 1]))
    return aside


def structural_tokens(corpus: Corpus, words: Words, fixed: tuple[np.ndarray, np.ndarray]) -> Tokens:
    """Classify the tokens. `fixed` gives the starts and ends of spans that count as nouns."""
    by_word = np.zeros(words.none + 1, dtype=np.uint8)
    for name, letter in _BY_WORD.items():
        by_word[words[name]] = ord(letter)
    listed = by_word[corpus.form]
    by_tag = np.frombuffer(_BY_TAG.encode(), dtype=np.uint8)[corpus.tag]
    # A listed word keeps a noun's tag: "a can", "the will".
    symbol = np.where((listed > 0) & (corpus.tag != Tag.NOUN), listed, by_tag)

    hyphens = np.flatnonzero(words["@hyphen"][corpus.form[:-1]] & corpus.glued[1:])
    hyphens = hyphens[corpus.glued[hyphens] & ~among(symbol[hyphens - 1], "x,")]
    symbol[hyphens + 1] = np.where(symbol[hyphens + 1] == ord("n"), ord("n"), ord("a"))
    symbol[hyphens - 1] = np.where(symbol[hyphens - 1] == ord("n"), ord("n"), ord("a"))
    symbol[hyphens] = ord("a")
    possessive = np.flatnonzero(words["@possessive"][corpus.form])
    symbol[possessive[corpus.tag[possessive] == Tag.PART]] = ord("a")

    # "Especially" introduces examples after a comma, and is a plain adverb elsewhere.
    focusing = np.flatnonzero(words["@focusing"][corpus.form])
    symbol[focusing] = np.where(symbol[focusing - 1] == ord(","), ord("p"), ord(_DROPPED))

    ignored = _asides(corpus, words, symbol)
    ignored |= covered(*_sequences(corpus, words, "@filler"), len(corpus))
    start, end = _sequences(corpus, words, "@and")
    ignored |= covered(start + 1, end, len(corpus))
    symbol[start] = ord("&")
    bound = covered(fixed[0] + 1, fixed[1], len(corpus))
    symbol[bound] = symbol[fixed[0]] = ord("n")
    bound[hyphens] = bound[hyphens + 1] = True
    last = corpus.sentence_start[1:] - 1
    symbol[last[among(symbol[last], "x")]] = ord(_DROPPED)

    position = np.flatnonzero((symbol != ord(_DROPPED)) & ~ignored)
    # ", however," leaves two commas that separate nothing.
    doubled = (symbol[position[:-1]] == ord(",")) & (symbol[position[1:]] == ord(","))
    doubled = np.flatnonzero(doubled & ~words["@close"][corpus.form[position[:-1]]])
    position = np.delete(position, np.concatenate([doubled, doubled + 1]))
    ends = np.searchsorted(position, last, side="right")
    return Tokens(
        symbol=np.insert(symbol[position], ends, ord(".")),
        form=np.insert(corpus.form[position], ends, words.none),
        position=np.insert(position.astype(np.int32), ends, last),
        bound=np.insert(bound[position], ends, False),
        ignored=ignored,
    )
