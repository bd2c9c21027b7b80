"""The example queries."""

from pathlib import Path
from typing import NamedTuple


class Example(NamedTuple):
    name: str
    question: str
    query: str


def example_queries() -> list[Example]:
    """Read them: inside the package in a wheel, beside it in a clone."""
    package = Path(__file__).parents[1]
    folder = package / "queries" if (package / "queries").is_dir() else package.parent / "queries"
    texts = {path.stem: path.read_text(encoding="utf-8") for path in sorted(folder.glob("*.rq"))}
    return [Example(name, text.split("\n")[0].lstrip("# "), text) for name, text in texts.items()]
