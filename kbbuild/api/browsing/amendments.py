"""How pending decisions change each table. The rows that they add are marked `pending`."""

from collections.abc import Callable, Collection, Iterable, Mapping, Sequence
from dataclasses import dataclass
from typing import Any, Self

import polars as pl

from kbbuild.curation.actions import REMOVE, coordinates
from kbbuild.relations.inventory import RELATIONS

LINK = ["subject_id", "relation", "object_id"]
_ACTION = pl.col("action")
_ROLES = {"prefer": "pref", "label": "alt", "admit": "alt", "deprecate": "hidden", "hide": "hidden"}
_STATUSES = {"admit": "admitted", "deprecate": "deprecated"}


@dataclass(frozen=True)
class Amendment:
    rows: pl.DataFrame  # action, subject, value, language, concept_id, object_id
    merged: Mapping[int, int]
    rejected: Collection[int]
    new: Mapping[int, str]  # the labels of concepts that the build lacks
    language: str

    @classmethod
    def of(cls, rows: Sequence[Sequence[Any]], **rest: Any) -> Self:
        texts = dict.fromkeys(["action", "subject", "value", "language"], pl.String)
        schema = texts | dict.fromkeys(["concept_id", "object_id"], pl.Int64)
        return cls(pl.DataFrame(rows, schema, orient="row"), **rest)

    def having(self, actions: Iterable[str]) -> pl.DataFrame:
        return self.rows.filter(_ACTION.is_in(list(actions))).drop_nulls("concept_id")

    def moved(self, table: pl.DataFrame, *columns: str) -> pl.DataFrame:
        """Give merged concepts' rows to those that remain, and drop rejected concepts' rows."""
        ids = pl.col(columns or ["concept_id"])
        if self.merged:
            table = table.with_columns(ids.replace(self.merged))
        if self.rejected:
            table = table.filter(~pl.any_horizontal(ids.is_in(list(self.rejected))))
        return table


def _revised(
    table: pl.DataFrame, keys: list[str], added: pl.DataFrame, removed: pl.DataFrame | None = None
) -> pl.DataFrame:
    """Put the added rows first, in place of those with their keys, and take out the removed."""
    added = added.with_columns(curated=True, pending=True).unique(
        keys, keep="last", maintain_order=True
    )
    gone = pl.concat([added.select(keys), *([] if removed is None else [removed.select(keys)])])
    if len(gone):
        table = table.join(gone, on=keys, how="anti", maintain_order="left")
    table = table.with_columns(pending=False)
    added = added.select(name for name in table.columns if name in added.columns)
    return pl.concat([added, table], how="diagonal_relaxed")


def _labels(table: pl.DataFrame, change: Amendment) -> pl.DataFrame:
    new = pl.DataFrame(
        list(change.new.items()), {"concept_id": pl.Int64, "label": pl.String}, orient="row"
    ).with_columns(role=pl.lit("pref"), language=pl.lit(change.language))
    table = pl.concat([table, new], how="diagonal_relaxed")
    given = change.having(_ROLES).with_columns(
        label="value",
        role=_ACTION.replace(_ROLES),
        status=_ACTION.replace_strict(_STATUSES, default=None),
    )
    # A concept's first label in a language is its preferred one there.
    pair = ["concept_id", "language"]
    named = pl.concat([t.filter(role="pref").select(pair) for t in (table, given)]).unique()
    given = given.join(named.with_columns(named=True), on=pair, how="left", maintain_order="left")
    first = pl.col("named").is_null() & (pl.col("role") == "alt")
    first &= pl.struct(*pair, "role").is_first_distinct()
    given = given.with_columns(role=pl.when(first).then(pl.lit("pref")).otherwise("role"))
    preferred = given.filter(role="pref").select("concept_id", "language", demoted=True).unique()
    demoted = pl.col("demoted") | pl.col("concept_id").is_in(list(change.merged))
    table = table.join(preferred, on=["concept_id", "language"], how="left", maintain_order="left")
    role = pl.when(demoted & (pl.col("role") == "pref")).then(pl.lit("alt")).otherwise("role")
    table = change.moved(table.with_columns(role=role).drop("demoted"))
    removed = change.having(["remove_label"]).with_columns(label="value")
    given = given.sort(pl.col("role") == "pref", maintain_order=True)
    return _revised(table, ["concept_id", "label", "language"], given, removed)


