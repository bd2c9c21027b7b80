"""The one reader of the tables that users write, as text files or in a spreadsheet."""

import re
import unicodedata
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from itertools import chain
from pathlib import Path
from typing import NamedTuple

import polars as pl

from kbbuild.errors import BuildError
from kbbuild.files import read_bytes, read_text, shown
from kbbuild.inputs.cells import (
    WORKBOOKS,
    Row,
    column_name,
    split_top,
    text_readings,
    text_rows,
    workbook_sheets,
)

_GUARDED = re.compile(r"^'(?='*[=+\-@])")  # the apostrophe that export.sheets adds
_INVISIBLE = re.compile(r"\x1b\[[\d;]*m|[\x00-\x08\x0e-\x1b\x7f\xad\u200b\u200e\u200f\u2060\ufeff]")
# What a required column may also be called, where none has its own name.
_OTHER_NAMES = {
    "term": "terms label labels terme termes término términos termen begriff begriffe",
    "category": "categories class catégorie categoría categorie kategorie",
    "name": "names",
    "sense": "senses",
    "example": "examples sentence",
}


class _Reading(NamedTuple):
    """A file's rows under one separator, or those of one sheet."""

    separator: str | None
    top: list[Row]
    rest: Iterator[Row]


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


def read_sheet(path: Path, required: Sequence[str], *, headerless: bool = False) -> Sheet:
    """Find the header that has the required columns, and give all the columns below it."""
    place = shown(path)
    text, readings = "", list[_Reading]()
    if path.suffix.lower() in WORKBOOKS:
        for rows in workbook_sheets(read_bytes(path), place).values():
            readings.append(_Reading(None, *split_top(_tidied(rows))))
    else:
        text = read_text(path)
        for separator, top, rest in text_readings(text, place):
            readings.append(_Reading(separator, list(_tidied(top)), _tidied(rest)))
    for names in ({}, _OTHER_NAMES):
        found = [(r, at) for r in readings for at in _header_rows(r, required, names, headerless)]
        if found:
            reading, at = max(found, key=lambda f: len(f[0].top[f[1]][1]) if text else 0)
            first, header = reading.top[at][0], _header(reading.top[at], required, names)
            if twice := [name for name in required if header.count(name) > 1]:
                raise BuildError(f"{place}: has two columns named `{twice[0]}`. Keep one of them.")
            below: Iterable[Row] = chain(reading.top[at + 1 :], reading.rest)
            if len(header) == 1 and text:
                # With one column, a comma is part of the value: `1,2-dichloroethane`.
                below = (row for row in _tidied(text_rows(text, "\t", place)) if row[0] > first)
            fitted = [_fitted(row, len(header), place) for row in below]
            return Sheet(reading.separator, header, fitted, first)
    if not (readings := [reading for reading in readings if reading.top]):
        return Sheet(",", list(required), [])
    if headerless and not any(map(_has_columns, readings)):
        reading = next((r for r in readings if r.separator == "\t"), readings[0])
        return Sheet(reading.separator, list(required), [*reading.top, *reading.rest])
    line, cells = readings[0].top[0]
    raise BuildError(
        f"{place}: no header with the columns {', '.join(required)}; line {line} reads "
        f"`{','.join(cells)[:80]}`. Start the table with the line `{','.join(required)}`."
    )


def _header(row: Row, required: Sequence[str], names: Mapping[str, str]) -> list[str]:
    meant = {other: name for name in required for other in names.get(name, "").split()}
    header = [column_name(cell) for cell in row[1]]
    return [name if meant.get(name) in header else meant.get(name, name) for name in header]


def _header_rows(
    reading: _Reading, required: Sequence[str], names: Mapping[str, str], headerless: bool
) -> list[int]:
    """Give the first row that has the required columns, if any."""
    for at, row in enumerate(reading.top):
        # Far down a plain list, the word `term` is just another term.
        is_listed = headerless and at > 2 and len(row[1]) == 1 and row[0] == at + 1
        if set(required) <= set(_header(row, required, names)) and not is_listed:
            return [] if names and headerless and at else [at]
    return []


def _has_columns(reading: _Reading) -> bool:
    """Say whether every line has several cells, so that only a header could say which is meant."""
    widths = {len(cells) for _, cells in reading.top}
    return reading.separator in (",", ";") and len(reading.top) > 2 and min(widths) > 1


def _fitted(row: Row, width: int, place: str) -> Row:
    line, cells = row
    if any(cells[width:]):
        raise BuildError(
            f"{place}, line {line}: has {len(cells)} cells, and the header has {width}. "
            "Put double quotes around a value that contains the separator."
        )
    return row


def _tidied(rows: Iterable[Row]) -> Iterator[Row]:
    return ((line, [_tidy(cell) for cell in cells]) for line, cells in rows)


def _tidy(cell: str) -> str:
    cell = " ".join(_INVISIBLE.sub("", cell).split())
    return _GUARDED.sub("", unicodedata.normalize("NFC", cell))
