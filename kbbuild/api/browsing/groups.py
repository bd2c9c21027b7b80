"""Lists of concepts: the index, categories, frames and entity clusters."""

from typing import Any

import polars as pl

from kbbuild.api.browsing.concordance import Quote, quotes
from kbbuild.api.browsing.preview import Preview
from kbbuild.api.browsing.search import folded
from kbbuild.frames.model import Frame, assemble

Row = dict[str, Any]

_COMMONEST = 8


def index(preview: Preview) -> pl.DataFrame:
    """Give the concepts with their terms' `rank`, `is_name`, and `folded` to sort labels by."""

    def make() -> pl.DataFrame:
        ranks = preview["terms"].select("term_id", "rank")
        names = preview["concepts"].select("concept_id", "is_name")
        return (
            preview.live.join(ranks, on="term_id", how="left", maintain_order="left")
            .join(names, on="concept_id", how="left", maintain_order="left")
            .with_columns(pl.col("is_name").fill_null(False), folded=folded(pl.col("label")))
        )

    return preview.cached("index", make)


def members(preview: Preview) -> pl.DataFrame:
    """Give the members of all categories, the most frequent first."""
    memberships = preview["concept_categories"]
    return preview.live.join(memberships, on="concept_id", maintain_order="left")


def categories(preview: Preview) -> pl.DataFrame:
    """Give each category with its `size` and `commonest` members: seeded ones, then by size."""

    def make() -> pl.DataFrame:
        sizes = members(preview).group_by("category")
        counted = sizes.agg(size=pl.len(), commonest=pl.col("concept_id").head(_COMMONEST))
        table = counted.join(preview["categories"], on="category", how="full", coalesce=True)
        table = table.with_columns(
            pl.col("kind").fill_null("new"),
            pl.col("size").fill_null(0).cast(pl.Int64),
            pl.col("commonest").fill_null([]),
        )
        return table.sort(pl.col("kind") == "discovered", -pl.col("size"), "category")

    return preview.cached("category_sizes", make)


def frames(preview: Preview) -> pl.DataFrame:
    """Give each frame with its `size`, under its concept's present label."""
    sizes = preview["frame_elements"].group_by("frame_id").agg(size=pl.len())
    labels = preview.live.select("concept_id", present="label")
    table = preview["frames"].join(sizes, on="frame_id").join(labels, on="concept_id", how="left")
    table = table.filter(pl.col("concept_id").is_null() | pl.col("present").is_not_null())
    return table.with_columns(label=pl.coalesce("present", "label")).sort("frame_id")


def frame(preview: Preview, row: pl.DataFrame) -> Frame:
    """Complete one row of `frames` with its elements and links."""
    keys = ["subject_id", "relation", "object_id"]
    links = preview["frame_links"].join(row, on="frame_id", how="semi")
    (whole,) = assemble(
        frames=row,
        elements=preview["frame_elements"],
        links=links.join(preview["relations"], on=keys, how="semi"),
        concepts=preview.live,
        categories=preview["concept_categories"],
    )
    return whole


def frame_quotes(preview: Preview, row: pl.DataFrame) -> dict[tuple[str, int], Quote]:
    """Give a sentence for each role and concept of a frame."""
    evidence = preview["frame_evidence"].join(row, on="frame_id", how="semi")
    cited = evidence.group_by("role", "concept_id").agg(pl.col("sentence_id").min()).rows()
    marked = [preview.concepts[number] for _, number, _ in cited]
    found = quotes(preview, [sentence for *_, sentence in cited], marked)
    return {(role, n): quote for (role, n, _), quote in zip(cited, found, strict=True)}


def entities(preview: Preview) -> pl.DataFrame:
    """Give the entities under their present labels, the most frequent first."""
    labels = preview.live.select("concept_id", "label")
    return labels.join(preview["entities"].drop("label"), on="concept_id", maintain_order="left")


def leaves(preview: Preview, entity_type: str) -> pl.DataFrame:
    """Give the leaves of one type's dendrogram, with labels and clusters, in node order."""
    found = (
        preview["cluster_leaves"]
        .filter(type=entity_type)
        .join(preview.build["entities"].select("entity_id", "concept_id"), on="entity_id")
        .join(preview["entity_clusters"], on="entity_id", how="left")
        .sort("node")
    )
    labels = [preview.concepts[number].label for number in found["concept_id"]]
    return found.with_columns(label=pl.Series(labels, dtype=pl.String))


def clusters(preview: Preview, found: pl.DataFrame) -> list[Row]:
    """Give the clusters among some leaves: `members`, shared `terms`, and the frame's `slug`."""
    terms = preview["cluster_terms"].sort(-pl.col("score"), "concept_id").group_by("cluster_id")
    return (
        found.drop_nulls("cluster_id")
        .group_by("cluster_id")
        .agg(pl.col("au_p").first(), members="concept_id")
        .join(terms.agg(terms="concept_id"), on="cluster_id", how="left")
        .join(preview["frames"].select("cluster_id", "slug"), on="cluster_id", how="left")
        .with_columns(pl.col("terms").fill_null([]))
        .sort("cluster_id")
        .to_dicts()
    )
