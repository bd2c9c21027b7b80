"""The terms to be categorised, with what the text says of how they are related."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property

import numpy as np
import polars as pl
from scipy import sparse

from kbbuild.categories.profiles import Profiles, locate_phrases, profile_terms
from kbbuild.categories.views import Views
from kbbuild.corpus.columns import Corpus
from kbbuild.spaces.contexts import Spans
from kbbuild.spaces.coordination import coordinated
from kbbuild.spaces.tables import mention_spans


@dataclass(frozen=True, eq=False)
class Subjects:
    """The term concepts in order of id, then some phrases that are no term concept."""

    concept_id: np.ndarray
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
        return {concept: row for row, concept in enumerate(self.concept_id.tolist())}


def gather_subjects(
    corpus: Corpus,
    *,
    concepts: pl.DataFrame,
    mentions: pl.DataFrame,
    relations: pl.DataFrame,
    head_links: pl.DataFrame,
    phrases: Sequence[str] = (),
) -> Subjects:
    """Take the tables of `identify` and `links`, and further phrases to look for in the text."""
    terms = concepts.filter(pl.col("kind") == "term").sort("concept_id")
    ids, n_rows = terms["concept_id"], len(terms) + len(phrases)
    mentions = mentions.filter(pl.col("concept_id").is_in(ids.implode()))
    spans, outermost = mention_spans(mentions, ids), mentions["outermost"].to_numpy()
    listed_with = coordinated(corpus, spans.where(outermost), n_rows)
    if phrases:
        found = locate_phrases(corpus, phrases)
        spans = Spans(
            np.concatenate([spans.row, found.row + len(terms)]),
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
        views=Views(corpus, profile_terms(corpus, labels, spans, outermost)),
        listed_with=listed_with,
        stated_type_of=matrix(relations.filter(pl.col("relation") == "type_of")),
        head_type_of=matrix(head_links),
    )
