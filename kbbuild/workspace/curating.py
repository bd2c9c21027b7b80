"""Add decisions to a workspace's curation file."""

import codecs
from collections.abc import Mapping, Sequence
from pathlib import Path

import polars as pl
from filelock import FileLock

from kbbuild.curation.subjects import TermFinder, settled
from kbbuild.errors import BuildError
from kbbuild.export.sheets import rows_csv_text
from kbbuild.files import read_bytes, read_text, shown, write_text
from kbbuild.inputs.curation import OPTIONAL, REQUIRED, checked, read_decisions
from kbbuild.inputs.ledger import released_entries
from kbbuild.inputs.listing import find_table
from kbbuild.inputs.params_file import read_params
from kbbuild.inputs.tables import read_sheet, read_table
from kbbuild.stages.disk import ParquetTables
from kbbuild.workspace.releasing import releases_of

Decision = Mapping[str, str]  # any of the curation file's columns, and a `place` for messages

_COLUMNS = (*REQUIRED, *OPTIONAL)
_SAME = ["subject", "action", "value", "language"]
_VERDICTS = {
    "accept": "y yes 1 true x ok keep ja oui si sí".split(),
    "reject": "n no 0 false drop nee nein non".split(),
}


def add_decisions(root: Path, decisions: Sequence[Decision]) -> pl.DataFrame:
    """Append the decisions that are not there yet, all or none, and give them.

    Each gets `known`: whether the last build knows its subject. The lines already in the file,
    its separator and its order of columns stay as they are.
    """
    (root / "build").mkdir(exist_ok=True)
    with FileLock(root / "build" / "curation.lock"):
        found = find_table(root / "data", "curation")
        old = read_decisions(found)
        rows = [
            {name: " ".join(d.get(name, "").split()) for name in old.columns[1:]} for d in decisions
        ]
        new = checked(pl.DataFrame(rows, old.drop("line").schema))
        new = new.unique(_SAME, keep="first", maintain_order=True)
        new = new.join(old, on=_SAME, how="anti", maintain_order="left")
        new = new.with_row_index("line", max(old["line"], default=1) + 1)
        finder = _finder(root)
        subjects = settled(pl.concat([old, new]), finder, {})["subject"][len(old) :]
        if len(new):
            _append(found or root / "data" / "curation.csv", new)
    known = [finder.find(subject) is not None for subject in subjects]
    return new.with_columns(pl.Series("known", known, pl.Boolean))


def sheet_decisions(path: Path) -> list[Decision]:
    """Read the rows of a term sheet whose `decision` a reviewer has filled in."""
    sheet = read_table(path, ["label", "decision"], ["value", "note", "iri"])
    verdicts = {word: action for action, words in _VERDICTS.items() for word in words}
    return [
        {
            "place": row["place"],
            "subject": row["label"],
            "action": verdicts.get(row["decision"].lower(), row["decision"]),
            "value": row["value"],
            "note": row["note"],
        }
        for row in sheet.filter(pl.col("decision") != "").to_dicts()
    ]


def _finder(root: Path) -> TermFinder:
    """Know the terms of the last build; before the first, names compare as text."""
    released = released_entries(releases_of(root))
    language = read_params(root / "params.yaml").language
    if not (root / "build" / "extract" / "forms.parquet").exists():
        return TermFinder.without_terms(released, language)
    tables = ParquetTables(root / "build")
    return TermFinder(tables["extract/candidates"], tables["extract/forms"], released, language)


def _append(path: Path, new: pl.DataFrame) -> None:
    if path.suffix.lower() == ".xlsx":
        raise BuildError(
            f"{shown(path)}: kbbuild does not write into your workbook. Add the decision there "
            "yourself, or save the sheet as curation.csv in its place."
        )
    text = read_text(path) if path.exists() else ""
    if not text.strip():
        write_text(path, rows_csv_text(_COLUMNS, new.select(_COLUMNS).rows()))
        return
    sheet, data = read_sheet(path, REQUIRED), read_bytes(path)
    separator = sheet.separator or ","
    added = [name for name in _COLUMNS if name not in sheet.header and (new[name] != "").any()]
    lines = text.removesuffix("\n").split("\n")
    lines[sheet.header_line - 1] += "".join(separator + name for name in added)
    rows = [
        [row.get(name) for name in (*sheet.header, *added)]
        for row in new.select(_COLUMNS).to_dicts()
    ]
    text = "\n".join(lines) + "\n" + rows_csv_text(None, rows, separator)
    # Spreadsheets that did not save plain UTF-8 need the mark to read UTF-8.
    marked = (
        data.startswith(codecs.BOM_UTF8)
        or b"\0" in data
        or data.decode(errors="ignore").encode() != data
    )
    write_text(path, "\ufeff" * marked + text.replace("\n", "\r\n" if b"\r" in data else "\n"))
