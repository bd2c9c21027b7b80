"""Read frames back from a published knowledge base."""

from collections.abc import Callable
from typing import Any

import polars as pl

from kbbuild.frames.model import CENTRAL_ROLES, Frame, assemble

Sql = Callable[[str, Any], pl.DataFrame]

_CHOSEN = "frame_id IN (SELECT unnest(?::BIGINT[]))"
_ELEMENTS = f"concept_id IN (SELECT concept_id FROM frame_elements WHERE {_CHOSEN})"


def concept_frames(sql: Sql, concept_id: int) -> list[Frame]:
    """Give the frames that are about a concept: its own, then its cluster's."""
    frames = sql(
        """FROM frames WHERE frame_id IN (
            SELECT frame_id FROM frame_elements WHERE concept_id = ? AND list_contains(?, role)
        ) ORDER BY kind = 'cluster', frame_id""",
        [concept_id, list(CENTRAL_ROLES)],
    )
    return read_frames(sql, frames)


def read_frames(sql: Sql, frames: pl.DataFrame) -> list[Frame]:
    """Complete rows of the table `frames` with their elements, links and sentences."""
    if frames.is_empty():
        return []
    chosen = [frames["frame_id"].to_list()]
    return assemble(
        frames=frames,
        elements=sql(f"FROM frame_elements WHERE {_CHOSEN}", chosen),
        links=sql(f"FROM frame_links WHERE {_CHOSEN}", chosen),
        concepts=sql(f"SELECT concept_id, label FROM concepts WHERE {_ELEMENTS}", chosen),
        categories=sql(f"FROM concept_categories WHERE {_ELEMENTS}", chosen),
        sentences=sql(
            f"FROM frame_evidence JOIN sentences USING (sentence_id) WHERE {_CHOSEN}", chosen
        ),
    )
