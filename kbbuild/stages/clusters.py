"""Cluster named entities by their contexts, and find the terms that each cluster shares."""

from kbbuild.entities.clustering.description import describe
from kbbuild.entities.clustering.study import study_types
from kbbuild.entities.clustering.tables import cluster_tables
from kbbuild.entities.settings import ClusterSettings
from kbbuild.stages.context import StageRun


def run(stage: StageRun) -> None:
    """Write the supported clusters, their terms, and the tables behind the report's figures."""
    settings = stage.settings(ClusterSettings)
    concepts, entities = stage.read("identify/concepts"), stage.read("identify/entities")
    stream, studies, notes = study_types(
        stage.corpus(), concepts, stage.read("identify/mentions"), entities, settings
    )
    descriptions = describe(stream, studies, concepts, settings)
    entity_of = dict(entities.select("concept_id", "entity_id").iter_rows())
    for name, table in cluster_tables(stream, studies, descriptions, entity_of).items():
        stage.write(name, table)

    for note in notes:
        stage.note(note)
    if studies and not any(study.tree.chosen for study in studies):
        stage.note(
            f"No cluster of entities is supported at AU {settings.min_au} (`entities.min_au`). "
            "The report shows the whole dendrogram."
        )
