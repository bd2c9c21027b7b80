"""Read and write a concordance: tab-separated lines, with no quoting."""

import unicodedata
from dataclasses import dataclass
from pathlib import Path

import polars as pl

from kbbuild.errors import BuildError
from kbbuild.files import read_text, shown

COLUMNS = ("id", "left", "target", "right", "sense")
MOST_LINES = 250_000
MOST_SENSES = 100


@dataclass(frozen=True)
class Concordance:
    """The cells as they were written, with the columns in the file's own order."""

    header: list[str]
    rows: list[list[str]]

    def lines(self) -> pl.DataFrame:
        """Give the five columns, without stray spaces."""
        names = _names(self.header)
        columns = {
            name: [unicodedata.normalize("NFC", row[at].strip()) for row in self.rows]
            for name, at in ((name, names.index(name)) for name in COLUMNS)
        }
        return pl.DataFrame(columns, dict.fromkeys(COLUMNS, pl.String))

    def text(self, senses: pl.Series) -> str:
        """Give the file again, with these senses."""
        at = _names(self.header).index("sense")
        rows = ([*r[:at], sense, *r[at + 1 :]] for r, sense in zip(self.rows, senses, strict=True))
        return "".join("\t".join(cells) + "\n" for cells in (self.header, *rows))


def read_concordance(path: Path) -> Concordance:
    """Read a file with a header. Blank lines are skipped, and more columns are kept."""
    place = shown(path)
    numbered = [
        (number, line.split("\t"))
        for number, line in enumerate(read_text(path).split("\n"), 1)
        if line.strip()
    ]
    wanted = f"Start the file with the columns {', '.join(COLUMNS)}, separated by tabs."
    if not numbered:
        raise BuildError(f"{place}: is empty. {wanted}")
    if len(numbered) > MOST_LINES + 1:
        raise BuildError(f"{place}: has more than {MOST_LINES:,} lines. Divide it.")
    (number, header), *rows = numbered
    names = _names(header)
    if missing := [name for name in COLUMNS if name not in names]:
        raise BuildError(f"{place}, line {number}: has no column {', '.join(missing)}. {wanted}")
    if twice := [name for name in COLUMNS if names.count(name) > 1]:
        raise BuildError(f"{place}, line {number}: has two columns named {twice[0]}. Keep one.")
    for number, cells in rows:
        # Editors drop the tab before an empty last cell.
        if len(cells) == len(header) - 1 and names[-1] == "sense":
            cells.append("")
        if len(cells) < len(header) or "".join(cells[len(header) :]).strip():
            raise BuildError(
                f"{place}, line {number}: has {len(cells)} columns, and the header has "
                f"{len(header)}. Separate them with tabs, and keep tabs out of the text."
            )
        del cells[len(header) :]
        if not any(c.isprintable() and c != " " for c in cells[names.index("target")]):
            raise BuildError(f"{place}, line {number}: has no target. Put the word there.")
    if len({cells[names.index("sense")].strip() for _, cells in rows} - {""}) > MOST_SENSES:
        raise BuildError(
            f"{place}: has more than {MOST_SENSES} different senses. Check that the columns are in "
            "the header's order, and that the lines are of one word."
        )
    return Concordance(header, [cells for _, cells in rows])


def _names(header: list[str]) -> list[str]:
    return [cell.strip().lower() for cell in header]
