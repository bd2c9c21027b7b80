"""Write the database, the RDF and the report, as one step."""

import json
from collections.abc import Callable
from functools import cache

from kbbuild.checks.files import findings_text
from kbbuild.checks.integrity import violations
from kbbuild.checks.quality import warnings
from kbbuild.errors import BuildError
from kbbuild.export.folder import write_exports
from kbbuild.export.skos import add_provenance, skos_graph
from kbbuild.inputs.ledger import read_ledger, released_entries, require_base_iri
from kbbuild.inputs.rdf import Triples
from kbbuild.params import Params
from kbbuild.report.page import report_page
from kbbuild.stages.context import StageRun
from kbbuild.store.assembly import knowledge_tables
from kbbuild.store.summary import build_meta, build_metrics, meta_table


def run(stage: StageRun) -> None:
    assert stage.exports, "publish needs a folder to write to"
    params, read = stage.settings(Params), cache(stage.read)
    releases = read_ledger(stage.files("releases"))
    require_base_iri(releases, params.export.base_iri)
    tables = knowledge_tables(
        read,
        stages=stage.stage.reads,
        curation=stage.curation(),
        released=released_entries(releases),
        base_iri=params.export.base_iri,
        language=stage.language,
        any_vocabulary=bool(stage.files("vocabularies")),
    )
    graph = skos_graph(tables, params.export, stage.language)
    triples = Triples(graph.table())
    if found := violations(triples):
        raise BuildError(
            f"exports/: not written, since the graph would break the rules of SKOS. Look at what "
            f"data/curation.csv and data/vocabularies say of these:\n{findings_text(found, most=5)}"
        )
    meta = build_meta(graph.ntriples(), tables, releases, params)
    add_provenance(graph, meta)
    tables["meta"] = meta_table(meta)
    metrics = build_metrics(tables, meta, {s: read(f"{s}/metrics") for s in stage.stage.reads})
    more: dict[str, Callable[[], str]] = {
        "metrics.json": lambda: json.dumps(metrics, indent=2) + "\n",
        "report.html": lambda: report_page(
            tables, meta, params.export, read, releases, warnings(triples)
        ),
    }
    write_exports(stage.exports, tables, graph.ntriples(), params.export, more)
    counts = ", ".join(f"{n:,} {name}" for name, n in metrics["counts"].items())
    stage.say(f"publish: wrote {stage.exports.name}/ with {counts}")
