"""Whether a term matters enough in a corpus to belong in its vocabulary."""

import numpy as np

from kbbuild.terms.ranker.network import sigmoid

SMALL_CORPUS = 100_000  # words; up to here, one occurrence is enough


def salience(*, occasions: np.ndarray, is_name: np.ndarray, n_words: int) -> np.ndarray:
    """Say, from 0 to 1, how far each candidate recurs as a corpus of this size demands.

    Formula:
        occasions / (occasions + needed), where needed = sqrt(size) - 1 for a term

        `size` is the corpus's, in units of 100,000 words, and at least 1. A name needs
        4 * (size - 1) + 1/4.
        `occasions` counts occurrences, less those that follow closely on another.
    """
    size = max(n_words / SMALL_CORPUS, 1)
    # A large corpus names thousands of people and places in passing.
    return occasions / (occasions + np.where(is_name, 4 * (size - 1) + 1 / 4, size**0.5 - 1))


def discounted(log_odds: np.ndarray, salience: np.ndarray, is_name: np.ndarray) -> np.ndarray:
    """Give the probability that each candidate belongs in the vocabulary.

    Salience scales a term's odds, so one that is rare but plainly technical gets in, and its tenth
    root keeps such terms from the very top. It scales a name's probability: being surely a name
    says nothing of mattering.
    """
    of_terms = sigmoid(log_odds + np.log(salience)) * salience**0.1
    return np.where(is_name, sigmoid(log_odds) * salience, of_terms)
