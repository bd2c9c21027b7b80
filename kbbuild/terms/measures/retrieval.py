"""A filter on the hits that a search of the reference corpus returns."""

from collections.abc import Iterable
from dataclasses import dataclass

import numpy as np
import polars as pl

from kbbuild.terms.measures.phrases import Batch, PhraseFinder, count_hits, tokens
from kbbuild.terms.measures.resources import Resources
from kbbuild.terms.measures.words import positions_in

# What follows a phrase to call it a term, and to call it a concept.
CUES = {
    "en": (["is a term"], ["is a concept"]),
    "fr": (["est un terme"], ["est un concept", "est une notion"]),
    "nl": (["is een term"], ["is een concept", "is een begrip"]),
    "es": (["es un término"], ["es un concepto"]),
    "de": (["ist ein Fachbegriff", "ist ein Terminus"], ["ist ein Begriff", "ist ein Konzept"]),
}


@dataclass(frozen=True, eq=False)
class Hits:
    """For each candidate, the documents that hold..."""

    phrase: np.ndarray
    as_term: np.ndarray  # "... is a term"
    as_concept: np.ndarray  # "... is a concept"
    all_words: np.ndarray  # each word of its label, anywhere
    rarest_word: np.ndarray


def retrieval_filter(
    *,
    hits: Hits,
    n_words: np.ndarray,
    has_article: np.ndarray,
    term_share: float = 0.01,
    concept_share: float = 0.01,
    together_share: float = 0.5,
) -> np.ndarray:
    """Give 1 to a candidate A that passes any of four tests, and 0 to the rest.

    Formula:
        hits("A is a term") / hits(A) > term_share, or
        hits("A is a concept") / hits(A) > concept_share, or
        hits(A1 AND A2) / min(hits(A1), hits(A2)) > together_share, or
        Wikipedia has an article on A

    Source:
        Astrakhantsev, Fedorenko and Turdakov (2015), who give no thresholds; these are ours.

    Departures:
        Hits are documents of the reference corpus, not of the web. The source takes two words; we
        apply the third test to any phrase, and the others to single words too. The last test needs
        a Wikipedia dump, and the first two a language in `CUES`.
    """
    return (
        (hits.as_term > term_share * hits.phrase)
        | (hits.as_concept > concept_share * hits.phrase)
        | ((hits.all_words > together_share * hits.rarest_word) & (n_words > 1))
        | has_article
    )


def search(resources: Resources, forms: pl.DataFrame, labels: pl.Series, language: str) -> Hits:
    """Count the hits of all the queries in one pass over the documents."""
    n_terms = len(labels)
    # The two kinds of cue are searched for as further phrases, numbered after the candidates.
    kinds: Iterable[tuple[int, list[str]]] = enumerate(CUES.get(language, ()), start=n_terms)
    cues = [(number, cue) for number, spellings in kinds for cue in spellings]
    finder = PhraseFinder(pl.concat([forms, pl.DataFrame(cues, forms.schema, orient="row")]))
    split = tokens(labels)
    word = positions_in(finder.vocabulary, split.explode(empty_as_null=False))
    lengths = split.list.len().to_numpy().astype(np.int64)
    searchable = np.flatnonzero(lengths)
    first_word = (np.cumsum(lengths) - lengths)[searchable]

    phrase, as_term, as_concept, all_words, rarest_word = np.zeros((5, n_terms))
    word_hits = np.zeros(len(finder.vocabulary))
    for batch in finder.scan(resources.require_documents()):
        found = batch.matches.filter(pl.col("term_id") < n_terms)
        phrase += count_hits(found, n_terms)
        for number, total in enumerate((as_term, as_concept), start=n_terms):
            cue_start = batch.matches.filter(term_id=number)["start"].implode()
            total += count_hits(found.filter(pl.col("end").is_in(cue_start)), n_terms)
        for present in _documents_as_bits(batch, len(word_hits)):
            word_hits += np.bitwise_count(present)
            together = np.bitwise_and.reduceat(present[word], first_word)
            all_words[searchable] += np.bitwise_count(together)
    rarest_word[searchable] = np.minimum.reduceat(word_hits[word], first_word)
    return Hits(phrase, as_term, as_concept, all_words, rarest_word)


def _documents_as_bits(batch: Batch, n_words: int) -> Iterable[np.ndarray]:
    """For each run of 64 documents, give one integer a word, with a bit for each that holds it."""
    known = batch.symbol >= 0
    symbol, document = batch.symbol[known], batch.document[known]
    bit = np.uint64(1) << (document % 64).astype(np.uint64)
    for first in range(0, batch.n_documents, 64):
        start, end = np.searchsorted(document, [first, first + 64])
        present = np.zeros(n_words, dtype=np.uint64)
        np.bitwise_or.at(present, symbol[start:end], bit[start:end])
        yield present