def _definitions(table: pl.DataFrame, change: Amendment) -> pl.DataFrame:
    written = change.having(["define"]).with_columns(text="value", confidence=1.0, best=True)
    removed = change.having(["remove_definition"])
    return _revised(change.moved(table), ["concept_id", "language"], written, removed)


def _scope_notes(table: pl.DataFrame, change: Amendment) -> pl.DataFrame:
    written = change.having(["scope_note"]).with_columns(text="value")
    return _revised(change.moved(table), ["concept_id", "text"], written)


def _relations(table: pl.DataFrame, change: Amendment) -> pl.DataFrame:
    def links(prefix: str) -> pl.DataFrame:
        rows = change.having(prefix + name for name in RELATIONS).drop_nulls("object_id")
        return rows.with_columns(subject_id="concept_id", relation=_ACTION.str.strip_prefix(prefix))

    added = links("").with_columns(confidence=1.0, source=pl.lit("curator"))
    table = _revised(_evidence(table, change), LINK, added, links(REMOVE))
    if change.merged:
        table = table.unique(LINK, keep="first", maintain_order=True)
    return table.filter(pl.col("subject_id") != pl.col("object_id"))


def _evidence(table: pl.DataFrame, change: Amendment) -> pl.DataFrame:
    return change.moved(table, "subject_id", "object_id")


def _memberships(table: pl.DataFrame, change: Amendment) -> pl.DataFrame:
    renamed = _renamed(change)
    spellings = {name.lower(): name for name in table["category"].unique()}
    spellings |= {new.lower(): new for new in renamed.values()}
    spellings |= {old.lower(): new for old, new in renamed.items()}
    lower = pl.col("value").str.to_lowercase()
    category = lower.replace_strict(spellings, default=pl.col("value"), return_dtype=pl.String)
    added, removed = (
        change.having([action]).with_columns(category=category, score=1.0, assigned=True)
        for action in ("category", "remove_category")
    )
    keys = ["concept_id", "category"]
    table = _revised(
        change.moved(_categories(table.filter("assigned"), change)), keys, added, removed
    )
    return table.unique(keys, keep="first", maintain_order=True) if change.merged else table


def _categories(table: pl.DataFrame, change: Amendment) -> pl.DataFrame:
    renamed = {old.lower(): new for old, new in _renamed(change).items()}
    if not renamed:
        return table
    name = pl.col("category")
    return table.with_columns(name.str.to_lowercase().replace_strict(renamed, default=name))


def _renamed(change: Amendment) -> dict[str, str]:
    return dict(change.rows.filter(action="rename_category").select("subject", "value").rows())


def _entities(table: pl.DataFrame, change: Amendment) -> pl.DataFrame:
    rows = change.having(["place"]).select("concept_id", "value").rows()
    places = pl.DataFrame(
        [(number, *coordinates(value, "")) for number, value in dict(rows).items()],
        {"concept_id": pl.Int64, "latitude": pl.Float64, "longitude": pl.Float64},
        orient="row",
    )
    table = table.filter(~pl.col("concept_id").is_in([*change.merged, *change.rejected]))
    return table.update(places, on="concept_id", include_nulls=True)


def _matches(table: pl.DataFrame, change: Amendment) -> pl.DataFrame:
    added, removed = (
        change.having([action]).with_columns(iri="value", label="value", match=pl.lit("exact"))
        for action in ("match", "remove_match")
    )
    return _revised(change.moved(table), ["concept_id", "iri"], added, removed)


def _frame_elements(table: pl.DataFrame, change: Amendment) -> pl.DataFrame:
    return change.moved(table).unique(["frame_id", "role", "concept_id"], keep="first")


AMENDMENTS: dict[str, Callable[[pl.DataFrame, Amendment], pl.DataFrame]] = {
    "labels": _labels,
    "definitions": _definitions,
    "scope_notes": _scope_notes,
    "relations": _relations,
    "evidence": _evidence,
    "concept_categories": _memberships,
    "categories": _categories,
    "entities": _entities,
    "matches": _matches,
    "frame_elements": _frame_elements,
    "frame_links": _evidence,
}
