"""Identify a build, and count what it holds."""

from collections.abc import Mapping, Sequence
from importlib.metadata import version
from typing import Any

import polars as pl

from kbbuild.files import digest
from kbbuild.inputs.ledger import Release
from kbbuild.params import Params
from kbbuild.store.database import FORMAT_VERSION

Tables = Mapping[str, pl.DataFrame]
Meta = Mapping[str, str | None]


def build_meta(content: bytes, tables: Tables, releases: Sequence[Release], params: Params) -> Meta:
    """Describe a build. It has a release's version when it has that release's content.

    `content` is the graph without this description.
    """
    corpus_hash = digest(tables["documents"].select("document_id", "digest").write_csv().encode())
    build_id = digest(content + corpus_hash.encode())[:16]
    last = releases[-1].header if releases else None
    return {
        "format_version": str(FORMAT_VERSION),
        "build_id": build_id,
        "version": last.version + "+unreleased" * (last.build_id != build_id) if last else None,
        "tool_version": version("kbbuild"),
        "corpus_hash": corpus_hash,
        "base_iri": params.export.base_iri,
        "language": params.language,
        "params": params.model_dump_json(),
    }


def meta_table(meta: Meta) -> pl.DataFrame:
    return pl.DataFrame({"key": list(meta), "value": list(meta.values())})


def build_counts(tables: Tables) -> dict[str, int]:
    """Count what a build holds."""
    broader = int((tables["relations"]["relation"] == "type_of").sum())
    return {
        "documents": int((tables["documents"]["status"] == "read").sum()),
        "tokens": int(tables["documents"]["n_tokens"].sum()),
        "candidates": len(tables["terms"]),
        "concepts": len(tables["concepts"]),
        "entities": len(tables["entities"]),
        "clusters": tables["entity_clusters"]["cluster_id"].n_unique(),
        "categories": len(tables["categories"]),
        "broader": broader,
        "relations": len(tables["relations"]) - broader,
        "definitions": tables["definitions"]["concept_id"].n_unique(),
        "frames": len(tables["frames"]),
    }


def build_metrics(tables: Tables, meta: Meta, of_stages: Tables) -> dict[str, Any]:
    """Give the counts and each stage's own figures, for `dvc metrics`."""
    figures = {
        stage: {name: int(v) if v.is_integer() else v for name, v in table.iter_rows()}
        for stage, table in of_stages.items()
        if len(table)
    }
    return {"build_id": meta["build_id"], "counts": build_counts(tables), **figures}
