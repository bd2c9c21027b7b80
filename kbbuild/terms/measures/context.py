"""Measures of the words around a candidate, within its sentence."""

import numpy as np
import polars as pl
from scipy import sparse

from kbbuild.corpus.columns import Corpus
from kbbuild.spaces.contexts import Spans, context_units, count_contexts
from kbbuild.terms.measures.scaling import best_rows, standardised
from kbbuild.terms.measures.words import CONTENT_TAGS, document_word_counts


def context_counts(
    corpus: Corpus, occurrences: pl.DataFrame, n_terms: int, window: float
) -> sparse.csr_array:
    """Count the nouns, adjectives and verbs within `window` tokens of each candidate."""
    units = context_units(corpus, tags=CONTENT_TAGS, keep_gaps=True)
    spans = Spans(*(occurrences[name].to_numpy() for name in ("term_id", "start", "end")))
    return count_contexts(units, spans, n_terms, size=max(1, int(window)))


def nc_value(
    *,
    c_value: np.ndarray,
    corpus: Corpus,
    occurrences: pl.DataFrame,
    n_best: float = 200,
    window: float = 1,
) -> np.ndarray:
    """Add to C-value a bonus for standing beside the words that the best candidates stand beside.

    Formula:
        0.8 * C-value + 0.2 * sum(times beside the word * weight(word))

        A word's weight is the share of the n_best candidates by C-value that it stands beside.

    Source:
        Frantzi, Ananiadou and Mima (2000), as given by QasemiZadeh (2015), equations 3.8 and 3.9.

    Departures:
        We use the C-value that scores single words too.
    """
    counts = context_counts(corpus, occurrences, len(c_value), window)
    best = best_rows(c_value, max(1, int(n_best)))
    weight = (counts[best] > 0).sum(axis=0) / len(best)
    return 0.8 * c_value + 0.2 * (counts @ weight)


def domain_coherence(
    *,
    basic: np.ndarray,
    frequency: np.ndarray,
    corpus: Corpus,
    corpus_words: int,
    corpus_documents: int,
    occurrences: pl.DataFrame,
    n_best: float = 200,
    n_model_words: float = 50,
    document_share: float = 0.25,
    window: float = 5,
) -> np.ndarray:
    """Favour candidates that occur near the words of a model of the domain.

    Formula:
        sum of PMI(candidate, word) = ln(P(candidate, word) / (P(candidate) * P(word)))

        The model is the nouns, adjectives and verbs in at least a quarter of the documents that
        have the highest sum of PMI with the n_best candidates by Basic.

    Source:
        Bordea, Buitelaar and Polajnar (2013), as given by Astrakhantsev, Fedorenko and Turdakov
        (2015), equation 9. The size of the model is that of ATR4S.

    Departures:
        A negative PMI counts as 0, as for words that never meet. Where too few words are in a
        quarter of the documents, as with abstracts, the most widespread words fill the model.
    """
    in_documents = document_word_counts(corpus)
    spread = np.bincount(in_documents.indices, minlength=len(corpus.lemmas))
    size = max(1, int(n_model_words))
    n_widespread = int(np.count_nonzero(spread >= max(1, document_share * corpus_documents)))
    eligible = best_rows(spread, min(max(n_widespread, size), int(np.count_nonzero(spread))))
    pmi = context_counts(corpus, occurrences, len(basic), window)[:, eligible].astype(float)
    row = np.repeat(np.arange(len(basic)), np.diff(pmi.indptr))
    expected = frequency[row] * in_documents.sum(axis=0)[eligible][pmi.indices] / corpus_words
    pmi.data = np.log(np.maximum(pmi.data / expected, 1))
    model = best_rows(pmi[best_rows(basic, max(1, int(n_best)))].sum(axis=0), size)
    return pmi[:, model].sum(axis=1)


def post_rank_dc(*, basic: np.ndarray, domain_coherence: np.ndarray) -> np.ndarray:
    """Combine Basic and DomainCoherence.

    Formula:
        (standardised(Basic) + standardised(DomainCoherence)) / 2

    Source:
        Bordea, Buitelaar and Polajnar (2013), as given by Astrakhantsev, Fedorenko and Turdakov
        (2015), who say only that the combination is linear.
    """
    return (standardised(basic) + standardised(domain_coherence)) / 2
