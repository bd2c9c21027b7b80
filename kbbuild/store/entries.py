"""Describe what a knowledge base publishes, as the ledger records it."""

from collections import defaultdict
from collections.abc import Callable

import polars as pl

from kbbuild.inputs.ledger import Entry

Read = Callable[[str], pl.DataFrame]


def all_entries(read: Read, language: str) -> list[Entry]:
    """Describe every concept, category and frame, retired or not."""
    retired = [Entry.model_validate_json(entry) for entry in read("retired")["entry"]]
    groups = group_entries(read, "categories") + group_entries(read, "frames")
    return _concept_entries(read, language) + groups + retired


def group_entries(read: Read, table: str) -> list[Entry]:
    """Describe the `categories` or the `frames`, in the table's order.

    Categories and clusters are known by their members as well as their key.
    """
    if table == "categories":
        members = _slugs_by(read, read("concept_categories").filter("assigned"), "category")
        rows = [(r, r["category"], members[r["category"]]) for r in read(table).to_dicts()]
    else:
        members = _slugs_by(read, read("frame_elements").filter(role="entity"), "frame_id")
        rows = [(r, r["label"], members[r["frame_id"]]) for r in read(table).to_dicts()]
    return [
        Entry(
            slug=row.get("slug", ""),
            kind="category" if table == "categories" else "frame",
            label=label,
            keys=[row["key"]],
            traits=slugs if table == "categories" or row["kind"] == "cluster" else [],
            frequency=len(slugs),
        )
        for row, label, slugs in rows
    ]


def _concept_entries(read: Read, language: str) -> list[Entry]:
    links = read("relations").filter(relation="type_of").rename({"object_id": "concept_id"})
    broader = _slugs_by(read, links, "subject_id")
    best = read("definitions").filter(best=True, language=language)
    definitions = dict(best.select("concept_id", "text").iter_rows())
    others = read("labels").filter(pl.col("role") != "pref", is_acronym=False, language=language)
    labels = dict(others.group_by("concept_id").agg(pl.col("label").sort()).iter_rows())
    return [
        Entry(
            **{name: row[name] for name in ("slug", "kind", "label", "keys", "sense", "qualifier")},
            iri=row["own_iri"],
            labels=labels.get(row["concept_id"], []),
            traits=row["context_words"],
            curated=row["curated"],
            frequency=row["frequency"],
            broader=broader[row["concept_id"]],
            definition=definitions.get(row["concept_id"]),
        )
        for row in read("concepts").iter_rows(named=True)
    ]


def _slugs_by(read: Read, table: pl.DataFrame, owner: str) -> dict[object, list[str]]:
    joined = table.join(read("concepts").select("concept_id", "slug"), on="concept_id")
    return defaultdict(list, joined.group_by(owner).agg(pl.col("slug").sort()).iter_rows())


def document_digests(read: Read) -> dict[str, str]:
    """Give the content hash of each document."""
    return dict(read("documents").select("document_id", "digest").iter_rows())
