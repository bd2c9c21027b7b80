"""Tables for spreadsheets, in which no cell can run as a formula."""

import polars as pl


def guarded(table: pl.DataFrame) -> pl.DataFrame:
    """Put an apostrophe before text that a spreadsheet would evaluate.

    The reader of users' tables takes it off again.
    """
    return table.with_columns(pl.col(pl.String).str.replace(r"^(\s*'*[=+\-@])", "'${1}"))


def csv_text(table: pl.DataFrame) -> str:
    """Write a table as CSV with a header."""
    return guarded(table).write_csv()
