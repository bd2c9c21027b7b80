"""Whether a term matters enough in a corpus to belong in its vocabulary."""

import numpy as np

SMALL_CORPUS = 100_000  # words; up to here, one occurrence is enough
_NAMES_NEED = 4  # times as many occurrences: a large corpus names thousands of people in passing
_NAMES_NEED_AT_LEAST = 0.25


def salience(*, occasions: np.ndarray, is_name: np.ndarray, n_words: int) -> np.ndarray:
    """Give a factor from 0 to 1 for each candidate's probability of being a term.

    Formula:
        occasions / (occasions + needed), where needed = n_words / 100,000 - 1, or 0 if that is less

        `occasions` counts occurrences, less those that follow closely on another.
    """
    needed = max(n_words / SMALL_CORPUS - 1, 0)
    of_names = _NAMES_NEED * needed + _NAMES_NEED_AT_LEAST
    return occasions / (occasions + np.where(is_name, of_names, needed))
