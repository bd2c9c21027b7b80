"""Edit the curation file in place, keeping its layout and every line that is not concerned."""

import codecs
import os
from collections.abc import Collection
from pathlib import Path

import polars as pl

from kbbuild.errors import BuildError
from kbbuild.export.sheets import rows_csv_text
from kbbuild.files import decode, read_bytes, replacing, shown
from kbbuild.inputs.cells import WORKBOOKS
from kbbuild.inputs.curation import OPTIONAL, REQUIRED
from kbbuild.inputs.tables import read_sheet

COLUMNS = (*REQUIRED, *OPTIONAL)


class ChangedMeanwhileError(BuildError):
    """The file was saved by another program between our reading and our writing."""


def content_of(path: Path) -> bytes:
    """Give the file's bytes; none if it is absent."""
    return read_bytes(path) if path.exists() else b""


def edit_curation(path: Path, data: bytes, *, add: pl.DataFrame, remove: Collection[int]) -> None:
    """Append decisions, and take out those that start on the given lines, in one step.

    `data` is the content on which the caller decided this, and which the file must still have.
    """
    if path.suffix.lower() in WORKBOOKS:
        raise BuildError(
            f"{shown(path)}: kbbuild does not write into your workbook. Make the change there "
            "yourself, or save the sheet as curation.csv in its place."
        )
    if not (text := decode(data) if data else "").strip():
        _save(path, data, rows_csv_text(COLUMNS, add.select(COLUMNS).rows()))
        return
    sheet = read_sheet(path, REQUIRED)
    separator, lines = sheet.separator or ",", text.removesuffix("\n").split("\n")
    wanted = [name for name in COLUMNS if name not in sheet.header and (add[name] != "").any()]
    lines[sheet.header_line - 1] += "".join(separator + name for name in wanted)
    starts = [line for line, _ in sheet.rows]
    for start, end in reversed([*zip(starts, [*starts[1:], len(lines) + 1], strict=False)]):
        if start in remove:
            del lines[start - 1 : end - 1]
    header = (*sheet.header, *wanted)
    rows = [[row.get(name) for name in header] for row in add.select(COLUMNS).to_dicts()]
    text = "\n".join(lines) + "\n" + rows_csv_text(None, rows, separator)
    # A spreadsheet that did not save plain UTF-8 needs the mark in order to read UTF-8.
    plain = not data.startswith(codecs.BOM_UTF8) and data.decode(errors="ignore").encode() == data
    _save(
        path, data, "\ufeff" * (not plain) + text.replace("\n", "\r\n" if b"\r" in data else "\n")
    )


def _save(path: Path, expected: bytes, text: str) -> None:
    """Decisions cannot be built again, so they reach the disk before the old file goes."""
    with replacing(path) as aside:
        with aside.open("wb") as file:
            file.write(text.encode())
            file.flush()
            os.fsync(file.fileno())
        if content_of(path) != expected:
            raise ChangedMeanwhileError(
                f"{shown(path)}: another program keeps changing it. Try again when it has done."
            )
