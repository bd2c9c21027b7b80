"""Read a gold list of terms."""

from pathlib import Path

from kbbuild.errors import BuildError
from kbbuild.files import shown
from kbbuild.inputs.tables import read_table


def read_gold(path: Path) -> list[str]:
    """Read the column `term`, or with no such header, the first column."""
    terms = [term for term in read_table(path, ["term"], headerless=True)["term"] if term]
    if not terms:
        raise BuildError(f"{shown(path)}: lists no terms. Write one term on each line.")
    return terms
