"""Add decisions to a workspace's curation file, and withdraw them."""

from collections.abc import Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass
from datetime import date
from functools import partial
from pathlib import Path

import polars as pl
from filelock import FileLock

from kbbuild.curation.conflicts import ContradictionError, concepts_named
from kbbuild.curation.subjects import TermFinder, by_own_names, settled
from kbbuild.inputs.curation import checked, read_decisions
from kbbuild.inputs.ledger import released_entries
from kbbuild.inputs.listing import find_table
from kbbuild.inputs.params_file import read_params
from kbbuild.stages.disk import ParquetTables
from kbbuild.workspace.building import git
from kbbuild.workspace.curation_file import (
    COLUMNS,
    ChangedMeanwhileError,
    content_of,
    edit_curation,
)
from kbbuild.workspace.releasing import releases_of

Decision = Mapping[str, str]  # any of the curation file's columns, and a `place` for messages

_SAME = ["subject", "action", "value", "language"]
_RETRIES = 5


@dataclass(frozen=True)
class Recorded:
    added: pl.DataFrame  # with `unknown`: the subject or value that the last build lacks, or null
    replaced: pl.DataFrame  # the lines that were taken out


def add_decisions(
    root: Path,
    decisions: Sequence[Decision],
    *,
    replace: bool = False,
    withdraw: Sequence[Decision] = (),
    finder: TermFinder | None = None,
) -> Recorded:
    """Append the decisions that are not there yet, and take out those to `withdraw`, all or none.

    One that contradicts an earlier decision is an error or, with `replace`, takes its place.
    """
    tables = _table(decisions), _table(withdraw)
    record = partial(_record, root, *tables, finder or term_finder(root), replace)
    with _lock(root):
        for _ in range(_RETRIES):
            with suppress(ChangedMeanwhileError):
                return record()
        return record()


def withdraw_decisions(root: Path, decisions: Sequence[Decision]) -> pl.DataFrame:
    """Take out the lines with these subjects, actions, values and languages, and give them."""
    return add_decisions(root, [], withdraw=decisions).replaced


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


def _record(
    root: Path, new: pl.DataFrame, withdrawn: pl.DataFrame, finder: TermFinder, replace: bool
) -> Recorded:
    found = find_table(root / "data", "curation")
    path = found or root / "data" / "curation.csv"
    seen = content_of(path)
    old = read_decisions(path if seen else None)
    withdrawn = pl.concat([withdrawn, by_own_names(withdrawn, old, finder)])
    outdated = old.join(withdrawn, on=_SAME, how="semi")["line"].to_list()
    standing = old.filter(~pl.col("line").is_in(outdated))
    new = by_own_names(new, standing, finder).unique(_SAME, keep="first", maintain_order=True)
    new = new.join(standing, on=_SAME, how="anti", maintain_order="left")
    new = new.with_row_index("line", max(old["line"], default=1) + 1)
    named = new
    while len(new):
        standing = old.filter(~pl.col("line").is_in(outdated))
        try:
            named = settled(pl.concat([standing, new]), finder, {})[len(standing) :]
            break
        except ContradictionError as error:
            if not replace or error.lines[0] not in old["line"] or error.lines[1] in old["line"]:
                raise
            outdated.append(error.lines[0])
    if len(new) or outdated:
        edit_curation(path, seen, add=new, remove=outdated)
    unknown = _unknown(named, pl.concat([old, new]).filter(action="create")["subject"], finder)
    return Recorded(new.with_columns(unknown), old.filter(pl.col("line").is_in(outdated)))


def _unknown(decisions: pl.DataFrame, created: pl.Series, finder: TermFinder) -> pl.Series:
    """Give each decision's first name that is neither a term nor a created concept, or null."""
    made = set(created.str.to_lowercase())

    def lacking(name: str) -> bool:
        return "://" not in name and name.lower() not in made and finder.find_whole(name) is None

    first = [next(filter(lacking, concepts_named(row)), None) for row in decisions.to_dicts()]
    return pl.Series("unknown", first, pl.String)


def _table(decisions: Sequence[Decision]) -> pl.DataFrame:
    names = (*COLUMNS, "place")
    given = [{"place": "the new decision"} | dict(decision) for decision in decisions]
    rows = [[" ".join(decision.get(name, "").split()) for name in names] for decision in given]
    return checked(pl.DataFrame(rows, dict.fromkeys(names, pl.String), orient="row"))


def _lock(root: Path) -> FileLock:
    (root / "build").mkdir(exist_ok=True)
    return FileLock(root / "build" / "curation.lock")
