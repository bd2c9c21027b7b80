"""How often the candidates and their words occur in general language."""

from collections.abc import Iterable
from dataclasses import dataclass

import numpy as np
import polars as pl

from kbbuild.errors import BuildError
from kbbuild.terms.measures.phrases import PhraseFinder, count_hits, count_terms
from kbbuild.terms.measures.resources import MissingResourceError
from kbbuild.terms.measures.words import Words

# wordfreq gives proportions, down to one in a hundred million. We read them as counts in a corpus
# of that size, cut into documents of a thousand words.
WORDFREQ_WORDS = 100_000_000
WORDFREQ_DOCUMENTS = 100_000


@dataclass(frozen=True, eq=False)
class Reference:
    """Counts in a reference corpus."""

    n_words: int
    n_documents: int
    frequency: np.ndarray  # of each candidate
    hits: np.ndarray  # the documents that hold each candidate
    word_frequency: np.ndarray  # of each row of `Words`, over all the word's forms


def general_proportions(words: pl.Series, language: str) -> np.ndarray:
    """Give each word's share of general text, from wordfreq; 0 for a word that it lacks."""
    import wordfreq

    if language not in wordfreq.available_languages():
        raise MissingResourceError(
            f"word frequencies, and wordfreq has none for `{language}`. Put general-language "
            "documents in a workspace's data/reference/, or use a method such as c_value."
        )
    table = wordfreq.get_frequency_dict(language, "best")
    # wordfreq's own look-up tokenises, which is slow, and matters only for digits and punctuation.
    return np.array(
        [
            table.get(word.casefold(), 0.0)
            if word.isalpha()
            else wordfreq.word_frequency(word, language)
            for word in words.to_list()
        ]
    )


def wordfreq_reference(words: Words, language: str) -> Reference:
    """Estimate reference counts from wordfreq, which knows single words only.

    A phrase is at most as common as its rarest word, and seldom rarer than if its words were
    independent. We take the geometric mean of these two bounds. Occurrences are taken to fall on
    documents at random.
    """
    share = words.over_spellings(general_proportions(words.spellings["form"], language))
    log_share = np.log(np.maximum(share, 1e-30))
    frequency = WORDFREQ_WORDS * np.exp((words.min(log_share) + words.sum(log_share)) / 2)
    hits = -WORDFREQ_DOCUMENTS * np.expm1(-frequency / WORDFREQ_DOCUMENTS)
    return Reference(WORDFREQ_WORDS, WORDFREQ_DOCUMENTS, frequency, hits, share * WORDFREQ_WORDS)


def counted_reference(documents: Iterable[str], forms: pl.DataFrame, words: Words) -> Reference:
    """Count the candidates' forms, and those of their words, in the user's documents."""
    n_terms = len(words.n_words)
    # Words are searched for as further phrases, numbered after the candidates.
    spellings = words.spellings.select("form").with_row_index("term_id", offset=n_terms)
    finder = PhraseFinder(pl.concat([forms.select("term_id", "form"), spellings]))
    frequency, hits = np.zeros((2, n_terms + len(spellings)))
    n_words = n_documents = 0
    for batch in finder.scan(documents):
        frequency += count_terms(batch.matches, len(frequency))
        hits += count_hits(batch.matches, len(hits))
        n_words += batch.n_words
        n_documents += batch.n_documents
    if n_words == 0:
        raise BuildError(
            "data/reference: holds no text. Add general-language documents, or empty the folder "
            "to use wordfreq."
        )
    word_frequency = words.over_spellings(frequency[n_terms:])
    return Reference(n_words, n_documents, frequency[:n_terms], hits[:n_terms], word_frequency)
