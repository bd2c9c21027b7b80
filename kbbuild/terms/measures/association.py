"""Measures of unithood: how firmly a phrase's words hold together.

The tests are defined for two words. We read a longer phrase as a pair: its last word, and all
that comes before. A single word has no value (NaN), and ranks last.
"""

from dataclasses import dataclass

import numpy as np

from kbbuild.spaces.weighting import g_squared
from kbbuild.terms.measures.words import Words


@dataclass(frozen=True)
class Pairs:
    """How often each phrase and its two parts occur, among `total` words."""

    both: np.ndarray
    first: np.ndarray
    second: np.ndarray
    total: np.ndarray

    @property
    def expected(self) -> np.ndarray:
        """The phrase's frequency if its parts were independent."""
        return self.first * self.second / self.total


def count_pairs(frequency: np.ndarray, words: Words, corpus_words: int) -> Pairs:
    """Count the two parts of each phrase in the corpus."""
    both = np.where(words.n_words > 1, frequency, np.nan)
    # A candidate's frequency includes its acronyms, so its parts could otherwise seem rarer.
    first = np.maximum(words.prefix_frequency(), both)
    second = np.maximum(words.frequency[np.cumsum(words.n_words) - 1], both)
    # In a corpus of a few words, no cell of the contingency table may come out negative.
    return Pairs(both, first, second, np.maximum(corpus_words, first + second - both + 1))


def z_score(*, pairs: Pairs) -> np.ndarray:
    """Give the z test of association.

    Formula:
        (observed - expected) / sqrt(expected)

    Source:
        Listed by Astrakhantsev, Fedorenko and Turdakov (2015); the formula is the usual one.
    """
    return (pairs.both - pairs.expected) / np.sqrt(pairs.expected)


def t_score(*, pairs: Pairs) -> np.ndarray:
    """Give the t test of association.

    Formula:
        (observed - expected) / sqrt(observed)

    Source:
        Listed by Astrakhantsev, Fedorenko and Turdakov (2015); agrees with NLTK's `student_t`.
    """
    return (pairs.both - pairs.expected) / np.sqrt(pairs.both)


def chi_square(*, pairs: Pairs) -> np.ndarray:
    """Give Pearson's chi-square test of association.

    Formula:
        sum((observed - expected) ** 2 / expected), over the 2 by 2 table

    Source:
        QasemiZadeh (2015), equation 3.1; agrees with NLTK's `chi_sq`.

    Departures:
        0 where the words meet less often than by chance, so that those do not rank high.
    """
    # All four cells differ from their expectations by the same amount.
    excess = np.maximum(pairs.both - pairs.expected, 0)
    rest = (1 - pairs.first / pairs.total) * (1 - pairs.second / pairs.total)
    return excess**2 / (pairs.expected * rest)


def log_likelihood(*, pairs: Pairs) -> np.ndarray:
    """Give the log-likelihood ratio test of association.

    Formula:
        2 * sum(observed * ln(observed / expected)), over the 2 by 2 table

    Source:
        Dunning (1993); agrees with NLTK's `likelihood_ratio`.

    Departures:
        0 where the words meet less often than by chance, so that those do not rank high.
    """
    score = g_squared(pairs.both, pairs.first, pairs.second, pairs.total)
    return np.where(np.isnan(pairs.both), np.nan, score)


def mi(*, pairs: Pairs) -> np.ndarray:
    """Give pointwise mutual information, which favours rare phrases.

    Formula:
        log2(observed / expected)

    Source:
        Church and Hanks (1990), as given by QasemiZadeh (2015), equation 3.3.
    """
    return np.log2(pairs.both / pairs.expected)


def mi2(*, pairs: Pairs) -> np.ndarray:
    """Give mutual information with the frequency squared.

    Formula:
        log2(observed ** 2 / expected)

    Source:
        Listed by Astrakhantsev, Fedorenko and Turdakov (2015); the formula is the usual one.
    """
    return mi(pairs=pairs) + np.log2(pairs.both)


def mi3(*, pairs: Pairs) -> np.ndarray:
    """Give mutual information with the frequency cubed.

    Formula:
        log2(observed ** 3 / expected)

    Source:
        Listed by Astrakhantsev, Fedorenko and Turdakov (2015); ranks as NLTK's `mi_like` does.
    """
    return mi(pairs=pairs) + 2 * np.log2(pairs.both)


def dice(*, pairs: Pairs) -> np.ndarray:
    """Give the Dice coefficient of the two parts.

    Formula:
        2 * observed / (first + second)

    Source:
        Listed by Astrakhantsev, Fedorenko and Turdakov (2015); agrees with NLTK's `dice`.
    """
    return 2 * pairs.both / (pairs.first + pairs.second)


def ochiai(*, pairs: Pairs) -> np.ndarray:
    """Give the Ochiai coefficient of the two parts.

    Formula:
        observed / sqrt(first * second)

    Source:
        Listed by QasemiZadeh (2015), after Daille (1995); the formula is the usual one.
    """
    return pairs.both / np.sqrt(pairs.first * pairs.second)


def kulczynski(*, pairs: Pairs) -> np.ndarray:
    """Give the Kulczynski coefficient of the two parts.

    Formula:
        (observed / first + observed / second) / 2

    Source:
        Listed by QasemiZadeh (2015), after Daille (1995); the formula is the usual one.
    """
    return (pairs.both / pairs.first + pairs.both / pairs.second) / 2


def lexical_cohesion(*, frequency: np.ndarray, words: Words) -> np.ndarray:
    """Favour frequent candidates whose words seldom occur elsewhere. Any length has a value.

    Formula:
        n_words * frequency * ln(frequency) / sum of the words' frequencies

    Source:
        Sclano and Velardi (2007), as in JATE's TermEx.
    """
    return frequency * np.log(frequency) / words.mean(words.frequency)


def term_cohesion(*, lexical_cohesion: np.ndarray) -> np.ndarray:
    """Give lexical cohesion in base 10, as GlossEx uses it. The two rank alike.

    Formula:
        n_words * frequency * log10(frequency) / sum of the words' frequencies

    Source:
        Park, Byrd and Boguraev (2002), as in JATE's GlossEx, less its smoothing.
    """
    return lexical_cohesion / np.log(10)
