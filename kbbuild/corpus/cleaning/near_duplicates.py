"""Find documents that are nearly the same, in linear time.

One-permutation MinHash (Li, Owen and Zhang 2012) proposes pairs, and their exact Jaccard
similarity decides, so chance can miss a pair but never make one.
"""

from collections import defaultdict

import numpy as np

from kbbuild.corpus.cleaning.prints import SHINGLE, Prints, mixed

MIN_WORDS = 50  # in a shorter text, a few words are what it has to say
_BINS, _BAND = 32, 2
_EMPTY = np.iinfo(np.uint32).max
_RIVALS = 6  # kept documents remembered for each band's value, which bounds the comparisons
_CHECKED = 3


def near_duplicates(
    prints: Prints, similarity: float, is_boilerplate: np.ndarray
) -> dict[int, int]:
    """Map each near-duplicate to the document that stands for it, which is an earlier one.

    Documents that are alike only through boilerplate, a mark for each sentence, both stay.
    """
    order = np.flatnonzero(np.diff(prints.word_start) >= MIN_WORDS)
    signatures = _signatures(prints)[order]
    keys = mixed(signatures.view(np.uint64)) + np.arange(_BINS // _BAND, dtype=np.uint64)
    _, key, counts = np.unique(keys, return_inverse=True, return_counts=True)
    key = key.reshape(keys.shape)
    shared = (counts[key] > 1) & (signatures.view(np.uint64) != np.iinfo(np.uint64).max)
    kept: defaultdict[int, list[int]] = defaultdict(list)
    found = {}
    # At a similarity of 0.8, ten bands of the 16 are expected to agree.
    for row in np.flatnonzero(shared.sum(axis=1) >= 3).tolist():
        bands = [kept[band] for band in key[row, shared[row]].tolist()]
        rivals = np.array(sorted({rival for band in bands for rival in band}), dtype=int)
        agreeing = (signatures[rivals] == signatures[row]).sum(axis=1)
        best = np.argsort(-agreeing, kind="stable")[:_CHECKED]
        for rival in rivals[best[agreeing[best] >= _BINS * (similarity - 0.3)]]:
            document, other = int(order[row]), int(order[rival])
            alike = jaccard(prints.shingles(document), prints.shingles(other)) >= similarity
            if alike and not _has_own_text(prints, document, other, is_boilerplate):
                found[document] = other
                break
        else:
            for band in bands:
                band += [row] * (len(band) < _RIVALS)
    return found


def jaccard(one: np.ndarray, other: np.ndarray) -> float:
    """Give the similarity of two multisets of 32-bit numbers."""
    both = np.sort(np.concatenate([_numbered(one), _numbered(other)]))
    common = np.count_nonzero(both[1:] == both[:-1])
    return common / (len(both) - common)


def _numbered(values: np.ndarray) -> np.ndarray:
    """Make repeated values distinct, by adding how often each has come before."""
    values = np.sort(values).astype(np.int64)
    return values + ((np.arange(len(values)) - np.searchsorted(values, values)) << 32)


def _signatures(prints: Prints) -> np.ndarray:
    n_words = np.diff(prints.word_start)
    least = np.full((len(n_words), _BINS), _EMPTY, dtype=np.uint32)
    shingle = prints.shingle.copy()
    for back in range(1, SHINGLE):  # these run on into the next document
        shingle[prints.word_start[1:][n_words >= back] - back] = _EMPTY
    for first in range(0, len(n_words), 500):
        counts = n_words[first : first + 500]
        values = shingle[prints.word_start[first] :][: counts.sum()]
        cell = np.repeat(np.arange(len(counts)) * _BINS, counts) + (values & (_BINS - 1))
        np.minimum.at(least[first:].reshape(-1), cell, values)
    return least


def _has_own_text(prints: Prints, document: int, other: int, is_boilerplate: np.ndarray) -> bool:
    """Say whether what a document has besides boilerplate is mostly absent from the other."""
    first, last = np.searchsorted(prints.sentence_document, [document, document + 1])
    if not is_boilerplate[first:last].any():
        return False
    shingles = prints.shingles(document)
    is_own = np.repeat(~is_boilerplate[first:last], np.diff(prints.sentence_word[first : last + 1]))
    own = shingles[is_own[: len(shingles)]]
    return bool(
        np.isin(own, prints.shingles(other), invert=True).sum() > max(len(own) / 2, SHINGLE)
    )
