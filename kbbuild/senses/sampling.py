"""Choose the mentions by which terms are judged, and place them in a space."""

from collections.abc import Iterator

import numpy as np
import polars as pl

from kbbuild.senses.clustering import sums_by
from kbbuild.senses.evidence import MIN_SENSE, Basis, Sample
from kbbuild.senses.surroundings import WIDE, Surroundings
from kbbuild.senses.use_space import MOST_EXAMPLES, UseSpace
from kbbuild.spaces.contexts import Spans
from kbbuild.spaces.weighting import unit_rows

MOST_USES = 160
_PASSAGE = 600  # tokens
_FIRST_LOOK = 32  # uses of a term
_MIN_EXAMPLES = 6
_MIN_PASSAGES = 12  # for a first look
_SHORTLIST = 200  # terms, or a tenth of them all if that is more
_MIN_TERMS = 250  # to learn a space from


def spans_of(mentions: pl.DataFrame) -> Spans:
    """Give mentions as spans, with the term's id as their row."""
    return Spans(*(mentions[name].to_numpy() for name in ("term_id", "start", "end")))


def general_sample(surroundings: Surroundings, spans: Spans) -> Sample:
    """Place uses by what the words of their sentences mean in general language."""
    windows, words = surroundings.windows(spans), surroundings.general_vectors
    reach = np.abs(WIDE)
    near, far = (
        unit_rows(surroundings.bag(windows.wide, windows.in_sentence * w, rare=False) @ words)
        for w in (reach == 1, (reach > 1) / np.sqrt(reach))
    )
    passage = surroundings.corpus.sentence[spans.start]
    return Sample(near * np.float32(0.6), far, np.zeros_like(far), passage, windows.collocates)


class Sampler:
    """Samples of the terms' mentions, in a space learnt from them if there are enough."""

    def __init__(self, surroundings: Surroundings, mentions: pl.DataFrame) -> None:
        self.surroundings = surroundings
        self._mentions = _in_turn(mentions, surroundings)
        examples = self._mentions.filter(
            pl.col("n_passages") >= _MIN_EXAMPLES, pl.col("turn") < _FIRST_LOOK
        )
        self.space: UseSpace | None = None
        if examples["term_id"].n_unique() >= _MIN_TERMS:
            commonest = examples.sort("n_passages", descending=True, maintain_order=True)
            self.space = UseSpace(surroundings, spans_of(commonest.head(MOST_EXAMPLES)))
            self._first = examples.filter(pl.col("n_passages") >= _MIN_PASSAGES)
            self._first_vectors = self.space.place(spans_of(self._first)).vectors
            passage = self._first["passage"].to_numpy()
            n_passages = int(self._mentions["passage"].to_numpy().max()) + 1
            self._passage_sums = sums_by(passage, self._first_vectors, n_passages)
            self._passage_sizes = np.bincount(passage, minlength=n_passages).astype(np.float32)

    @property
    def basis(self) -> Basis:
        return "corpus" if self.space else "general"

    def shortlist(self) -> pl.Series:
        """Give the terms with enough mentions to judge; of many, those whose uses spread most."""
        if self.space is None:
            return self._mentions.filter(pl.col("turn") == 2 * MIN_SENSE - 1)["term_id"]
        ids, row, sizes = np.unique(self._first["term_id"], return_inverse=True, return_counts=True)
        vectors = self._first_vectors
        stacked = np.zeros((len(ids), _FIRST_LOOK, vectors.shape[1]), dtype=np.float32)
        means = sums_by(row, vectors, len(ids)) / sizes[:, None]
        stacked[row, self._first["turn"].to_numpy()] = vectors - means[row]
        products = stacked @ stacked.transpose(0, 2, 1)
        # Without the diagonal, which is noise, the sum of squares is led by the strongest axis.
        products *= 1 - np.eye(_FIRST_LOOK, dtype=np.float32)
        spread = np.square(products).sum(axis=(1, 2)) / (sizes * (sizes - 1))
        # The judge asks more of a term that few passages have.
        n_passages = self._first.filter(turn=0).sort("term_id")["n_passages"].to_numpy()
        spread *= 1 - 2.5 / np.sqrt(np.minimum(n_passages, MOST_USES))
        order = np.argsort(-spread, kind="stable")
        order = order[sizes[order] >= 2 * MIN_SENSE]
        return pl.Series("term_id", ids[order[: max(_SHORTLIST, len(order) // 10)]]).sort()

    def samples(self, term_ids: pl.Series) -> Iterator[tuple[int, Spans, Sample]]:
        """Give each term's id, with up to MOST_USES of its mentions and their vectors."""
        chosen = self._mentions.filter(
            pl.col("term_id").is_in(term_ids.implode()), pl.col("turn") < MOST_USES
        )
        spans = spans_of(chosen)
        whole = self._sample(chosen) if self.space else general_sample(self.surroundings, spans)
        ids, first, sizes = np.unique(spans.row, return_index=True, return_counts=True)
        for term_id, at, size in zip(ids.tolist(), first, sizes, strict=True):
            rows = np.arange(at, at + size)
            yield term_id, spans.where(rows), whole[rows]

    def _sample(self, mentions: pl.DataFrame) -> Sample:
        assert self.space is not None
        spans, passage = spans_of(mentions), mentions["passage"].to_numpy()
        uses = self.space.place(spans)
        counted = (mentions["turn"] < _FIRST_LOOK) & (mentions["n_passages"] >= _MIN_PASSAGES)
        itself = counted.to_numpy()[:, None]
        others = self._passage_sums[passage] - uses.vectors * itself
        background = others / (self._passage_sizes[passage, None] - itself + 2)
        collocates = self.surroundings.collocates(spans)
        return Sample(uses.local, uses.topical, background, passage, collocates)


def _in_turn(mentions: pl.DataFrame, surroundings: Surroundings) -> pl.DataFrame:
    """Number each term's mentions so that the first few come from as many passages as can be.

    Adds passage, turn and the term's n_passages.
    """
    corpus, start = surroundings.corpus, mentions["start"].to_numpy()
    document = corpus.sentence_document
    offset = corpus.sentence_start[:-1] - corpus.sentence_start[np.searchsorted(document, document)]
    opens = (np.diff(document, prepend=0) != 0) | (np.diff(offset // _PASSAGE, prepend=0) != 0)
    return (
        mentions.select("term_id", "start", "end")
        .with_columns(
            passage=np.cumsum(opens)[corpus.sentence[start]],
            draw=start.astype(np.uint32) * np.uint32(0x9E3779B9),
        )
        .sort("term_id", "draw")
        .with_columns(repeat=~pl.struct("term_id", "passage").is_first_distinct())
        .sort("term_id", "repeat", maintain_order=True)
        .with_columns(
            turn=pl.int_range(pl.len()).over("term_id"),
            n_passages=(~pl.col("repeat")).sum().over("term_id"),
        )
    )
