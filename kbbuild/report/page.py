"""Fill the report's template."""

import pkgutil
from collections.abc import Callable, Mapping
from importlib import import_module

import polars as pl
from jinja2 import Environment, PackageLoader, StrictUndefined

from kbbuild.export.settings import ExportSettings
from kbbuild.report import sections

Tables = Mapping[str, pl.DataFrame]

_TERMS = 100
_CATEGORIES = 60
_MEMBERS = 15
_SET_ASIDE = 500


def report_page(
    tables: Tables,
    meta: Mapping[str, str | None],
    counts: Mapping[str, int],
    settings: ExportSettings,
    read: Callable[[str], pl.DataFrame],
) -> str:
    """Give the whole page, which loads nothing from elsewhere."""
    environment = Environment(
        loader=PackageLoader("kbbuild.report", ""), autoescape=True, undefined=StrictUndefined
    )
    names = sorted(module.name for module in pkgutil.iter_modules(sections.__path__))
    set_aside = tables["documents"].filter(pl.col("status") != "read")
    return environment.get_template("page.html").render(
        meta=meta,
        settings=settings,
        counts=counts,
        notes=tables["notes"].to_dicts(),
        n_set_aside=len(set_aside),
        set_aside=set_aside.head(_SET_ASIDE).to_dicts(),
        terms=tables["terms"].filter("selected").head(_TERMS).to_dicts(),
        categories=_categories(tables),
        sections=[import_module(f"{sections.__name__}.{name}").render(read) for name in names],
    )


def _categories(tables: Tables) -> list[dict[str, object]]:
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
