"""Settle the hierarchy, and apply the curator's decisions to every relation."""

import polars as pl

from kbbuild.relations.hierarchy import proposals
from kbbuild.relations.hierarchy.assembly import build_hierarchy
from kbbuild.relations.hierarchy.decisions import (
    TRIPLE,
    apply_decisions,
    relation_decisions,
    require_acyclic,
)
from kbbuild.relations.hierarchy.profiles import build_profiles
from kbbuild.relations.hierarchy.settings import HierarchySettings
from kbbuild.relations.hierarchy.settling import CYCLE, report_dropped
from kbbuild.relations.review import review_list
from kbbuild.stages.context import StageRun

_IS_BROADER = pl.col("relation") == "type_of"


def run(stage: StageRun) -> None:
    concepts = stage.read("identify/concepts")
    found, evidence = stage.read("links/relations"), stage.read("links/evidence")
    decided = relation_decisions(stage.read("identify/decisions"))
    require_acyclic(decided, concepts["label"])
    profiles = build_profiles(
        language=stage.language,
        concepts=concepts,
        terms=stage.read("select/terms"),
        vectors=stage.read("space/vectors"),
        compositionality=stage.read("senses/compositionality"),
    )
    categories = stage.read("categories/categories"), stage.read("categories/concept_categories")
    links = build_hierarchy(
        profiles,
        heads=stage.read("links/head_links"),
        stated=found.filter(_IS_BROADER),
        given=[
            proposals.entity_type_links(concepts),
            proposals.category_links(*categories),
            proposals.vocabulary_links(stage.read("identify/vocabulary_links")),
        ],
        classes=dict(stage.read("identify/upper_classes")["name", "concept_id"].iter_rows()),
        decided=decided.filter(_IS_BROADER),
        settings=stage.settings(HierarchySettings),
    )
    typed = apply_decisions(found.filter(~_IS_BROADER), decided.filter(~_IS_BROADER))
    broader = links.filter(pl.col("reason").is_null()).select(typed.columns)
    relations = pl.concat([broader, typed]).sort(TRIPLE)
    dropped = report_dropped(links.drop_nulls("reason"), evidence, stage.read("identify/mentions"))
    stage.write("relations", relations)
    stage.write("evidence", evidence.join(relations, on=TRIPLE, how="semi").sort(pl.all()))
    stage.write("dropped_links", dropped)
    stage.suggest(
        review_list(
            doubtful=stage.read("links/doubtful"),
            dropped=dropped,
            settled=pl.concat([relations[TRIPLE], decided[TRIPLE]]),
            concepts=concepts,
            sentences=stage.read("annotate/sentences")["text"],
        )
    )

    stage.metric("broader_links", len(broader))
    stage.metric("top_concepts", len(concepts) - broader["subject_id"].n_unique())
    if n_cycles := len(dropped.filter(reason=CYCLE)):
        stage.note(f"broader links dropped to break a cycle: {n_cycles}. See `dropped_links`.")
    if broader.is_empty():
        stage.note("no broader links: no term is the head of another, or said to be its kind.")
