"""Read the curator's decisions."""

from pathlib import Path

import polars as pl

from kbbuild.inputs.tables import empty_table, read_table

REQUIRED = ("subject", "action")
OPTIONAL = ("value", "note", "language", "author", "date")


def read_decisions(path: Path | None) -> pl.DataFrame:
    """Read `data/curation.csv`, with actions in their standard spelling."""
    table = read_table(path, REQUIRED, OPTIONAL) if path else empty_table(REQUIRED + OPTIONAL)
    return table.with_columns(pl.col("action").str.to_lowercase().str.replace_all(r"[\s-]+", "_"))
