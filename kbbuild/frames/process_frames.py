"""Frames of processes: what brings each about, what it acts on and yields, where, and with what."""

import polars as pl

from kbbuild.frames.tables import ELEMENT, FrameTables

_TRIPLE = ["subject_id", "relation", "object_id"]
_FILLER = ["process_id", "role", "concept_id"]
# The role that a relation gives its other end, when its subject is a process...
_OBJECT_ROLES = {
    "causes": "result",
    "affects": "patient",
    "increases": "patient",
    "decreases": "patient",
    "takes_place_in": "location",
    "located_at": "location",
    "uses": "instrument",
}
# ...and when its object is.
_SUBJECT_ROLES = {"causes": "agent", "has_function": "instrument"}


def process_frames(
    *,
    concepts: pl.DataFrame,
    event_roles: pl.DataFrame,
    relations: pl.DataFrame,
    evidence: pl.DataFrame,
    removed: pl.DataFrame,
) -> FrameTables:
    """Build a frame for each process that has a role filled. A filler scores its sentence count.

    Roles come from `event_roles` and from the process's typed relations, less those that the
    curator `removed`. A process also takes the fillers of its direct kinds: what causes coastal
    erosion causes erosion.
    """
    processes = event_roles.select("process_id").unique()
    stated = _as_roles(relations.join(evidence, on=_TRIPLE, how="left"))
    refused = _as_roles(removed.with_columns(sentence_id=pl.lit(None, pl.UInt32)))
    own = pl.concat(
        [event_roles.select(stated.columns).join(refused, on=_FILLER, how="anti"), stated]
    )
    own = own.join(processes, on="process_id")
    kinds = relations.filter(relation="type_of").select(
        process_id="subject_id", broader="object_id"
    )
    inherited = (
        own.join(kinds, on="process_id")
        .with_columns(process_id="broader")
        .select(own.columns)
        .join(processes, on="process_id")
        .join(refused, on=_FILLER, how="anti")
        # `wave erosion` causing `cliff erosion` says nothing about erosion as a whole.
        .join(kinds, left_on=["concept_id", "process_id"], right_on=kinds.columns, how="anti")
    )
    fillers = pl.concat([own, inherited]).filter(pl.col("process_id") != pl.col("concept_id"))

    frames = (
        concepts.join(fillers, left_on="concept_id", right_on="process_id", how="semi")
        .sort("frequency", "slug", descending=[True, False])
        .select(
            "concept_id",
            "label",
            key="process-" + pl.col("slug"),
            kind=pl.lit("process"),
            cluster_id=None,
        )
        .with_row_index("frame_id")
    )
    fillers = fillers.join(
        frames.select("frame_id", process_id="concept_id"), on="process_id"
    ).unique()
    scored = fillers.group_by(ELEMENT).agg(
        score=pl.col("sentence_id").count().clip(1).cast(pl.Float64)
    )
    centres = frames.select("frame_id", pl.lit("process").alias("role"), "concept_id", score=1.0)
    links = [
        fillers.select("frame_id", subject_id=subject, object_id=other).join(
            relations.select(_TRIPLE), on=["subject_id", "object_id"]
        )
        for subject, other in (("process_id", "concept_id"), ("concept_id", "process_id"))
    ]
    return FrameTables(
        frames, pl.concat([centres, scored]), pl.concat(links), fillers.drop_nulls("sentence_id")
    )


def _as_roles(relations: pl.DataFrame) -> pl.DataFrame:
    """Read relations as process_id, role, concept_id and sentence_id."""
    readings = (
        relations.select(
            pl.col(process).alias("process_id"),
            pl.col("relation")
            .replace_strict(roles, default=None, return_dtype=pl.String)
            .alias("role"),
            pl.col(filler).alias("concept_id"),
            "sentence_id",
        )
        for process, filler, roles in (
            ("subject_id", "object_id", _OBJECT_ROLES),
            ("object_id", "subject_id", _SUBJECT_ROLES),
        )
    )
    return pl.concat(readings).drop_nulls("role")
