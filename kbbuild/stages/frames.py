"""Build the frames of entity clusters, frequent entities and processes."""

import polars as pl

from kbbuild.frames.entity_frames import entity_frames
from kbbuild.frames.process_frames import process_frames
from kbbuild.frames.settings import FrameSettings
from kbbuild.frames.tables import combine
from kbbuild.relations.hierarchy.decisions import relation_decisions
from kbbuild.stages.context import StageRun


def run(stage: StageRun) -> None:
    settings = stage.settings(FrameSettings)
    concepts = stage.read("identify/concepts")
    relations, evidence = stage.read("hierarchy/relations"), stage.read("hierarchy/evidence")
    of_entities = entity_frames(
        concepts=concepts,
        mentions=stage.read("identify/mentions"),
        sentence_document=stage.read("annotate/sentences")["document"].to_numpy(),
        relations=relations,
        evidence=evidence,
        clusters=stage.read("clusters/entity_clusters"),
        cluster_terms=stage.read("clusters/cluster_terms"),
        settings=settings,
    )
    of_processes = process_frames(
        concepts=concepts,
        event_roles=stage.read("links/event_roles"),
        relations=relations,
        evidence=evidence,
        removed=relation_decisions(stage.read("identify/decisions")).filter(~pl.col("wanted")),
    )
    for name, table in combine([of_entities, of_processes]).items():
        stage.write(name, table)

    stage.metric("entity_frames", len(of_entities.frames))
    stage.metric("process_frames", len(of_processes.frames))
    if of_entities.frames.is_empty():
        stage.note(
            "no entity frames: there is no cluster, and no named entity has "
            f"{settings.min_entity_frequency} mentions (`frames.min_entity_frequency`)."
        )
    if of_processes.frames.is_empty():
        stage.note(
            "no process frames: no sentence names a process and a concept that takes part in it."
        )
