"""Hash the words, shingles and sentences of documents, with array operations on their bytes."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

import numpy as np

SHINGLE = 3  # words
_BATCH_BYTES = 500_000  # small enough for the processor's cache

# Letters fold to lower case, and all but letters and digits to zero.
_FOLD = bytes(c if c > 127 else ord(chr(c).lower()) * chr(c).isalnum() for c in range(256))
_MIX = np.uint64(0x9E3779B97F4A7C15)
_IS_STOP = np.isin(np.arange(256), list(b".!?"))
_MAY_FOLLOW_STOP = np.isin(np.arange(256), list(b" \t\n\f\"')\xe2"))
_IS_BREAK = np.isin(np.arange(256), list(b"\n\f"))


@dataclass(frozen=True)
class Prints:
    """The words and sentences of documents, end to end."""

    shingle: (
        np.ndarray
    )  # uint32, for each word: a hash of it and the next two in its sentence or not
    word_start: np.ndarray  # each document's first word, then the number of words
    sentence_word: np.ndarray  # each sentence's first word, then the number of words
    sentence_document: np.ndarray
    sentence_byte: np.ndarray  # where its first word starts in its document
    sentence_hash: np.ndarray  # uint64

    def shingles(self, document: int) -> np.ndarray:
        start, end = self.word_start[document : document + 2]
        return self.shingle[start : max(end - SHINGLE + 1, start)]


def fingerprint(documents: Sequence[bytes]) -> Prints:
    """Hash UTF-8 documents. Case, punctuation and spacing make no difference."""
    parts = [_batch(batch) for batch in _batches(documents)]
    shingle, n_words, sentence_words, n_sentences, byte, hashes = map(
        np.concatenate, zip(*parts, strict=True)
    )
    return Prints(
        shingle,
        np.concatenate([[0], np.cumsum(n_words)]),
        np.concatenate([[0], np.cumsum(sentence_words)]),
        np.repeat(np.arange(len(documents)), n_sentences),
        byte,
        hashes,
    )


def mixed(values: np.ndarray) -> np.ndarray:
    """Spread every bit of 64-bit numbers over all the others."""
    values = values * _MIX
    values ^= values >> np.uint64(29)
    values *= _MIX
    return values


def _batches(documents: Sequence[bytes]) -> Iterator[Sequence[bytes]]:
    start = size = 0
    for at, document in enumerate(documents):
        if size > _BATCH_BYTES:
            yield documents[start:at]
            start, size = at, 0
        size += len(document)
    yield documents[start:]


def _batch(documents: Sequence[bytes]) -> tuple[np.ndarray, ...]:
    data = b"\n\n".join([b"", *documents, bytes(8)])
    offsets = np.cumsum([2, *(len(document) + 2 for document in documents)])
    folded = data.translate(_FOLD)
    is_letter = np.frombuffer(folded, np.uint8) != 0
    edges = np.flatnonzero(is_letter[1:] != is_letter[:-1]) + 1
    start, end = edges[::2], edges[1::2]
    length = end - start
    # A word goes by its length and its first and last eight bytes, each read as one number.
    eights = np.ndarray((len(folded) - 7,), "<u8", folded, strides=(1,))
    word = eights[start] << (64 - 8 * np.minimum(length, 8)).view(np.uint64)
    long = np.flatnonzero(length > 8)
    word[long] += mixed(eights[end[long] - 8]) + length[long].view(np.uint64)
    word = mixed(word ^ (word >> np.uint64(32)))
    padded = np.concatenate([word, np.zeros(2, np.uint64)])
    shingle = (word + padded[1:-1] * np.uint64(3) + padded[2:] * np.uint64(7)) * _MIX

    raw = np.frombuffer(data, np.uint8)
    marked = np.flatnonzero(raw[end] != ord(" "))
    one, two, three = (raw[end[marked] + step] for step in range(3))
    closes = _IS_STOP[one] & _MAY_FOLLOW_STOP[two] & (length[marked] > 1)
    closes |= (_IS_STOP[two] & _MAY_FOLLOW_STOP[three]) | (
        _IS_BREAK[two] & (_IS_BREAK[one] | _IS_BREAK[three])
    )
    first_word = np.searchsorted(start, offsets)
    bounds = np.union1d(first_word, marked[closes] + 1)
    first, n_words = bounds[:-1], np.diff(bounds)
    n_sentences = np.diff(np.searchsorted(bounds, first_word))
    byte = start[first] - np.repeat(offsets[:-1], n_sentences)
    hashes = mixed(np.add.reduceat(word, first)) if len(first) else word
    shingle = (shingle >> np.uint64(32)).astype(np.uint32)
    return shingle, np.diff(first_word), n_words, n_sentences, byte, hashes
