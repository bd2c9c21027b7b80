"""Write all the exports of a build, or none."""

import shutil
from collections.abc import Callable, Mapping
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import polars as pl

from kbbuild.export.rdf_files import write_rdf
from kbbuild.export.settings import ExportSettings
from kbbuild.export.sheets import csv_text
from kbbuild.export.skosmos import skosmos_config
from kbbuild.export.tbx import tbx_text
from kbbuild.export.term_sheet import review_sheet
from kbbuild.export.workbook import write_workbook
from kbbuild.files import write_text
from kbbuild.store.database import write_database

Tables = Mapping[str, pl.DataFrame]


def write_exports(
    folder: Path,
    tables: Tables,
    ntriples: bytes,
    settings: ExportSettings,
    more: Mapping[str, Callable[[], str]],
) -> None:
    """Write everything aside, then move it into place. `more` gives further files' text."""
    aside = folder / ".aside"
    shutil.rmtree(aside, ignore_errors=True)
    aside.mkdir(parents=True)
    try:
        # DuckDB and polars leave the interpreter free for the writers that need it.
        with ThreadPoolExecutor(1) as pool:
            database = pool.submit(write_database, aside / "kb.duckdb", tables)
            _write_sheets_and_tbx(aside, tables, settings)
            write_rdf(ntriples, aside, settings.base_iri)
            for name, text in more.items():
                write_text(aside / name, text())
            database.result()
        # A log left by a writer of the old database would make the new one unopenable.
        (folder / "kb.duckdb.wal").unlink(missing_ok=True)
        for path in sorted(aside.iterdir()):
            path.replace(folder / path.name)
    finally:
        shutil.rmtree(aside, ignore_errors=True)


def _write_sheets_and_tbx(folder: Path, tables: Tables, settings: ExportSettings) -> None:
    meta = dict(tables["meta"].iter_rows())
    sheet = review_sheet(tables, meta["build_id"])
    write_text(folder / "terms.csv", csv_text(sheet))
    write_workbook(folder / "terms.xlsx", sheet.filter("selected"))
    write_text(folder / "missing_terms.csv", csv_text(tables["missing_terms"].drop("concept_id")))
    write_text(folder / "kb.tbx", tbx_text(tables, meta, settings))
    languages = dict.fromkeys([meta["language"], *tables["labels"]["language"].unique().sort()])
    write_text(folder / "skosmos.ttl", skosmos_config(settings, list(languages), meta["build_id"]))
