"""Multiword terms, taken apart into their heads and their other words."""

from dataclasses import dataclass

import numpy as np
import polars as pl
from scipy import sparse

from kbbuild.senses.surroundings import Surroundings
from kbbuild.spaces.contexts import Spans
from kbbuild.spaces.tables import mention_spans


@dataclass(frozen=True, eq=False)
class Compounds:
    term_id: pl.Series
    mentions: Spans  # those of several tokens, a row a term
    head: np.ndarray  # a lemma
    modifiers: sparse.csr_array  # terms by lemmas; a row sums to 1

    def __len__(self) -> int:
        return len(self.term_id)


def take_apart(
    terms: pl.DataFrame, mentions: pl.DataFrame, surroundings: Surroundings
) -> Compounds:
    """Give the terms that have a head and at least one more content word, by `term_id`.

    A word counts if at least half the spelt-out mentions have it, so that variants add none.
    """
    corpus = surroundings.corpus
    terms = terms.filter(pl.col("n_words") > 1).sort("term_id")
    mentions = mentions.filter(pl.col("end") - pl.col("start") > 1)
    spans = mention_spans(mentions, terms["term_id"])
    span, position = surroundings.positions_in(spans)
    after = spans.end[span] - position
    words = (
        pl.DataFrame({"row": spans.row[span], "lemma": corpus.lemma[position], "after": after})
        .group_by("row", "lemma")
        .agg(pl.len(), pl.col("after").mean())
        .filter(2 * pl.col("len") >= pl.col("len").max().over("row"))
        .filter(pl.len().over("row") > 1)
    )
    named = corpus.lemmas.gather(words["lemma"]) == terms["head"].gather(words["row"])
    # Where the head is spelt otherwise than its lemma, the last word stands for it.
    words = words.with_columns(other=~named).sort("row", "other", "after", "lemma")
    is_head = words["row"].is_first_distinct()
    heads, others = words.filter(is_head), words.filter(~is_head)
    row = np.searchsorted(heads["row"], others["row"])
    shares = (1 / np.bincount(row)[row]).astype(np.float32)
    shape = (len(heads), len(corpus.lemmas))
    term_id = terms["term_id"].gather(heads["row"])
    return Compounds(
        term_id,
        mention_spans(mentions, term_id),
        heads["lemma"].to_numpy(),
        sparse.csr_array((shares, (row, others["lemma"].to_numpy())), shape=shape),
    )
