"""Write a table as an XLSX workbook, in which text is never a formula."""

from datetime import datetime
from pathlib import Path

import polars as pl
import xlsxwriter

from kbbuild.export.sheets import guarded

_LONGEST_CELL = 32_767  # Excel's limits
_MOST_ROWS = 1_048_575


def write_workbook(path: Path, table: pl.DataFrame) -> None:
    """Write one sheet with a frozen, filterable header. The same table gives the same bytes."""
    # Guarded as in CSV, since a reviewer may well save the sheet as CSV.
    table = guarded(table.head(_MOST_ROWS)).with_columns(pl.col(pl.String).str.head(_LONGEST_CELL))
    with xlsxwriter.Workbook(path, {"in_memory": True}) as book:
        book.set_properties({"created": datetime(2000, 1, 1)})
        sheet, bold = book.add_worksheet("terms"), book.add_format({"bold": True})
        for at, column in enumerate(table):
            write = sheet.write_string
            if column.dtype != pl.String:
                write = sheet.write_boolean if column.dtype == pl.Boolean else sheet.write_number
            sheet.set_column(at, at, 32 if column.dtype == pl.String else 12)
            sheet.write_string(0, at, column.name, bold)
            for row, value in enumerate(column.to_list(), 1):
                if value is not None:
                    write(row, at, value)
        sheet.freeze_panes(1, 1)
        sheet.autofilter(0, 0, len(table), table.width - 1)
