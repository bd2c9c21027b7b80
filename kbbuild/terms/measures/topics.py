"""A measure from a topic model with background and document-specific words."""

import numpy as np
from scipy import sparse

from kbbuild.corpus.columns import Corpus
from kbbuild.terms.measures.scaling import best_rows
from kbbuild.terms.measures.words import Words, document_word_counts

# The shares of a document's words that come from the topics, the background and the document alone.
TOPICAL, BACKGROUND, SPECIFIC = 0.6, 0.3, 0.1
ITERATIONS = 30
_BLOCK = 100_000  # cells of the count matrix handled at once


def i_swb(
    *,
    frequency: np.ndarray,
    words: Words,
    corpus: Corpus,
    n_topics: float = 20,
    n_typical: float = 200,
) -> np.ndarray:
    """Favour frequent candidates whose words are typical of some topic.

    Formula:
        ln(frequency) * sum(the word's highest probability in any distribution)

        The sum is over the words that are among the n_typical likeliest of some distribution: a
        topic, the background, or the document-specific words.

    Source:
        Li et al. (2013), as given by Astrakhantsev, Fedorenko and Turdakov (2015), equation 10.

    Departures:
        See `fit_topics`. Only nouns, adjectives and verbs are modelled.
    """
    distributions = fit_topics(document_word_counts(corpus), max(1, int(n_topics)))
    weight = np.zeros(len(words.vocabulary))
    weight[: len(corpus.lemmas)] = typicality(distributions, int(n_typical))
    return np.log(frequency) * words.sum(weight[words.word])


def typicality(distributions: np.ndarray, n_typical: int) -> np.ndarray:
    """Give each word's highest probability, or 0 if it leads no distribution."""
    typical = np.concatenate([best_rows(row, n_typical) for row in distributions])
    weight = np.zeros(distributions.shape[1])
    weight[typical] = distributions[:, typical].max(axis=0)
    return weight


def fit_topics(counts: sparse.csr_array, n_topics: int) -> np.ndarray:
    """Give a distribution over words for each topic, the background and the specific words.

    The model is fitted to documents' word counts by expectation maximisation, from a fixed seed.
    The shares of the three sources are fixed; if they were free, each document's own
    distribution would explain all its words. The last row pools these own distributions.
    """
    n_documents, n_words = counts.shape
    document, word = np.repeat(np.arange(n_documents), np.diff(counts.indptr)), counts.indices
    random = np.random.default_rng(0)
    background = _normalised(counts.sum(axis=0), axis=0)
    topics = np.repeat(background[:, None], n_topics, axis=1)  # the random mixtures part them
    mixture = _normalised(random.exponential(size=(n_documents, n_topics)), axis=1)
    specific = counts.data.astype(float)
    topical = np.zeros(counts.nnz)
    for _ in range(ITERATIONS):
        own = specific / np.bincount(document, specific)[document].clip(1e-300)
        for first in range(0, counts.nnz, _BLOCK):
            cells = slice(first, first + _BLOCK)
            topical[cells] = np.einsum("ij,ij->i", mixture[document[cells]], topics[word[cells]])
        ratio = counts.data / (TOPICAL * topical + BACKGROUND * background[word] + SPECIFIC * own)
        ratios = sparse.csr_array((ratio, word, counts.indptr), shape=counts.shape)
        topics, mixture = (
            _normalised(topics * (ratios.T @ mixture), axis=0),
            _normalised(mixture * (ratios @ topics), axis=1),
        )
        background = _normalised(background * ratios.sum(axis=0), axis=0)
        specific = own * ratio
    pooled = _normalised(np.bincount(word, specific, n_words), axis=0)
    return np.vstack([topics.T, background, pooled])


def _normalised(values: np.ndarray, axis: int) -> np.ndarray:
    return values / values.sum(axis=axis, keepdims=True, dtype=float).clip(1e-300)
