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
from kbbuild.entities.keys import folded
from kbbuild.entities.settings import ClusterSettings

# Contexts that every place has.
_DIRECTION = r"^(north|south|east|west|(north|south)(east|west))(ern(most)?|wards?)?$"
MULTIWORD_WEIGHT = 2.0  # a longer term says more than a word that is as strongly attracted


@dataclass(frozen=True, eq=False)
class Description:
    """For each chosen cluster, its terms' `concept_id`, `score` (mean cosine) and `source`."""

    vocabulary: Vocabulary
    terms: list[pl.DataFrame]


def describe(
    stream: Stream, studies: Sequence[Study], concepts: pl.DataFrame, settings: ClusterSettings
) -> list[Description]:
    """Find each cluster's terms, in a space of its type's entities and the selected terms.

    Departures:
        The paper counts the space over its whole corpus, which is all on one subject. We count it
        over the documents that name a frequent entity of the type.
    """
    concepts = concepts.with_columns(words=folded(concepts["label"]).str.extract_all(r"\p{L}+"))
    usable = concepts.filter(~pl.col("label").str.contains(_DIRECTION), kind="term")

    def describe_one(study: Study) -> Description:
        vocabulary = select_terms(study.sample, settings.term_selection)
        if not study.tree.chosen:
            return Description(vocabulary, [])
        columns, windows = np.union1d(study.concepts, vocabulary.columns), study.sample.windows
        counts = cooccurrences(stream, columns, settings.window, stream.document[windows.source])
        rows = np.searchsorted(columns, study.concepts)
        similarity = cosines(counts, rows, umap=settings.term_selection.endswith("umap"))
        weights = by_log_likelihood(windows.counts(study.concepts, columns))
        eligible = np.isin(columns, usable["concept_id"].to_numpy())
        candidates, entities = concepts[columns[eligible]], concepts[study.concepts]
        matrices = similarity[:, eligible], weights[:, eligible]
        return Description(
            vocabulary, list(_terms(study, candidates, entities, *matrices, settings))
        )

    return [describe_one(study) for study in studies]


def _terms(
    study: Study,
    candidates: pl.DataFrame,
    entities: pl.DataFrame,
    similarity: np.ndarray,
    weights: np.ndarray,
    settings: ClusterSettings,
) -> Iterator[pl.DataFrame]:
    """Apply the paper's rule, and fill up from shared contexts where it leaves too little.

    A rare entity's vector is so sparse that no term comes within the paper's cosine of it. Names
    may pass the rule, but do not fill up: they say where the members are, not what they are like.
    """
    is_name, words = candidates["is_name"].to_numpy(), candidates["words"].to_list()
    weights = weights * np.where([len(each) > 1 for each in words], MULTIWORD_WEIGHT, 1)
    for leaves in (study.tree.members[merge] for merge in study.tree.chosen):
        # `Massachusetts` and `bay` say nothing about Massachusetts Bay.
        own = {word for label in entities["words"].gather(leaves) for word in label}
        telling = np.array([not own.issuperset(each) for each in words], dtype=bool)
        score = similarity[leaves].mean(axis=0).astype(np.float64).round(4)
        near = nearest_to_all(
            similarity[leaves], top=settings.top_terms, min_cosine=settings.min_cosine
        )
        near = near[telling[near]]
        near = near[np.argsort(-score[near], kind="stable")]
        more = common_contexts(weights[leaves])
        more = more[telling[more] & ~is_name[more] & ~np.isin(more, near)]
        more = more[: max(0, settings.min_cluster_terms - np.count_nonzero(~is_name[near]))]
        found = np.concatenate([near, more])
        source = ["cosine"] * len(near) + ["context"] * len(more)
        concept = candidates["concept_id"].gather(found)
        yield pl.DataFrame({"concept_id": concept, "score": score[found], "source": source})
