"""Rank the terms of some files, with no workspace."""

from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import Any

import polars as pl

from kbbuild.export.term_sheet import term_sheet
from kbbuild.stages.memory import run_in_memory


def term_list(paths: Sequence[Path], params: Mapping[str, Any]) -> pl.DataFrame:
    """Give label, forms, frequency, score and selected for all candidates, best first."""
    # The list does not show which terms name entities, so that stage is skipped.
    no_entities = pl.DataFrame(schema=dict.fromkeys(["entity_id", "start", "end"], pl.UInt32))
    tables = run_in_memory(
        "select", corpus=paths, params=params, tables={"names/entity_mentions": no_entities}
    )
    return term_sheet(tables["select/terms"], tables["select/term_forms"])
