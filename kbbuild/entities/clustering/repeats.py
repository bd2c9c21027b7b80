"""Find text that was copied."""

import numpy as np

SHINGLE = 5  # so many content words in a row seldom recur by chance
MIN_SENTENCE = 3
_MULTIPLIER = np.uint64(0x9E3779B97F4A7C15)


def first_copies(symbol: np.ndarray, position: np.ndarray, sentence: np.ndarray) -> np.ndarray:
    """Give, for each item, the item that it copies, or itself.

    An item is a copy if it lies in a run of `SHINGLE` items, or in a whole sentence, that came
    before. Positions ascend, and a gap in them ends a run.
    """
    n = len(symbol)
    source = np.arange(n)
    if n == 0:
        return source
    value = (symbol + 2).astype(np.uint64)
    starts = np.flatnonzero(position[SHINGLE - 1 :] - position[: 1 - SHINGLE] == SHINGLE - 1)
    digest = np.zeros(len(starts), dtype=np.uint64)
    for offset in range(SHINGLE):
        digest = (digest + value[starts + offset]) * _MULTIPLIER
    original = starts[_first_alike(digest)]
    for offset in range(SHINGLE):
        source[starts + offset] = np.minimum(source[starts + offset], original + offset)

    _, first, row, length = np.unique(
        sentence, return_index=True, return_inverse=True, return_counts=True
    )
    place = np.arange(n) - first[row]
    digest = np.add.reduceat(value * _MULTIPLIER ** (place + 1).astype(np.uint64), first)
    copied = np.minimum(source, first[_first_alike(digest)][row] + place)
    source = np.where(length[row] >= MIN_SENTENCE, copied, source)
    while ((earlier := source[source]) != source).any():
        source = earlier
    return source


def _first_alike(values: np.ndarray) -> np.ndarray:
    _, first, inverse = np.unique(values, return_index=True, return_inverse=True)
    return first[inverse]
