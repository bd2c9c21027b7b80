"""Write the database, the RDF and the report, as one step."""

import json
import shutil
from concurrent.futures import ThreadPoolExecutor
from functools import cache
from pathlib import Path

from kbbuild.export.rdf_files import write_rdf
from kbbuild.export.sheets import csv_text
from kbbuild.export.skos import add_provenance, skos_graph
from kbbuild.export.term_sheet import review_sheet
from kbbuild.files import write_text
from kbbuild.inputs.ledger import read_ledger, released_entries, require_base_iri
from kbbuild.params import Params
from kbbuild.pipeline import EXPORTS
from kbbuild.report.page import report_page
from kbbuild.stages.context import StageRun
from kbbuild.store.assembly import knowledge_tables
from kbbuild.store.database import write_database
from kbbuild.store.summary import build_meta, build_metrics, meta_table


def run(stage: StageRun) -> None:
    assert stage.exports, "publish needs a folder to write to"
    params, read = stage.settings(Params), cache(stage.read)
    settings = params.export
    releases = read_ledger(stage.files("releases"))
    require_base_iri(releases, settings.base_iri)
    tables = knowledge_tables(
        read,
        stages=stage.stage.reads,
        curation=stage.curation(),
        released=released_entries(releases),
        base_iri=settings.base_iri,
        language=stage.language,
    )
    graph = skos_graph(tables, settings, stage.language)
    meta = build_meta(graph.ntriples(), tables, releases, params)
    add_provenance(graph, meta)
    tables["meta"] = meta_table(meta)
    metrics = build_metrics(tables, meta, {s: read(f"{s}/metrics") for s in stage.stage.reads})

    # Everything is written aside first, so that a failure leaves the last exports whole.
    aside = stage.exports / ".aside"
    shutil.rmtree(aside, ignore_errors=True)
    aside.mkdir(parents=True)
    try:
        with ThreadPoolExecutor(1) as pool:
            database = pool.submit(write_database, aside / "kb.duckdb", tables)
            write_rdf(graph.ntriples(), aside, settings.base_iri)
            write_text(aside / "terms.csv", csv_text(review_sheet(tables, meta["build_id"])))
            write_text(aside / "metrics.json", json.dumps(metrics, indent=2) + "\n")
            write_text(
                aside / "report.html", report_page(tables, meta, metrics["counts"], settings, read)
            )
            database.result()
        _move_into_place(aside, stage.exports)
    finally:
        shutil.rmtree(aside, ignore_errors=True)
    counts = ", ".join(f"{n:,} {name}" for name, n in metrics["counts"].items())
    stage.say(f"publish: wrote {stage.exports.name}/ with {counts}")


def _move_into_place(aside: Path, exports: Path) -> None:
    # A log left by a writer of the old database would make the new one unopenable.
    (exports / "kb.duckdb.wal").unlink(missing_ok=True)
    for name in EXPORTS:
        (aside / name).replace(exports / name)
