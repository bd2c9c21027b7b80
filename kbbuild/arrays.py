"""Operations on ragged data held in flat arrays."""

import numpy as np


def expand_ranges(start: np.ndarray, end: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """List every position of half-open ranges, beside the number of the range that it is in.

    Ranges [2, 4) and [7, 8) give rows [0, 0, 1] and positions [2, 3, 7].
    """
    start = start.astype(np.int64)
    length = end.astype(np.int64) - start
    row = np.repeat(np.arange(len(start)), length)
    return row, np.arange(len(row)) + (start - (np.cumsum(length) - length))[row]
