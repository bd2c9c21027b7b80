"""Describe each supported cluster by its terms."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

import numpy as np
import polars as pl

from kbbuild.entities.clustering.shared_terms import (
    Vocabulary,
    common_contexts,
    cooccurrences,
    cosines,
    nearest_to_all,
    select_terms,
)
from kbbuild.entities.clustering.study import Study
from kbbuild.entities.clustering.weighting import by_log_likelihood
from kbbuild.entities.clustering.windows import Stream
from kbbuild.entities.settings import ClusterSettings


@dataclass(frozen=True, eq=False)
class Description:
    """For each chosen cluster, its terms' `concept_id`, `score` (mean cosine) and `source`."""

    vocabulary: Vocabulary
    terms: list[pl.DataFrame]


def describe(
    stream: Stream, studies: Sequence[Study], is_term: np.ndarray, settings: ClusterSettings
) -> list[Description]:
    """Find each cluster's terms, in a space of its type's entities and the selected terms.

    `is_term` marks the concepts that may describe a cluster.
    """
    vocabularies = [select_terms(study.sample, settings.term_selection) for study in studies]
    spaces = {
        study: np.union1d(study.concepts, vocabulary.columns)
        for study, vocabulary in zip(studies, vocabularies, strict=True)
        if study.tree.chosen
    }
    everything = np.unique(np.concatenate([np.zeros(0, dtype=np.int64), *spaces.values()]))
    counts = cooccurrences(stream, everything, settings.window)
    terms = {}
    for study, columns in spaces.items():
        at, rows = np.searchsorted(everything, columns), np.searchsorted(columns, study.concepts)
        similarity = cosines(counts[at][:, at], rows, umap=settings.term_selection.endswith("umap"))
        eligible = np.isin(columns, np.flatnonzero(is_term))
        weights = by_log_likelihood(study.sample.windows.counts(study.concepts, columns))
        terms[study] = list(
            _terms(
                study, columns[eligible], similarity[:, eligible], weights[:, eligible], settings
            )
        )
    return [
        Description(vocabulary, terms.get(study, []))
        for study, vocabulary in zip(studies, vocabularies, strict=True)
    ]


def _terms(
    study: Study,
    concepts: np.ndarray,
    similarity: np.ndarray,
    weights: np.ndarray,
    settings: ClusterSettings,
) -> Iterator[pl.DataFrame]:
    """Apply the paper's rule, and fill up from shared contexts where it leaves too little.

    A rare entity's vector is so sparse that no term comes within the paper's cosine of it.
    """
    for leaves in (study.tree.members[merge] for merge in study.tree.chosen):
        score = similarity[leaves].mean(axis=0).astype(np.float64).round(4)
        near = nearest_to_all(
            similarity[leaves], top=settings.top_terms, min_cosine=settings.min_cosine
        )
        near = near[np.argsort(-score[near], kind="stable")]
        more = common_contexts(weights[leaves])
        more = more[~np.isin(more, near)][: max(0, settings.min_cluster_terms - len(near))]
        found = np.concatenate([near, more])
        source = ["cosine"] * len(near) + ["context"] * len(more)
        yield pl.DataFrame({"concept_id": concepts[found], "score": score[found], "source": source})
