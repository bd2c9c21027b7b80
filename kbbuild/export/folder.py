"""Write all the exports of a build, or none."""

from collections.abc import Callable, Mapping
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import polars as pl

from kbbuild.export.rdf_files import write_syntaxes
from kbbuild.export.settings import ExportSettings
from kbbuild.export.sheets import csv_text
from kbbuild.export.skosmos import skosmos_config
from kbbuild.export.swap import swapping
from kbbuild.export.tbx import tbx_text
from kbbuild.export.term_sheet import review_sheet
from kbbuild.export.workbook import write_workbook
from kbbuild.files import write_text
from kbbuild.parallel import local_pool
from kbbuild.store.database import write_database
from kbbuild.store.index import ensure_index, index_path

Tables = Mapping[str, pl.DataFrame]


def write_exports(
    folder: Path,
    tables: Tables,
    ntriples: bytes,
    settings: ExportSettings,
    more: Mapping[str, Callable[[], str]],
) -> None:
    """Write everything aside, then move it into place. `more` gives further files' text."""
    # Serialising RDF holds the interpreter lock, and so needs a process.
    with (
        swapping(folder) as aside,
        local_pool(2, processes=True) as processes,
        ThreadPoolExecutor(2) as threads,
    ):
        (aside / "kb.nt").write_bytes(ntriples)
        rdf = processes.submit(write_syntaxes, aside / "kb.nt", settings.base_iri)
        database = threads.submit(write_database, aside / "kb.duckdb", tables)
        if index := index_path(aside / "kb.nt", folder):
            threads.submit(ensure_index, aside / "kb.nt", index)  # the first query needs it
        _write_sheets_and_tbx(aside, tables, settings)
        for name, text in more.items():
            write_text(aside / name, text())
        database.result()
        rdf.result()
        # A log left by a writer of the old database would make the new one unopenable.
        (folder / "kb.duckdb.wal").unlink(missing_ok=True)


def _write_sheets_and_tbx(folder: Path, tables: Tables, settings: ExportSettings) -> None:
    meta = dict(tables["meta"].iter_rows())
    sheet = review_sheet(tables, meta["build_id"])
    write_text(folder / "terms.csv", csv_text(sheet))
    write_workbook(folder / "terms.xlsx", sheet.filter("selected"))
    write_text(folder / "missing_terms.csv", csv_text(tables["missing_terms"].drop("concept_id")))
    write_text(folder / "kb.tbx", tbx_text(tables, meta, settings))
    languages = dict.fromkeys([meta["language"], *tables["labels"]["language"].unique().sort()])
    write_text(folder / "skosmos.ttl", skosmos_config(settings, list(languages), meta["build_id"]))
