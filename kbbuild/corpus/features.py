"""The tagger's features, hashed to rows of its weight table.

Changing anything here means training every language again.
"""

from collections.abc import Iterator
from functools import cache

import numpy as np

from kbbuild.corpus.columns import Tag
from kbbuild.corpus.model import N_TAGS, ROW_BITS
from kbbuild.corpus.sentences import following, previous
from kbbuild.corpus.words import Words

NO_TAG = N_TAGS
_ODD = np.uint32(0x9E3779B1)
_WORD_LETTERS = 16
_BLOCK = 16_384
_ALL = slice(None)

# By offset from the token. These depend on one word, so their weights are summed per word.
_NEAR = [("word",), ("end2",), ("end3",), ("shape", "case"), ("tags",)]
_FAR: list[tuple[str, ...]] = [("word",), ("shape",), ("tags",)]
WORD_FEATURES: dict[int, list[tuple[str, ...]]] = {
    0: [
        *_NEAR,
        ("end1",),
        ("end4",),
        ("end5",),
        ("start1",),
        ("start3",),
        ("start5",),
        ("word", "shape"),
        ("end2", "shape"),
        ("end3", "tags"),
        ("tags", "shape", "case"),
    ],
    -1: _NEAR,
    1: _NEAR,
    -2: _FAR,
    2: _FAR,
}
# Conjunctions of (property, offset).
CONTEXT_FEATURES = [
    [("word", 0), ("word", 1)],
    [("word", -1), ("word", 0)],
    [("kind", 0), ("word", 1)],
    [("word", -1), ("kind", 0)],
    [("kind", 0), ("kind", 1), ("kind", 2)],
    [("shape", -1), ("shape", 0), ("case", 0), ("shape", 1)],
]
# Each of these is joined with the tag before.
# The last is also joined with whether there has been a verb, as a sentence needs one.
HISTORY_FEATURES = [
    [("word", 0)],
    [("kind", 0), ("end1", 0)],
    [("kind", 0), ("tags", 1)],
    [("tags", 0), ("end1", 0), ("outlook", 0)],
]
VERBAL = np.isin(np.arange(len(Tag)), [Tag.VERB, Tag.AUX])


def _mix(state: np.ndarray | int, value: np.ndarray) -> np.ndarray:
    mixed = (value + state) * _ODD
    return np.asarray(mixed ^ (mixed >> 15))


def _row(state: np.ndarray) -> np.ndarray:
    return np.asarray((state * _ODD) >> (32 - ROW_BITS))


class Features:
    """The features of some sentences. One extra word, the last, stands beyond their edges."""

    def __init__(self, words: Words, word: np.ndarray, starts: np.ndarray) -> None:
        self._properties = _word_properties(words)
        self._outlook = _mix(5, _outlook(words, word, starts))
        edge = len(words.form)
        ends = following(starts)
        ends[-1:] = True
        self.word_at = {0: word}
        for distance in (1, 2):
            self.word_at[-distance] = np.where(starts, edge, previous(self.word_at[1 - distance]))
            self.word_at[distance] = np.where(ends, edge, following(self.word_at[distance - 1]))

    def word_rows(self, offset: int) -> Iterator[np.ndarray]:
        """Give, for each feature of the word at an offset, every word's row."""
        for number, names in enumerate(WORD_FEATURES[offset]):
            state = _seed(100 * (offset + 3) + number)
            for name in names:
                state = _mix(state, self._properties[name])
            yield _row(state)

    def context_rows(self, tokens: slice = _ALL) -> Iterator[np.ndarray]:
        """Give, for each feature that spans words, the tokens' rows."""
        for number, parts in enumerate(CONTEXT_FEATURES):
            yield _row(self._conjoin(1000 + number, parts, tokens))

    def history_states(self) -> np.ndarray:
        """Give the part of each history feature that is known before tagging, a column a token."""
        states = np.empty((len(HISTORY_FEATURES), len(self.word_at[0])), dtype=np.uint32)
        for tokens in self.blocks():
            for number, parts in enumerate(HISTORY_FEATURES):
                states[number, tokens] = self._conjoin(2000 + number, parts, tokens)
        return states

    def blocks(self) -> Iterator[slice]:
        """Divide the tokens into runs whose arrays fit in the processor's cache."""
        return (slice(at, at + _BLOCK) for at in range(0, len(self.word_at[0]), _BLOCK))

    def _conjoin(self, number: int, parts: list[tuple[str, int]], tokens: slice) -> np.ndarray:
        state = _seed(number)
        for name, offset in parts:
            if name == "outlook":
                column = self._outlook[tokens]
            else:
                column = self._properties[name].take(self.word_at[offset][tokens])
            # Properties are hashed already, so this cheaper step is enough.
            state = state * _ODD + column
        return state


def history_rows(
    states: np.ndarray, last: np.ndarray, before_last: np.ndarray, after_verb: np.ndarray
) -> np.ndarray:
    """Give the rows of the features that need earlier tags, a column a token."""
    pair = (last * np.uint32(NO_TAG + 1) + before_last)[None]
    joined = np.concatenate([pair, states + last])
    joined[-1] += after_verb * np.uint32(NO_TAG + 1)
    return _row(joined)


def _outlook(words: Words, word: np.ndarray, starts: np.ndarray) -> np.ndarray:
    """Code what is to come: a possible verb, a sure one, and a full stop to end the sentence."""
    first = np.flatnonzero(starts)
    sizes = np.diff(first, append=len(starts))
    tags = words.possible_tags
    possible = (tags & (1 << Tag.VERB | 1 << Tag.AUX)) > 0
    sure = (tags == 1 << Tag.VERB) | ((tags & 1 << Tag.AUX) > 0)
    outlook = np.repeat((words.lower == ".").to_numpy()[word[first + sizes - 1]], sizes)
    outlook = outlook.astype(np.uint32)
    position = np.arange(len(word), dtype=np.int32)
    for marked in (possible, sure):
        last_marked = np.maximum.reduceat(position * marked[word], first)
        outlook = 2 * outlook + (position < np.repeat(last_marked, sizes))
    return outlook


@cache
def _seed(number: int) -> np.ndarray:
    return _mix(1, np.array([number], dtype=np.uint32))


def _word_properties(words: Words) -> dict[str, np.ndarray]:
    spelt = {}
    state = _seed(0)
    for depth in range(_WORD_LETTERS):
        letter = words.spellings.from_end(depth)
        # All numbers of one pattern are the same word.
        state = _mix(state, np.where((letter >= ord("0")) & (letter <= ord("9")), ord("0"), letter))
        if depth < 5:
            spelt[f"end{depth + 1}"] = state
    spelt["word"] = state
    state = _seed(1)
    for depth in range(5):
        state = spelt[f"start{depth + 1}"] = _mix(state, words.spellings.from_start(depth))

    properties = {name: values[words.form] for name, values in spelt.items()}
    properties["shape"] = _mix(2, words.shape.astype(np.uint32))
    properties["case"] = _mix(3, words.usual_case.astype(np.uint32))
    properties["tags"] = _mix(4, words.possible_tags.astype(np.uint32))
    properties["kind"] = _mix(properties["tags"], words.shape.astype(np.uint32))
    return {name: np.append(values, _ODD) for name, values in properties.items()}
