"""Cut text files and workbooks into rows of cells, for tables of every kind."""

import csv
import io
import re
import unicodedata
from collections import deque
from collections.abc import Iterator
from itertools import islice
from typing import Any

from kbbuild.errors import BuildError

Row = tuple[int, list[str]]  # a line number and its cells

WORKBOOKS = (".xlsx", ".xlsm", ".xls", ".ods")
_HEADER_WITHIN = 30  # rows of title and notes that may stand above the header

csv.field_size_limit(2**31 - 1)


def column_name(cell: str) -> str:
    """Give a header's cell in the form that columns go by: `Source Title` is `source_title`."""
    return re.sub(r"[\s_-]+", "_", unicodedata.normalize("NFC", cell).strip().lower())


def split_top(rows: Iterator[Row]) -> tuple[list[Row], Iterator[Row]]:
    """Take off the rows among which the header must be."""
    return list(islice(rows, _HEADER_WITHIN)), rows


def text_readings(text: str, place: str) -> list[tuple[str, list[Row], Iterator[Row]]]:
    """Give each possible separator, with the first rows as it cuts them and then the rest.

    Under the wrong separator a quote may only seem open, so that error waits among the rest.
    """
    readings = []
    for separator in ",;\t|":
        top: list[Row] = []
        rest = text_rows(text, separator, place)
        try:
            top.extend(islice(rest, _HEADER_WITHIN))
        except BuildError:
            rest = islice(text_rows(text, separator, place), len(top), None)
        readings.append((separator, top, rest))
    return readings


def text_rows(text: str, separator: str, place: str) -> Iterator[Row]:
    """Give the rows that are not blank."""
    is_bare = separator == "\t" and not _is_quoted(text)
    # The closing line shows up inside a cell if a quote is never closed.
    reader = csv.reader(
        _lines(text + "\n\0"),
        delimiter=separator,
        skipinitialspace=True,
        quoting=csv.QUOTE_NONE if is_bare else csv.QUOTE_MINIMAL,
    )
    line = 1
    for cells in reader:
        if cells == ["\0"]:
            return
        if cells and cells[-1].endswith("\n\0"):
            raise BuildError(
                f"{place}, line {line}: a double quote opens here and never closes. "
                "Close it or remove it."
            )
        if any(map(str.strip, cells)):
            yield line, cells
        line = reader.line_num + 1


def _lines(text: str) -> Iterator[str]:
    return (found[0] for found in re.finditer(r"[^\n]*\n|[^\n]+", text))


def _is_quoted(text: str) -> bool:
    """Say whether quotes enclose cells. Many programs write tab-separated cells as they are."""
    try:
        deque(csv.reader(_lines(text), delimiter="\t", strict=True), maxlen=0)
    except csv.Error:
        return False
    return True


def workbook_sheets(data: bytes, place: str) -> dict[str, list[Row]]:
    """Give each sheet's rows that are not blank, with whole numbers as they were typed."""
    from python_calamine import CalamineError, CalamineWorkbook

    try:
        book = CalamineWorkbook.from_filelike(io.BytesIO(data))
        sheets = {
            name: book.get_sheet_by_name(name, load_merged_cells=False).to_python(
                skip_empty_area=False
            )
            for name in book.sheet_names
        }
    except CalamineError as error:
        raise BuildError(
            f"{place}: not a readable workbook ({error}). Save it again as XLSX or CSV."
        ) from None
    return {name: _filled(sheet) for name, sheet in sheets.items()}


def _filled(sheet: list[list[Any]]) -> list[Row]:
    rows = ([_cell_text(cell) for cell in cells] for cells in sheet)
    return [row for row in enumerate(rows, 1) if any(map(str.strip, row[1]))]


def _cell_text(cell: object) -> str:
    return str(int(cell) if isinstance(cell, float) and cell.is_integer() else cell)
