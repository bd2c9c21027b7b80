"""Add decisions to a workspace's curation file, and withdraw them."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from datetime import date
from pathlib import Path

import polars as pl
from filelock import FileLock

from kbbuild.curation.conflicts import ContradictionError
from kbbuild.curation.subjects import TermFinder, by_own_names, settled
from kbbuild.inputs.curation import checked, read_decisions
from kbbuild.inputs.ledger import released_entries
from kbbuild.inputs.listing import find_table
from kbbuild.inputs.params_file import read_params
from kbbuild.stages.disk import ParquetTables
from kbbuild.workspace.building import git
from kbbuild.workspace.curation_file import COLUMNS, edit_curation
from kbbuild.workspace.releasing import releases_of

Decision = Mapping[str, str]  # any of the curation file's columns, and a `place` for messages

_SAME = ["subject", "action", "value", "language"]


@dataclass(frozen=True)
class Recorded:
    added: pl.DataFrame  # with `known`: whether the last build has the subject as a term
    replaced: pl.DataFrame


def add_decisions(
    root: Path,
    decisions: Sequence[Decision],
    *,
    replace: bool = False,
    finder: TermFinder | None = None,
) -> Recorded:
    """Append the decisions that are not there yet, all or none.

    One that contradicts an earlier decision is an error or, with `replace`, takes its place.
    """
    finder = finder or term_finder(root)
    with _lock(root):
        path = find_table(root / "data", "curation")
        old = read_decisions(path)
        new = by_own_names(_table(decisions), old, finder).unique(
            _SAME, keep="first", maintain_order=True
        )
        new = new.join(old, on=_SAME, how="anti", maintain_order="left")
        new = new.with_row_index("line", max(old["line"], default=1) + 1)
        outdated: list[int] = []
        while True:
            standing = old.filter(~pl.col("line").is_in(outdated))
            try:
                subjects = settled(pl.concat([standing, new]), finder, {})["subject"][
                    len(standing) :
                ]
                break
            except ContradictionError as error:
                if (
                    not replace
                    or error.lines[0] not in old["line"]
                    or error.lines[1] in old["line"]
                ):
                    raise
                outdated.append(error.lines[0])
        if len(new):
            edit_curation(path or root / "data" / "curation.csv", add=new, remove=outdated)
    known = pl.Series("known", [finder.find(name) is not None for name in subjects], pl.Boolean)
    return Recorded(new.with_columns(known), old.filter(pl.col("line").is_in(outdated)))


def withdraw_decisions(root: Path, decisions: Sequence[Decision]) -> pl.DataFrame:
    """Take out the lines with these subjects, actions, values and languages, and give them."""
    with _lock(root):
        path = find_table(root / "data", "curation")
        found = read_decisions(path).join(_table(decisions), on=_SAME, how="semi")
        if path and len(found):
            edit_curation(path, add=found.clear(), remove=set(found["line"]))
    return found


def signature(root: Path, author: str | None = None) -> dict[str, str]:
    """Give the `author` and `date` of a decision made now; by default, git's user."""
    if author is None:
        author = git(root, "config", "user.name").stdout.decode(errors="replace")
    return {"author": author, "date": date.today().isoformat()}


def term_finder(root: Path) -> TermFinder:
    """Know the terms of the last build; before the first, names compare as text."""
    released = released_entries(releases_of(root))
    language = read_params(root / "params.yaml").language
    if not (root / "build" / "extract" / "forms.parquet").exists():
        return TermFinder.without_terms(released, language)
    tables = ParquetTables(root / "build")
    return TermFinder(tables["extract/candidates"], tables["extract/forms"], released, language)


def _table(decisions: Sequence[Decision]) -> pl.DataFrame:
    names = (*COLUMNS, "place")
    given = [{"place": "the new decision"} | dict(decision) for decision in decisions]
    rows = [[" ".join(decision.get(name, "").split()) for name in names] for decision in given]
    return checked(pl.DataFrame(rows, dict.fromkeys(names, pl.String), orient="row"))


def _lock(root: Path) -> FileLock:
    (root / "build").mkdir(exist_ok=True)
    return FileLock(root / "build" / "curation.lock")
