"""Settle the hierarchy, and apply the curator's decisions to every relation."""

import polars as pl

from kbbuild.relations.hierarchy import proposals
from kbbuild.relations.hierarchy.decisions import (
    TRIPLE,
    apply_decisions,
    relation_decisions,
    require_acyclic,
)
from kbbuild.relations.hierarchy.settings import HierarchySettings
from kbbuild.relations.hierarchy.settling import CYCLE, REMOVED, report_dropped, settle
from kbbuild.relations.hierarchy.top_level import loose_groups, roots
from kbbuild.stages.context import StageRun

_IS_BROADER = pl.col("relation") == "type_of"


def run(stage: StageRun) -> None:
    settings = stage.settings(HierarchySettings)
    concepts = stage.read("identify/concepts")
    found, evidence = stage.read("links/relations"), stage.read("links/evidence")
    decided = relation_decisions(stage.read("identify/decisions"))
    require_acyclic(decided, concepts["label"], "data/curation.csv")

    proposed = proposals.pool(
        [
            stage.read("links/head_links"),
            found.filter(_IS_BROADER),
            proposals.entity_type_links(concepts),
            proposals.category_links(
                stage.read("categories/categories"), stage.read("categories/concept_categories")
            ),
            _vocabulary_links(stage),
        ]
    ).with_columns(relation=pl.lit("type_of"))
    settled = settle(
        apply_decisions(proposed, decided.filter(_IS_BROADER)),
        concepts,
        min_confidence=settings.min_confidence,
    )
    broader = settled.filter(pl.col("reason").is_null()).drop("reason")
    typed = apply_decisions(found.filter(~_IS_BROADER), decided.filter(~_IS_BROADER))
    relations = pl.concat([broader, typed]).sort(TRIPLE)
    stage.write("relations", relations)
    stage.write("evidence", evidence.join(relations, on=TRIPLE, how="semi").sort(pl.all()))

    removed = proposed.join(decided.filter(~pl.col("wanted")), on=TRIPLE, how="semi")
    dropped = pl.concat(
        [settled.drop_nulls("reason"), removed.with_columns(reason=pl.lit(REMOVED))], how="diagonal"
    )
    dropped = report_dropped(dropped, evidence, stage.read("identify/mentions"))
    stage.write("dropped_links", dropped)

    parentless = roots(concepts, broader, max_top_concepts=settings.max_top_concepts)
    stage.write("top_concepts", parentless.filter("top").select("concept_id", "n_narrower"))
    stage.write("loose_concepts", loose_groups(parentless.filter(~pl.col("top"))))

    stage.metric("broader_links", len(broader))
    stage.metric("top_concepts", parentless["top"].sum())
    if n_cycles := len(dropped.filter(reason=CYCLE)):
        stage.note(f"broader links dropped to break a cycle: {n_cycles}. See `dropped_links`.")
    if broader.is_empty():
        stage.note(
            "the hierarchy is empty: no term is the head of another, or said to be its kind."
        )


def _vocabulary_links(stage: StageRun) -> pl.DataFrame:
    paths = stage.files("vocabularies")
    if not paths:
        return proposals.PROPOSALS.to_frame()
    from kbbuild.inputs.vocabulary import read_vocabularies

    vocabulary = read_vocabularies(paths)
    return proposals.vocabulary_links(
        stage.read("identify/labels").filter(language=stage.language),
        vocabulary.labels_in(stage.language),
        vocabulary.broader,
    )
