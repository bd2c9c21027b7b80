"""Name the documents that were set aside, and stop where that would lose something."""

import contextlib
from collections.abc import Iterator
from pathlib import Path

import polars as pl

from kbbuild.corpus.readers.records import EMPTY, READ
from kbbuild.errors import BuildError
from kbbuild.files import digest

NO_TEXT = digest(b"")[:16]
_NAMED = 100  # files; the table `documents` has them all
_EXAMPLES = 3


def failures(documents: pl.DataFrame) -> pl.DataFrame:
    """Give the files that gave no text. An empty record among others is no failure."""
    status = pl.col("status")
    whole = pl.col("id").is_null() | (status == EMPTY).all().over("file", "member")
    failed = documents.filter(status != READ, whole)
    path = pl.concat_str("file", "member", separator="/", ignore_nulls=True)
    return failed.select("status", path=path).unique(maintain_order=True)


def refuse_losses(failed: pl.DataFrame, root: Path | None, *, strict: bool) -> None:
    """Stop at a file that an earlier build read; when strict, at any that cannot be read."""
    if strict and len(faulty := failed.filter(pl.col("status") != EMPTY)):
        raise BuildError(
            f"{_listed(faulty)}\n`corpus.strict` is on, so a file that cannot be read stops the "
            "build. Mend or remove it."
        )
    if root and len(failed):
        before = {path for name in _read_before(root) for path in _holders(name)}
        if len(lost := failed.filter(pl.col("path").is_in(before))):
            raise BuildError(
                f"{_listed(lost)}\nAn earlier build read this, and its concepts would now be "
                "retired. Restore it, or remove it from data/corpus if that is what you want."
            )


def notes(documents: pl.DataFrame, failed: pl.DataFrame) -> Iterator[str]:
    """Word what was set aside: each file by name, and records and copies by example."""
    for path, status in failed.head(_NAMED).select("path", "status").iter_rows():
        yield f"set aside {path} ({status})."
    if len(failed) > _NAMED:
        yield f"set aside {len(failed) - _NAMED:,} more files; see the table `documents`."
    path = pl.concat_str("file", "member", separator="/", ignore_nulls=True)
    others = documents.filter(pl.col("status") != READ, ~path.is_in(failed["path"].implode()))
    kinds = others.group_by(pl.col("status").str.extract("^([^:]*)"), maintain_order=True)
    for kind, names in kinds.agg("document_id").iter_rows():
        lead = "such as " * (len(names) > _EXAMPLES)
        yield f"set aside {len(names):,} ({kind}): {lead}{', '.join(names[:_EXAMPLES])}."
    remarks = documents.select(path, "remark").drop_nulls().unique(maintain_order=True)
    for name, remark in remarks.head(_NAMED).iter_rows():
        yield f"{name}: {remark}."


def _listed(failed: pl.DataFrame) -> str:
    rows = failed.head(_NAMED).select("path", "status").iter_rows()
    return "\n".join(f"{path}: {status}." for path, status in rows)


def _holders(document: str) -> list[str]:
    """Give a document's id, and those of the file and the archives that may hold it."""
    return [document, *(document[:at] for at, mark in enumerate(document) if mark in "#/")]


def _read_before(root: Path) -> Iterator[str]:
    """Give the documents that had text in the last export or the last release.

    Neither is a declared input: they can stop a build, but never change what it writes.
    """
    from kbbuild.inputs.ledger import read_ledger
    from kbbuild.store.database import open_database

    for release in read_ledger(sorted((root / "data" / "releases").glob("[!.]*")))[-1:]:
        yield from (name for name, hashed in release.documents.items() if hashed != NO_TEXT)
    # A damaged export is about to be replaced, and must not block that.
    with contextlib.suppress(BuildError), open_database(root / "exports" / "kb.duckdb") as database:
        query = "SELECT document_id FROM documents WHERE digest <> ?"
        yield from (name for (name,) in database.execute(query, [NO_TEXT]).fetchall())
