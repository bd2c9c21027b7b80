"""The terms to be categorised, with what the text says of how they are related."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

import numpy as np
import polars as pl
from scipy import sparse

from kbbuild.categories.coordination import coordinated
from kbbuild.categories.kinds import kind_vectors, weigh_kinds
from kbbuild.categories.likeness import term_likeness
from kbbuild.categories.profiles import Profiles, locate_nouns, locate_phrases, profile_terms
from kbbuild.categories.readings import Readings, read_terms
from kbbuild.categories.roles import HeadRoles, head_roles
from kbbuild.categories.views import Encode, Views
from kbbuild.corpus.columns import Corpus
from kbbuild.spaces.contexts import Spans
from kbbuild.spaces.tables import mention_spans


class HeadsUnder(NamedTuple):
    """Which heads the text puts under which terms and heads, as ones and zeros."""

    by_term: sparse.csr_array
    by_head: sparse.csr_array
    n_under_head: np.ndarray


@dataclass(frozen=True, eq=False)
class Subjects:
    """The term concepts in order of id, then some phrases that are no term concept."""

    concept_id: np.ndarray
    is_name: np.ndarray  # for each concept, whether it is a proper name
    is_known: np.ndarray  # and whether the user listed it
    views: Views
    listed_with: sparse.csr_array  # times that two rows stand in one list
    stated_type_of: sparse.csr_array  # confidence of a pattern or definition, narrower by broader
    head_type_of: sparse.csr_array  # confidence of a head link, narrower by broader

    @property
    def profiles(self) -> Profiles:
        return self.views.profiles

    @property
    def n_concepts(self) -> int:
        return len(self.concept_id)

    @cached_property
    def row_of(self) -> dict[int, int]:
        """The rows of the concepts that have mentions. The others can teach nothing."""
        rows = np.flatnonzero(self.profiles.frequency[: self.n_concepts])
        return dict(zip(self.concept_id[rows].tolist(), rows.tolist(), strict=True))

    @cached_property
    def head_roles(self) -> HeadRoles:
        return head_roles(self.views, self.is_known)

    @cached_property
    def readings(self) -> Readings:
        return read_terms(self.views)

    @cached_property
    def kind_beliefs(self) -> np.ndarray:
        """Each row's probability of each of the lexicon's kinds."""
        return weigh_kinds(self.views, self.head_roles, self.readings)

    def likeness(self, rows: np.ndarray, columns: np.ndarray) -> np.ndarray:
        """Give how alike some rows are to others in kind. See `term_likeness`."""
        return term_likeness(self.views, self._kind_vectors, rows, columns)

    @cached_property
    def _kind_vectors(self) -> np.ndarray:
        return kind_vectors(self.kind_beliefs)

    @cached_property
    def heads_under(self) -> HeadsUnder:
        """The stated links between terms with different heads."""
        members, links = self.views.head_members, self.stated_type_of.tocoo()
        links.data = links.data * (self.profiles.head[links.row] != self.profiles.head[links.col])
        by_term = ((members @ links) > 0).astype(np.float32).tocsr()
        by_head = ((by_term @ members.T) > 0).astype(np.float32).tocsr()
        return HeadsUnder(by_term, by_head, by_head.sum(axis=0))


def gather_subjects(
    corpus: Corpus,
    *,
    concepts: pl.DataFrame,
    mentions: pl.DataFrame,
    relations: pl.DataFrame,
    head_links: pl.DataFrame,
    known: pl.Series,
    general: pl.Series,
    phrases: Sequence[str] = (),
    encode: Encode | None = None,
) -> Subjects:
    """Take the tables of `identify` and `links`, and phrases to look for.

    `known` has the ids of the terms that the user listed, and `general` those of the concepts at
    the top of the hierarchy.
    """
    terms = concepts.filter(pl.col("kind") == "term").sort("concept_id")
    ids, n_rows = terms["concept_id"], len(terms) + len(phrases)
    mentions = mentions.filter(pl.col("concept_id").is_in(ids.implode()))
    spans, outermost = mention_spans(mentions, ids), mentions["outermost"].to_numpy()
    listed_with = coordinated(corpus, spans.where(outermost), n_rows)
    # A head that many terms share is a concept even if it was not selected, and so has no mentions.
    bare = (terms["frequency"] == 0) & ~ids.is_in(general.implode())
    extra = [(locate_nouns(corpus, terms["label"].filter(bare)), bare.arg_true().to_numpy())]
    if phrases:
        extra.append((locate_phrases(corpus, phrases), np.arange(len(terms), n_rows)))
    for found, rows in extra:
        spans = Spans(
            np.concatenate([spans.row, rows[found.row].astype(np.int32)]),
            np.concatenate([spans.start, found.start]),
            np.concatenate([spans.end, found.end]),
        )
        outermost = np.pad(outermost, (0, len(found.row)))
    labels = pl.concat([terms["label"], pl.Series(phrases, dtype=pl.String)])

    def matrix(links: pl.DataFrame) -> sparse.csr_array:
        links = links.filter(
            pl.all_horizontal(pl.col("subject_id", "object_id").is_in(ids.implode()))
        )
        cells = [np.searchsorted(ids, links[end]) for end in ("subject_id", "object_id")]
        return sparse.csr_array((links["confidence"].to_numpy(), cells), shape=(n_rows, n_rows))

    return Subjects(
        concept_id=ids.to_numpy(),
        is_name=terms["is_name"].to_numpy(),
        is_known=terms["term_id"].is_in(known.implode()).fill_null(False).to_numpy(),
        views=Views(corpus, profile_terms(corpus, labels, spans, outermost), encode),
        listed_with=listed_with,
        stated_type_of=matrix(relations.filter(pl.col("relation") == "type_of")),
        head_type_of=matrix(head_links),
    )
