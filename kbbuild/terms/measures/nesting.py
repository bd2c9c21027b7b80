"""Measures that look at the candidates which contain a candidate, or which it contains."""

import numpy as np


def independent_frequency(
    *, frequency: np.ndarray, n_longer: np.ndarray, longer_frequency: np.ndarray
) -> np.ndarray:
    """Take from each frequency the mean frequency of the candidates that contain this one."""
    # An unnested candidate sums to 0, so dividing by 1 is harmless.
    return frequency - longer_frequency / np.maximum(n_longer, 1)


def c_value(*, n_words: np.ndarray, independent_frequency: np.ndarray) -> np.ndarray:
    """Favour long, frequent candidates that occur outside longer ones.

    Formula:
        log2(n_words + 1) * (frequency - mean frequency of the candidates that contain this one)

    Source:
        The generalised C-value of Astrakhantsev, Fedorenko and Turdakov (2015), equation 5.
        ATR4S and JATE add 0.1 rather than 1, so their scores differ from ours.
    """
    return np.log2(n_words + 1) * independent_frequency


def c_value_original(*, n_words: np.ndarray, independent_frequency: np.ndarray) -> np.ndarray:
    """Give C-value as first published, in which every single word scores 0.

    Formula:
        log2(n_words) * (frequency - mean frequency of the candidates that contain this one)

    Source:
        Frantzi, Ananiadou and Mima (2000), as given by QasemiZadeh (2015), equation 3.7.
    """
    return np.log2(n_words) * independent_frequency


def c_value_offset(
    *, n_words: np.ndarray, independent_frequency: np.ndarray, offset: float = 1.0
) -> np.ndarray:
    """Give C-value with a constant added to the weight of length.

    Formula:
        (offset + log2(n_words)) * (frequency - mean frequency of the candidates that contain it)

    Source:
        The generalised C-value of Astrakhantsev, Fedorenko and Turdakov (2015), equation 4.
    """
    return (offset + np.log2(n_words)) * independent_frequency


def basic(
    *, n_words: np.ndarray, frequency: np.ndarray, n_longer: np.ndarray, alpha: float = 0.72
) -> np.ndarray:
    """Favour frequent phrases from which longer candidates are formed.

    Formula:
        n_words * ln(frequency) + alpha * n_longer

    Source:
        Bordea, Buitelaar and Polajnar (2013), as given by Astrakhantsev, Fedorenko and Turdakov
        (2015), equation 6. The value of alpha is that of ATR4S.

    Departures:
        The method is for phrases. As in ATR4S, a single word scores by its frequency alone.
    """
    return n_words * np.log(frequency) + alpha * n_longer * (n_words > 1)


def combo_basic(
    *,
    n_words: np.ndarray,
    frequency: np.ndarray,
    n_longer: np.ndarray,
    n_shorter: np.ndarray,
    alpha: float = 0.75,
    beta: float = 0.1,
) -> np.ndarray:
    """Give Basic, with a bonus for containing other candidates, which favours specific terms.

    Formula:
        n_words * ln(frequency) + alpha * n_longer + beta * n_shorter

    Source:
        Astrakhantsev (2016), as in the author's ATR4S, where n_longer counts for phrases only.
        The values of alpha and beta are those of JATE.
    """
    score = basic(n_words=n_words, frequency=frequency, n_longer=n_longer, alpha=alpha)
    return score + beta * n_shorter
