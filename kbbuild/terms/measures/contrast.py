"""Measures that contrast the corpus with a reference corpus of general language.

A candidate that the reference lacks would divide by zero, so wherever a reference count is a
divisor we add 1 to it. Equation numbers are those of Astrakhantsev, Fedorenko and Turdakov (2015).
"""

import numpy as np

from kbbuild.terms.measures.reference import Reference
from kbbuild.terms.measures.words import Words


def tf_ridf(*, frequency: np.ndarray, reference: Reference) -> np.ndarray:
    """Give TF-IDF with the documents counted in the reference corpus.

    Formula:
        frequency * ln((reference documents + 2) / (those with the candidate + 1))

    Source:
        Astrakhantsev, Fedorenko and Turdakov (2015). JATE's RIDF, residual IDF, is another measure.

    Departures:
        The constants keep the logarithm finite and above 0.
    """
    return frequency * np.log((reference.n_documents + 2) / (reference.hits + 1))


def domain_pertinence(*, frequency: np.ndarray, reference: Reference) -> np.ndarray:
    """Divide the frequency by that in the reference corpus.

    Formula:
        frequency / (reference frequency + 1)

    Source:
        Astrakhantsev, Fedorenko and Turdakov (2015), equation 11.
    """
    return frequency / (reference.frequency + 1)


def domain_relevance(*, frequency: np.ndarray, reference: Reference) -> np.ndarray:
    """Give the corpus's share of the occurrences in both corpora.

    Formula:
        frequency / (frequency + reference frequency + 1)

    Source:
        Astrakhantsev, Fedorenko and Turdakov (2015), equation 12.
    """
    return frequency / (frequency + reference.frequency + 1)


def weirdness(*, frequency: np.ndarray, corpus_words: int, reference: Reference) -> np.ndarray:
    """Divide the relative frequency by that in the reference corpus.

    Formula:
        (frequency / corpus words) / ((reference frequency + 1) / reference words)

    Source:
        Ahmad, Gillam and Tostevin (1999), as given by QasemiZadeh (2015), equation 3.6. The
        logarithm of this is the ratio in the same thesis's equation 3.2.
    """
    return frequency / corpus_words * reference.n_words / (reference.frequency + 1)


def relevance(*, domain_pertinence: np.ndarray, n_documents: np.ndarray) -> np.ndarray:
    """Favour what is rare in the reference corpus and occurs in many of the documents.

    Formula:
        1 - 1 / log2(2 + frequency * n_documents / (reference frequency + 1))

    Source:
        Astrakhantsev, Fedorenko and Turdakov (2015), equation 14.
    """
    return 1 - 1 / np.log2(2 + domain_pertinence * n_documents)


def keyness(*, frequency: np.ndarray, corpus_words: int, reference: Reference) -> np.ndarray:
    """Test by log-likelihood whether the two corpora differ in the candidate's frequency.

    Formula:
        2 * sum(observed * ln(observed / expected)), over this and all else, in each corpus

    Source:
        Dunning's (1993) test, used on two corpora as in QasemiZadeh (2015), section 3.4.2.

    Departures:
        0 where the candidate is commoner in the reference corpus.
    """
    # Imported here because SciPy is slow to load, and the other measures do without it.
    from kbbuild.spaces.weighting import g_squared

    in_both = frequency + reference.frequency
    return g_squared(frequency, in_both, np.asarray(corpus_words), corpus_words + reference.n_words)


def domain_specificity(*, words: Words, corpus_words: int, reference: Reference) -> np.ndarray:
    """Average, over the candidate's words, how much commoner each is than in the reference.

    Formula:
        mean(ln(P(word in the corpus) / P(word in the reference corpus)))

    Source:
        Astrakhantsev, Fedorenko and Turdakov (2015), equation 15.
    """
    in_reference = (reference.word_frequency + 1) / reference.n_words
    return words.mean(np.log(words.frequency / corpus_words / in_reference))


def glossex(
    *,
    n_words: np.ndarray,
    domain_specificity: np.ndarray,
    term_cohesion: np.ndarray,
    alpha: float = 0.2,
    single_word_alpha: float = 0.9,
) -> np.ndarray:
    """Mix domain specificity with term cohesion.

    Formula:
        alpha * domain_specificity + (1 - alpha) * term_cohesion

    Source:
        Kozakov et al. (2004), with JATE's weights for phrases and for single words. JATE 3 takes
        no logarithm in domain specificity, so its scores differ from ours.
    """
    weight = np.where(n_words == 1, single_word_alpha, alpha)
    return weight * domain_specificity + (1 - weight) * term_cohesion


def term_extractor(
    *, weirdness: np.ndarray, domain_consensus: np.ndarray, lexical_cohesion: np.ndarray
) -> np.ndarray:
    """Mix domain relevance, domain consensus and lexical cohesion in equal parts.

    Formula:
        (weirdness / (weirdness + 1) + consensus / its maximum + cohesion / its maximum) / 3

    Source:
        Sclano and Velardi (2007), with the three parts and equal weights of JATE's TermEx.

    Departures:
        Each part is brought between 0 and 1, so that equal weights count equally: the first is
        domain relevance over relative frequencies. Markup, such as bold type, is not used.
    """
    consensus = domain_consensus / (domain_consensus.max() or 1)
    cohesion = lexical_cohesion / (lexical_cohesion.max() or 1)
    return (weirdness / (weirdness + 1) + consensus + cohesion) / 3
