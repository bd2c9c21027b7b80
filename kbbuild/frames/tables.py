"""The four tables that hold frames."""

from collections.abc import Sequence
from dataclasses import dataclass, fields

import polars as pl

_ID = pl.UInt32
_SCHEMAS: dict[str, dict[str, type[pl.DataType]]] = {
    "frames": {
        "frame_id": _ID,
        "key": pl.String,
        "kind": pl.String,
        "label": pl.String,
        "concept_id": _ID,
        "cluster_id": _ID,
    },
    "frame_elements": {"frame_id": _ID, "role": pl.String, "concept_id": _ID, "score": pl.Float64},
    "frame_links": {"frame_id": _ID, "subject_id": _ID, "relation": pl.String, "object_id": _ID},
    "frame_evidence": {"frame_id": _ID, "role": pl.String, "concept_id": _ID, "sentence_id": _ID},
}
ELEMENT = ["frame_id", "role", "concept_id"]


@dataclass(frozen=True)
class FrameTables:
    """Frames numbered from 0, with their elements, links and sentences."""

    frames: pl.DataFrame
    frame_elements: pl.DataFrame
    frame_links: pl.DataFrame
    frame_evidence: pl.DataFrame


def combine(parts: Sequence[FrameTables]) -> dict[str, pl.DataFrame]:
    """Number several sets of frames in a row, and give the tables by name, in a total order."""
    pieces: dict[str, list[pl.DataFrame]] = {field.name: [] for field in fields(FrameTables)}
    offset = 0
    for part in parts:
        for name, schema in _SCHEMAS.items():
            table = getattr(part, name).select(list(schema)).cast(schema)
            pieces[name].append(table.with_columns(pl.col("frame_id") + offset))
        offset += len(part.frames)
    return {name: pl.concat(tables).unique().sort(pl.all()) for name, tables in pieces.items()}


def best(
    table: pl.DataFrame, n_rows: int, *within: str, then: Sequence[str] = ("concept_id",)
) -> pl.DataFrame:
    """Keep the rows of each group that have the highest `score`."""
    ranked = table.sort("score", *then, descending=[True] + [False] * len(then))
    return ranked.filter(pl.int_range(pl.len()).over(within) < n_rows)
