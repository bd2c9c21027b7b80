"""Measures of how well a thesaurus covers a candidate's words.

They are Dobrov and Loukachevitch's, as described in words by Astrakhantsev, Fedorenko and Turdakov
(2015). The source takes phrases of two words; we take any length, and skip function words.
"""

import numpy as np
import polars as pl

from kbbuild.inputs.vocabulary import Vocabulary
from kbbuild.terms.measures.phrases import comparable
from kbbuild.terms.measures.resources import MissingResourceError
from kbbuild.terms.measures.words import Words


def syn_term(*, words: Words, descriptor_sizes: np.ndarray) -> np.ndarray:
    """Give 1 where the thesaurus has an entry for each word, and otherwise 0.

    Formula:
        every word, in some form, is a preferred, alternative or hidden label of a concept
    """
    found = words.sum(words.is_content & (descriptor_sizes > 0))
    return (found > 0) & (found == words.sum(words.is_content))


def completeness(*, words: Words, descriptor_sizes: np.ndarray) -> np.ndarray:
    """Give how fully the thesaurus describes the candidate's words.

    Formula:
        sum over the words of (labels + broader, narrower and related links) of the word's concept

    Departures:
        A word that labels several concepts takes the fullest.
    """
    return words.sum(words.is_content * descriptor_sizes)


def descriptor_sizes(words: Words, vocabulary: Vocabulary, language: str) -> np.ndarray:
    """Count the labels and links of the fullest concept that each row of `words` labels."""
    labels = vocabulary.labels_in(language).unique(["iri", "label"])
    if labels.is_empty():
        raise MissingResourceError(
            f"a thesaurus with labels in `{language}`, and those in data/vocabularies/ have none. "
            "Add a SKOS file that does."
        )
    ends = [*vocabulary.broader.get_columns(), *vocabulary.related.get_columns()]
    size = pl.concat([labels["iri"], *ends]).value_counts()
    entries = labels.with_columns(name=comparable(labels["label"])).join(size, on="iri")
    spellings = words.spellings.with_columns(name=comparable(words.spellings["form"]))
    found = spellings.join(entries, on="name")
    fullest = np.zeros(len(words.vocabulary))
    np.maximum.at(fullest, found["word"].to_numpy(), found["count"].to_numpy())
    return fullest[words.word]
