"""Cluster each type of entity apart from the others, and find the clusters' terms."""

from dataclasses import dataclass

import numpy as np
import polars as pl

from kbbuild.corpus.columns import Corpus
from kbbuild.entities.clustering.dendrogram import (
    MIN_ENTITIES,
    Dendrogram,
    Sample,
    cluster_sample,
    select_sample,
)
from kbbuild.entities.clustering.windows import Stream, content_stream, entity_windows
from kbbuild.entities.settings import ClusterSettings
from kbbuild.entities.types import type_name


@dataclass(frozen=True, eq=False)
class Study:
    """The clustering of one type."""

    type: str
    sample: Sample
    tree: Dendrogram

    @property
    def concepts(self) -> np.ndarray:
        """The concept of each leaf."""
        return self.sample.concepts[self.sample.kept_rows]


def study_types(
    corpus: Corpus,
    concepts: pl.DataFrame,
    mentions: pl.DataFrame,
    entities: pl.DataFrame,
    settings: ClusterSettings,
) -> tuple[Stream, list[Study], list[str]]:
    """Cluster each type that has enough frequent entities, and say what was left out.

    Like is compared with like, or a river would simply join the bay that it flows into.
    Coordinates play no part.
    """
    stream = content_stream(corpus, concepts, mentions, settings.min_context_frequency)
    is_entity = np.zeros(len(stream.labels), dtype=bool)
    is_entity[entities["concept_id"].to_numpy()] = True
    wanted = settings.cluster_types
    frequent = entities.filter(pl.col("frequency") >= settings.min_mentions)
    frequent = frequent.sort("frequency", "key", descending=[True, False])
    if wanted is None:
        types = frequent["type"].value_counts().sort("count", "type", descending=[True, False])
        wanted = types["type"].to_list()
    studies, notes, too_few = [], [], []
    for name in dict.fromkeys(map(type_name, wanted)):
        rows = frequent.filter(type=name)["concept_id"]
        if len(rows) > settings.max_entities:
            notes.append(
                f"Of {len(rows)} frequent entities of type {name}, the first "
                f"{settings.max_entities} were clustered (`entities.max_entities`)."
            )
        rows = rows.head(settings.max_entities).sort()
        if len(rows) < MIN_ENTITIES:
            too_few.append(name)
            continue
        own = mentions.filter(pl.col("concept_id").is_in(rows.implode()))
        windows = entity_windows(corpus, stream, own, is_entity, settings.window)
        # As in the paper, a bay is no context for another bay.
        same_type = entities.filter(type=name)["concept_id"].to_numpy()
        windows = windows.of(~np.isin(windows.column, same_type))
        sample = select_sample(windows, rows.to_numpy(), settings)
        if sample.is_enough:
            studies.append(Study(name, sample, cluster_sample(sample, settings)))
        else:
            too_few.append(name)
    if too_few or not studies:
        notes.append(
            f"Too few entities to cluster{' of type ' if too_few else ''}{', '.join(too_few)}: "
            f"it takes {MIN_ENTITIES} of one type, each with {settings.min_mentions} mentions "
            "(`entities.min_mentions`) and enough text around them."
        )
    return stream, studies, notes
