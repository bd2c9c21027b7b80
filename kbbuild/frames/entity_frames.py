"""Frames of named entities and of their clusters, after Rojas-Garcia and Faber (2019)."""

from hashlib import sha256

import numpy as np
import polars as pl

from kbbuild.frames.contexts import characteristic_terms, context_mentions
from kbbuild.frames.settings import FrameSettings
from kbbuild.frames.tables import ELEMENT, FrameTables, best

_TRIPLE = ["subject_id", "relation", "object_id"]
_NAMES_IN_LABEL = 3
_SENTENCES_PER_ELEMENT = 3


def entity_frames(
    *,
    concepts: pl.DataFrame,
    mentions: pl.DataFrame,
    sentence_document: np.ndarray,
    relations: pl.DataFrame,
    evidence: pl.DataFrame,
    clusters: pl.DataFrame,
    cluster_terms: pl.DataFrame,
    settings: FrameSettings,
) -> FrameTables:
    """Build a frame for each cluster and each frequent entity.

    A frame has its entities, its characteristic terms, and the relations that its own contexts
    state. What holds in one bay need not hold in another, so a relation found elsewhere stays out.
    """
    frames = _frames(concepts, clusters, settings.min_entity_frequency)
    members = frames.select("frame_id", concept_id="members").explode("concept_id").drop_nulls()
    near = context_mentions(members, mentions, sentence_document, window=settings.window)
    scores = characteristic_terms(near, mentions, sentence_document).join(
        concepts.filter(kind="term", is_name=False), on="concept_id", how="semi"
    )
    shared = frames.select("frame_id", "cluster_id").join(cluster_terms, on="cluster_id")
    terms = _choose_terms(scores, shared, near, members, settings.max_terms)

    core = pl.concat([members, terms.select(members.columns)])
    stated = _stated_links(core, members, near, relations, evidence, settings.max_terms)
    ends = stated.unpivot(
        ["subject_id", "object_id"], index=["frame_id", "sentence_id"], value_name="concept_id"
    )
    linked = (
        ends.select(members.columns)
        .unique()
        .join(core, on=members.columns, how="anti")
        .join(scores, on=members.columns, how="left")
        .with_columns(pl.col("score").fill_null(0.0))
    )
    elements = pl.concat(
        [
            members.with_columns(score=1.0, role=pl.lit("entity")),
            pl.concat([terms, linked]).with_columns(role=pl.lit("term")),
        ]
    )
    links = pl.concat([stated.select("frame_id", *_TRIPLE), _standing_links(elements, relations)])
    return FrameTables(frames, elements, links, _sentences(elements, ends, near, members))


def _frames(concepts: pl.DataFrame, clusters: pl.DataFrame, min_frequency: int) -> pl.DataFrame:
    """List the frames, clusters first, each with the concepts of its `members`."""
    entities = concepts.filter(kind="entity").sort("frequency", "slug", descending=[True, False])
    names = pl.col("label").head(_NAMES_IN_LABEL).str.join(", ")
    grouped = (
        entities.join(
            clusters.select("cluster_id", "entity_id"), on="entity_id", maintain_order="left"
        )
        .group_by("cluster_id")
        .agg(
            label=pl.when(pl.len() > _NAMES_IN_LABEL)
            .then(pl.format("{} +{}", names, pl.len().cast(pl.Int64) - _NAMES_IN_LABEL))
            .otherwise(names),
            members="concept_id",
            slugs=pl.col("slug").sort().str.join(" "),
        )
        .sort("cluster_id")
    )
    # A cluster is its members: with other members it is another frame.
    keys = [f"cluster-{sha256(slugs.encode()).hexdigest()[:12]}" for slugs in grouped["slugs"]]
    grouped = grouped.drop("slugs").with_columns(
        key=pl.Series(keys, dtype=pl.String), kind=pl.lit("cluster")
    )
    single = entities.filter(pl.col("frequency") >= min_frequency).select(
        "concept_id",
        "label",
        "kind",
        key="entity-" + pl.col("slug"),
        members=pl.concat_list("concept_id"),
    )
    return pl.concat([grouped, single], how="diagonal").with_row_index("frame_id")


def _choose_terms(
    scores: pl.DataFrame,
    shared: pl.DataFrame,
    near: pl.DataFrame,
    members: pl.DataFrame,
    max_terms: int,
) -> pl.DataFrame:
    """Take a cluster's shared terms first, then the terms most drawn to the frame's contexts."""
    pair = members.columns
    shared = shared.select(pair).join(near, on=pair, how="semi").join(members, on=pair, how="anti")
    return (
        scores.join(shared.with_columns(shared=True), on=pair, how="full", coalesce=True)
        .with_columns(pl.col("score").fill_null(0.0), pl.col("shared").fill_null(False))
        .sort("shared", "score", "concept_id", descending=[True, True, False])
        .filter(pl.int_range(pl.len()).over("frame_id") < max_terms)
        .select(*pair, "score")
    )


def _stated_links(
    core: pl.DataFrame,
    members: pl.DataFrame,
    near: pl.DataFrame,
    relations: pl.DataFrame,
    evidence: pl.DataFrame,
    max_links: int,
) -> pl.DataFrame:
    """Give the relations stated in a frame's contexts that touch its entities or terms.

    Each comes with its sentences. Links within the core and links to an entity go first; the
    others bring in the concept at their far end.
    """
    stated = near.select("frame_id", "sentence_id").unique().join(evidence, on="sentence_id")
    weights = pl.concat([core, members]).group_by(core.columns).agg(weight=pl.len())
    ranked = stated.select("frame_id", *_TRIPLE).unique().join(relations, on=_TRIPLE)
    for end in ("subject_id", "object_id"):
        weight = weights.rename({"concept_id": end, "weight": f"{end}_weight"})
        ranked = ranked.join(weight, on=["frame_id", end], how="left")
    touch = pl.sum_horizontal("subject_id_weight", "object_id_weight")
    ranked = ranked.filter(touch > 0).with_columns(score=touch + pl.col("confidence"))
    kept = best(ranked, max_links, "frame_id", then=_TRIPLE)
    return stated.join(kept, on=["frame_id", *_TRIPLE], how="semi")


def _standing_links(elements: pl.DataFrame, relations: pl.DataFrame) -> pl.DataFrame:
    """Give the links among a frame's elements that hold anywhere: broader and curated ones."""
    standing = relations.filter((pl.col("relation") == "type_of") | pl.col("curated"))
    return (
        elements.select("frame_id", subject_id="concept_id")
        .join(standing, on="subject_id")
        .join(elements.select("frame_id", object_id="concept_id"), on=["frame_id", "object_id"])
        .select("frame_id", *_TRIPLE)
    )


def _sentences(
    elements: pl.DataFrame, ends: pl.DataFrame, near: pl.DataFrame, members: pl.DataFrame
) -> pl.DataFrame:
    """Choose each element's sentences: those that link it, then those that name the entity too."""
    columns = ["frame_id", "concept_id", "sentence_id"]
    naming = near.join(members, on=members.columns).select("frame_id", "sentence_id").unique()
    nearby = near.select(columns).join(naming.with_columns(score=1), on=naming.columns, how="left")
    ranked = (
        pl.concat([ends.select(*columns, score=2), nearby.fill_null(0)])
        .join(elements.select(ELEMENT), on=members.columns)
        .group_by(*ELEMENT, "sentence_id")
        .agg(pl.col("score").max())
    )
    return best(ranked, _SENTENCES_PER_ELEMENT, *ELEMENT, then=["sentence_id"])
