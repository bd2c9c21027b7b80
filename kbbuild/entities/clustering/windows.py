"""The text as clustering reads it, and the windows around entities."""

from dataclasses import dataclass

import numpy as np
import polars as pl
from scipy import sparse

from kbbuild.corpus.columns import Corpus, Tag
from kbbuild.entities.clustering.repeats import first_copies
from kbbuild.entities.recognition.phrases import covered

CONTENT = (Tag.NOUN, Tag.PROPN, Tag.VERB)


@dataclass(frozen=True, eq=False)
class Stream:
    """Content words and joined terms in reading order. Columns are concepts, then lemmas."""

    column: np.ndarray
    start: np.ndarray
    end: np.ndarray
    document: np.ndarray
    labels: pl.Series


@dataclass(frozen=True, eq=False)
class Windows:
    """One row for each piece of text near each entity. Copies of a passage share a `source`."""

    concept: np.ndarray
    source: np.ndarray
    column: np.ndarray

    def of(self, marked: np.ndarray) -> "Windows":
        return Windows(self.concept[marked], self.source[marked], self.column[marked])

    def counts(self, concepts: np.ndarray, columns: np.ndarray) -> sparse.csr_array:
        """Count the given columns around the given concepts. Both are in ascending order."""
        near = self.of(np.isin(self.concept, concepts) & np.isin(self.column, columns))
        cells = np.searchsorted(concepts, near.concept), np.searchsorted(columns, near.column)
        ones = np.ones(len(near.column), dtype=np.float32)
        return sparse.csr_array((ones, cells), shape=(len(concepts), len(columns)))


def content_stream(
    corpus: Corpus, concepts: pl.DataFrame, mentions: pl.DataFrame, min_frequency: int
) -> Stream:
    """Join the concepts' outermost mentions, and keep them with the other nouns and verbs.

    As in the paper, words of one or two letters, numbers, adjectives, adverbs and rare words go.
    """
    outer = mentions.filter("outermost")
    start, end = (outer[name].to_numpy().astype(np.int64) for name in ("start", "end"))
    wordlike = corpus.lemmas.str.contains(r"^\p{L}.+\w$").to_numpy()[corpus.lemma]
    content = corpus.has_tag(*CONTENT) & wordlike
    concept = outer["concept_id"].to_numpy()
    kept = (end - start > 1) | content[start] | (concepts["kind"] == "entity").to_numpy()[concept]
    column = corpus.lemma.astype(np.int32) + np.int32(len(concepts))
    column[~content | covered(outer, len(corpus))] = -1
    column[start[kept]] = concept[kept]
    length = np.ones(len(corpus), dtype=np.int16)
    length[start] = end - start
    at = np.flatnonzero(column >= 0)
    unit = column[at].astype(np.int64)
    frequent = (np.bincount(unit) >= min_frequency)[unit]
    at, unit = at[frequent], unit[frequent]
    document = corpus.sentence_document[corpus.sentence[at]]
    return Stream(
        unit, at, at + length[at], document, pl.concat([concepts["label"], corpus.lemmas])
    )


def entity_windows(
    corpus: Corpus, stream: Stream, mentions: pl.DataFrame, is_entity: np.ndarray, size: int
) -> Windows:
    """Gather the `size` units on either side of the mentions, within their documents.

    A piece of text counts once for an entity, however many of its windows hold it or a copy of it.
    """
    start, end = (mentions[name].to_numpy().astype(np.int64) for name in ("start", "end"))
    # A joined term that overlaps the mention is no part of its context.
    before, after = np.searchsorted(stream.end, start, "right"), np.searchsorted(stream.start, end)
    near = np.hstack([before[:, None] + np.arange(-size, 0), after[:, None] + np.arange(size)])
    document = corpus.sentence_document[corpus.sentence[start]]
    lowest, highest = (
        np.searchsorted(stream.document, document, side) for side in ("left", "right")
    )
    mention, slot = np.nonzero((near >= lowest[:, None]) & (near < highest[:, None]))
    used, unit = np.unique(near[mention, slot], return_inverse=True)
    column = stream.column[used]
    # With names masked, a form letter is one passage whichever entity it is about.
    masked = np.where(is_entity[column], -1, column)
    source = first_copies(masked, used, corpus.sentence[stream.start[used]])
    rows = pl.DataFrame(
        {
            "concept": mentions["concept_id"].to_numpy()[mention],
            "source": used[source[unit]],
            "column": column[unit],
        }
    ).unique(maintain_order=True)
    return Windows(*(series.to_numpy() for series in rows))
