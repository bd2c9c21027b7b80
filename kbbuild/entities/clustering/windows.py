"""The text as clustering reads it, and the windows around entities."""

from dataclasses import dataclass

import numpy as np
import polars as pl
from scipy import sparse

from kbbuild.corpus.columns import Corpus, Tag
from kbbuild.entities.clustering.repeats import first_copies
from kbbuild.entities.recognition.phrases import covered
from kbbuild.spaces.contexts import Spans, Units, context_units, window_columns, window_offsets

CONTENT = (Tag.NOUN, Tag.PROPN, Tag.VERB)


@dataclass(frozen=True, eq=False)
class Stream:
    """Content words and joined terms in reading order. Columns are concepts, then lemmas."""

    column: np.ndarray
    start: np.ndarray
    document: np.ndarray
    numbered: Units  # the same units, each with its place in the stream for a column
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
    words = np.flatnonzero(content & ~covered(outer, len(corpus)))
    column = np.concatenate([concept[kept], corpus.lemma[words] + len(concepts)]).astype(np.int64)
    start, end = np.concatenate([start[kept], words]), np.concatenate([end[kept], words + 1])
    order = np.argsort(start, kind="stable")
    order = order[np.bincount(column)[column[order]] >= min_frequency]
    labels = pl.concat([concepts["label"], corpus.lemmas])
    start, end = start[order], end[order]
    spans = Spans(np.arange(len(order)), start, end)
    numbered = context_units(corpus, tags=(), within="document", joined=spans)
    return Stream(column[order], start, corpus.document[start], numbered, labels)


def entity_windows(
    corpus: Corpus, stream: Stream, mentions: pl.DataFrame, is_entity: np.ndarray, size: int
) -> Windows:
    """Gather the `size` units on either side of the mentions, within their documents.

    A piece of text counts once for an entity, however many of its windows hold it or a copy of it.
    """
    start, end = mentions["start"].to_numpy(), mentions["end"].to_numpy()
    near = window_columns(stream.numbered, start, end, window_offsets("around", size))
    mention, slot = np.nonzero(near >= 0)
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
