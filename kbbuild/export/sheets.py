"""Tables for spreadsheets, in which no cell can run as a formula.

Text that a spreadsheet would evaluate gets an apostrophe before it, which the reader of users'
tables takes off again.
"""

import csv
import io
import re
from collections.abc import Iterable, Sequence
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    import polars as pl

_FORMULA = r"^(\s*'*[=+\-@])"


def guarded(table: "pl.DataFrame") -> "pl.DataFrame":
    """Guard every column of text."""
    import polars as pl

    return table.with_columns(pl.col(pl.String).str.replace(_FORMULA, "'${1}"))


def csv_text(table: "pl.DataFrame") -> str:
    """Write a table as CSV with a header."""
    return guarded(table).write_csv()


def rows_csv_text(
    header: Sequence[str] | None, rows: Iterable[Sequence[object]], separator: str = ","
) -> str:
    """Write rows as CSV, where a column may mix text and numbers."""
    text = io.StringIO()
    writer = csv.writer(text, delimiter=separator, lineterminator="\n")
    writer.writerows([header] if header else [])
    writer.writerows([_cell(value) for value in row] for row in rows)
    return text.getvalue()


def _cell(value: object) -> object:
    if isinstance(value, bool):
        return str(value).lower()
    return re.sub(_FORMULA, r"'\1", value) if isinstance(value, str) else value
