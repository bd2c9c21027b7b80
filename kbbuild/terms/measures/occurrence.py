"""Measures of how often a candidate occurs, and how it spreads over the documents."""

import numpy as np
import polars as pl


def tf(*, frequency: np.ndarray) -> np.ndarray:
    """Count the occurrences, nested ones and variants included.

    Source:
        Astrakhantsev, Fedorenko and Turdakov (2015).
    """
    return frequency


def tf_idf(*, frequency: np.ndarray, n_documents: np.ndarray, corpus_documents: int) -> np.ndarray:
    """Favour what is frequent in few documents.

    Formula:
        frequency * ln((corpus_documents + 1) / n_documents)

    Source:
        QasemiZadeh (2015), equations 3.4 and 3.5.

    Departures:
        We add 1, without which a corpus of one document scores 0 throughout.
    """
    return frequency * np.log((corpus_documents + 1) / n_documents)


def domain_consensus(*, frequency: np.ndarray, document_counts: pl.DataFrame) -> np.ndarray:
    """Favour what is spread evenly over many documents.

    Formula:
        -sum(share * log2(share)), over each document's share of the candidate's occurrences

    Source:
        Astrakhantsev, Fedorenko and Turdakov (2015), equation 2.
    """
    term_id, count = document_counts["term_id"].to_numpy(), document_counts["count"].to_numpy()
    share = count / np.bincount(term_id, count)[term_id]
    return np.bincount(term_id, share * np.log2(1 / share), minlength=len(frequency))
