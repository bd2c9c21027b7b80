"""Fill the report's template."""

import pkgutil
from collections.abc import Callable, Mapping, Sequence
from importlib import import_module
from itertools import groupby
from typing import Any

import polars as pl
from jinja2 import Environment, PackageLoader, StrictUndefined

from kbbuild.checks.findings import Finding
from kbbuild.export.settings import ExportSettings
from kbbuild.inputs.ledger import Release
from kbbuild.relations.inventory import RELATIONS
from kbbuild.report import sections
from kbbuild.store import changes_text
from kbbuild.store.changes import KINDS, State, compare
from kbbuild.store.summary import build_counts

Tables = Mapping[str, pl.DataFrame]
Row = dict[str, Any]

_TERMS, _NAMES, _DEFINED = 90, 30, 12
_CATEGORIES, _MEMBERS = 40, 12
_SET_ASIDE = 200  # of each kind
_EXAMPLES = 3


def report_page(
    tables: Tables,
    meta: Mapping[str, str | None],
    settings: ExportSettings,
    read: Callable[[str], pl.DataFrame],
    releases: Sequence[Release],
    warnings: Sequence[Finding],
) -> str:
    """Give the whole page, which loads nothing from elsewhere."""
    environment = Environment(
        loader=PackageLoader("kbbuild.report", ""),
        autoescape=True,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
    )
    environment.filters["number"] = "{:,}".format
    names = sorted(module.name for module in pkgutil.iter_modules(sections.__path__))
    drawn = {name: import_module(f"{sections.__name__}.{name}").render(read) for name in names}
    ranks = tables["terms"].select("term_id", "rank")
    ranked = tables["concepts"].filter(kind="term").join(ranks, on="term_id").sort("rank", "label")
    return environment.get_template("page.html").render(
        meta=meta,
        settings=settings,
        counts=build_counts(tables),
        notes=tables["notes"].to_dicts(),
        corpus=_corpus(tables, quotes=settings.quotes),
        terms=ranked.filter(~pl.col("is_name")).head(_TERMS).to_dicts(),
        names=ranked.filter("is_name").head(_NAMES).to_dicts(),
        definitions=_definitions(tables, ranked, meta["language"], quotes=settings.quotes),
        categories=_categories(tables),
        relations=_relations(tables),
        sections={name: section for name, section in drawn.items() if section},
        warnings=_warnings(tables, warnings),
        decisions=tables["decisions"],
        dropped=tables["dropped_links"].group_by("reason").len().sort("reason").rows(),
        changes=_changes(tables, meta, releases, quotes=settings.quotes),
        kinds=KINDS,
        wording=changes_text,
    )


def _corpus(tables: Tables, *, quotes: bool) -> Row:
    """Sum up what was read, and group what was set aside by the kind of reason."""
    documents = tables["documents"]
    read = documents.filter(status="read")
    aside = documents.filter(pl.col("status") != "read")
    kinds = aside.group_by(kind=pl.col("status").str.split(":").list.first()).agg(
        pl.len(), rows=pl.struct("document_id", "status").head(_SET_ASIDE)
    )
    return {
        "n_found": len(documents),
        "n_sentences": len(tables["sentences"]),
        "years": sorted({read["year"].min(), read["year"].max()} - {None}, key=str),
        "set_aside": kinds.sort("len", "kind", descending=[True, False]).to_dicts(),
        "n_repeated": len(tables["boilerplate"]),
        "repeated": tables["boilerplate"].head(5 * quotes).to_dicts(),
    }


def _definitions(
    tables: Tables, ranked: pl.DataFrame, language: str | None, *, quotes: bool
) -> list[Row]:
    best = tables["definitions"].filter("best", pl.col("language") == language)
    best = best.filter(pl.col("sentence_id").is_null() | quotes).select("concept_id", "text")
    defined = ranked.filter(~pl.col("is_name")).join(best, on="concept_id")
    return defined.sort("rank", "label").head(_DEFINED).to_dicts()


def _categories(tables: Tables) -> list[Row]:
    members = tables["concept_categories"].filter("assigned")
    members = members.join(tables["concepts"], on="concept_id")
    grouped = (
        members.sort("frequency", "label", descending=[True, False])
        .group_by("category")
        .agg(size=pl.len(), members=pl.col("label").head(_MEMBERS))
        .join(tables["categories"], on="category")
        .sort(pl.col("kind") != "seeded", -pl.col("size").cast(pl.Int64), "category")
    )
    return grouped.head(_CATEGORIES).to_dicts()


def _relations(tables: Tables) -> list[Row]:
    """Count each relation, with the links that the most sentences state as its examples."""
    keys, labels = ["subject_id", "relation", "object_id"], tables["concepts"]["label"]
    links = tables["relations"].join(tables["evidence"].group_by(keys).len(), on=keys, how="left")
    links = links.sort("len", "confidence", *keys, descending=True, nulls_last=True)
    pairs = links.with_columns(
        subject=labels.gather(links["subject_id"]), object=labels.gather(links["object_id"])
    )
    counted = pairs.group_by("relation").agg(
        size=pl.len(), examples=pl.struct("subject", "object").head(_EXAMPLES)
    )
    rows = counted.sort("size", "relation", descending=[True, False]).to_dicts()
    return [row | {"label": RELATIONS[row["relation"]].label} for row in rows]


def _warnings(tables: Tables, warnings: Sequence[Finding]) -> list[Row]:
    labels = dict(tables["concepts"].select("iri", "label").iter_rows()) if warnings else {}
    rows = []
    for code, group in groupby(warnings, key=lambda finding: finding.code):
        faults = [f"{labels.get(f.resource, f.resource)} {f.message}" for f in group]
        rows.append({"code": code, "size": len(faults), "examples": faults[:_EXAMPLES]})
    return rows


def _changes(
    tables: Tables, meta: Mapping[str, str | None], releases: Sequence[Release], *, quotes: bool
) -> Row | None:
    """Compare with the last release or, if this build is that release, with the one before."""
    earlier = [release for release in releases if release.header.version != meta["version"]]
    if not earlier:
        return None
    changes = compare(State.of_release(earlier[-1]), State.of_build("", tables.__getitem__, meta))
    return changes if quotes else changes | {"redefined": []}
