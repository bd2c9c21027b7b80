"""The one reader of the tables that users write, as text files or in a spreadsheet."""

import re
import unicodedata
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from itertools import islice
from pathlib import Path

import polars as pl

from kbbuild.errors import BuildError
from kbbuild.files import read_bytes, read_text, shown
from kbbuild.inputs.cells import HEADER_WITHIN, Row, column_name, text_rows, workbook_sheets

_GUARDED = re.compile(r"^'(?='*[=+\-@])")  # the apostrophe that export.sheets adds


@dataclass(frozen=True)
class Sheet:
    """A table as saved: its separator (None in a workbook), header and the rows below."""

    separator: str | None
    header: list[str]
    rows: list[Row]
    header_line: int = 0


def read_table(
    path: Path, required: Sequence[str], optional: Sequence[str] = (), *, headerless: bool = False
) -> pl.DataFrame:
    """Read named columns as text, with each row's `line` and its `place` for messages.

    The separator, the header's case, stray spaces, empty rows and a title above the header make
    no difference. An empty or absent cell is "". With `headerless`, a file in which no header is
    found has the required columns first.
    """
    sheet = read_sheet(path, required, headerless=headerless)
    columns = {}
    for name in (*required, *optional):
        at = sheet.header.index(name) if name in sheet.header else None
        columns[name] = [
            cells[at] if at is not None and at < len(cells) else "" for _, cells in sheet.rows
        ]
    lines = [line for line, _ in sheet.rows]
    return pl.DataFrame(
        {"line": lines, **columns}, schema=empty_table([*columns]).drop("place").schema
    ).with_columns(place=pl.lit(f"{shown(path)}, line ") + pl.col("line").cast(pl.String))


def empty_table(columns: Sequence[str]) -> pl.DataFrame:
    """Give what `read_table` gives for a table with no rows."""
    return pl.DataFrame(schema={"line": pl.UInt32} | dict.fromkeys([*columns, "place"], pl.String))


def numbers(table: pl.DataFrame, column: str) -> pl.Series:
    """Read a column as numbers, with a decimal point or comma. An empty cell is null."""
    text = table[column].str.replace(",", ".").str.replace("−", "-")
    values = text.cast(pl.Float64, strict=False)
    faulty = table.filter(~values.is_finite().fill_null(False) & (text != ""))
    if len(faulty):
        raise BuildError(
            f"{faulty['place'][0]}: {column} `{faulty[column][0]}` is not a number. "
            "Write it in digits, such as -12.5."
        )
    return values


def read_sheet(path: Path, required: Sequence[str], *, headerless: bool = False) -> Sheet:
    """Find the header that has the required columns, and give all the columns below it."""
    place = shown(path)
    readings: list[tuple[str | None, Iterator[Row]]]
    if path.suffix.lower() == ".xlsx":
        text, readings = "", [(None, rows) for rows in _workbook_rows(path)]
    else:
        text = read_text(path)
        readings = [(separator, _text_rows(text, separator, place)) for separator in ",;\t|"]
    best: tuple[str | None, list[str], Iterator[Row], int] | None = None
    tops: list[list[Row]] = []
    for separator, rows in readings:
        tops.append([])
        for row in islice(rows, HEADER_WITHIN):
            tops[-1].append(row)
            header = [column_name(cell) for cell in row[1]]
            if set(required) <= set(header):
                if best is None or len(header) > len(best[1]):
                    best = separator, header, rows, row[0]
                break
    if best is not None:
        separator, header, rows, first = best
        if twice := [name for name in required if header.count(name) > 1]:
            raise BuildError(f"{place}: has two columns named `{twice[0]}`. Keep one of them.")
        if len(header) == 1 and separator:
            # With one column, a comma is part of the value: `1,2-dichloroethane`.
            rows = (row for row in _text_rows(text, "\t", place) if row[0] > first)
        return Sheet(separator, header, [_fitted(row, len(header), place) for row in rows], first)
    if not any(tops):
        return Sheet(",", list(required), [])
    if headerless:
        rows = _text_rows(text, "\t", place) if text else _workbook_rows(path)[0]
        return Sheet("\t" if text else None, list(required), list(rows))
    line, cells = next(top for top in tops if top)[0]
    raise BuildError(
        f"{place}: no header with the columns {', '.join(required)}; line {line} reads "
        f"`{','.join(cells)[:80]}`. Start the table with the line `{','.join(required)}`."
    )


def _fitted(row: Row, width: int, place: str) -> Row:
    line, cells = row
    if any(cells[width:]):
        raise BuildError(
            f"{place}, line {line}: has {len(cells)} cells, and the header has {width}. "
            "Put double quotes around a value that contains the separator."
        )
    return row


def _text_rows(text: str, separator: str, place: str) -> Iterator[Row]:
    return _tidied(text_rows(text, separator, place))


def _workbook_rows(path: Path) -> list[Iterator[Row]]:
    return [_tidied(rows) for rows in workbook_sheets(read_bytes(path), shown(path)).values()]


def _tidied(rows: Iterable[Row]) -> Iterator[Row]:
    return ((line, [_tidy(cell) for cell in cells]) for line, cells in rows)


def _tidy(cell: str) -> str:
    return _GUARDED.sub("", unicodedata.normalize("NFC", " ".join(cell.split())))
