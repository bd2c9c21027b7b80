"""Read the curator's decisions."""

from pathlib import Path

import polars as pl

from kbbuild.curation.actions import INVERSES, check_row, standard_action
from kbbuild.errors import BuildError, require_format
from kbbuild.inputs.tables import empty_table, read_table

FORMAT_VERSION = 1

REQUIRED = ("subject", "action")
OPTIONAL = ("value", "note", "language", "author", "date")

_BRACKETED_IRI = r"^<(\w+:\S+)>$"
_ON_OWN_FORM = ("prefer", "admit", "deprecate", "hide")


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
    """Check each decision by itself, and standardise it.

    `groin,deprecate`, with no value, is about the form that is its subject.
    """
    actions = [standard_action(*row) for row in table.select("action", "place").iter_rows()]
    table = table.with_columns(
        pl.Series("action", actions, pl.String),
        pl.col("language").str.to_lowercase().str.replace_all("_", "-"),
        pl.col("subject", "value").str.replace(_BRACKETED_IRI, "${1}"),
    )
    subject, action, value = pl.col("subject"), pl.col("action"), pl.col("value")
    inverse = action.is_in(list(INVERSES)) & (value != "") & (subject != "")
    own_form = action.is_in(_ON_OWN_FORM) & (value == "") & ~subject.str.contains(r"^\w+:\S+$")
    table = table.with_columns(
        subject=pl.when(inverse).then(value).otherwise(subject),
        value=pl.when(inverse | own_form).then(subject).otherwise(value),
        action=action.replace(INVERSES),
    )
    for row in table.select("place", "subject", "action", "value", "language").to_dicts():
        check_row(**row)
    return table
