"""Read the curator's decisions."""

from pathlib import Path

import polars as pl

from kbbuild.curation.actions import check_row, standard_action
from kbbuild.errors import BuildError, require_format
from kbbuild.inputs.tables import empty_table, read_table

FORMAT_VERSION = 1

REQUIRED = ("subject", "action")
OPTIONAL = ("value", "note", "language", "author", "date")


def read_decisions(path: Path | None) -> pl.DataFrame:
    """Read and check `data/curation.csv`, with actions and languages in standard spelling.

    A row `kbbuild,format,N` states the format's version, which is 1 without it.
    """
    table = read_table(path, REQUIRED, OPTIONAL) if path else empty_table(REQUIRED + OPTIONAL)
    states_format = pl.col("action").str.to_lowercase() == "format"
    for place, value in table.filter(states_format).select("place", "value").iter_rows():
        if not value.isdecimal():
            raise BuildError(f"{place}: `{value}` is not a format version. Remove this line.")
        require_format(place, int(value), FORMAT_VERSION)
    return checked(table.filter(~states_format))


def checked(table: pl.DataFrame) -> pl.DataFrame:
    """Check each decision by itself, and standardise its action and language."""
    actions = [standard_action(*row) for row in table.select("action", "place").iter_rows()]
    table = table.with_columns(
        pl.Series("action", actions, pl.String),
        pl.col("language").str.to_lowercase().str.replace_all("_", "-"),
    )
    for row in table.select("place", "subject", "action", "value", "language").to_dicts():
        check_row(**row)
    return table
