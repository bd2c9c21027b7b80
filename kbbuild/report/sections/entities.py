"""The report's section on named entities and their clusters."""

from collections.abc import Callable, Iterator

import polars as pl
from markupsafe import Markup

from kbbuild.report.figures import clustering
from kbbuild.report.figures.places import entity_map, mention_counts
from kbbuild.report.figures.svg import element

Read = Callable[[str], pl.DataFrame]
_COMMONEST = 6
_TERMS = 15


def render(read: Read) -> Markup:
    """Give the map and the counts, then each type's clustering, with the first type unfolded."""
    entities = read("identify/entities").sort("frequency", "label", descending=[True, False])
    if entities.is_empty():
        return Markup()
    parts = [element("h2", "Named entities"), _types(entities)]
    if len(placed := entities.drop_nulls(["latitude", "longitude"])):
        parts.append(entity_map(placed, len(entities)))
    types = read("clusters/leaves")["type"].unique(maintain_order=True)
    if types.is_empty():
        parts.append(mention_counts(entities, "entities"))
    for number, name in enumerate(types):
        summary, *figures = _clustering(read, entities.filter(type=name), name)
        state = {} if number else {"open": ""}
        parts.append(element("details", element("summary", summary), *figures, **state))
    return Markup("\n").join(parts)


def _types(entities: pl.DataFrame) -> Markup:
    rows = (
        entities.group_by("type")
        .agg(
            pl.len(),
            pl.col("frequency").sum(),
            pl.col("latitude").count(),
            pl.col("label").head(_COMMONEST).str.join(", "),
        )
        .sort("frequency", "type", descending=[True, False])
    )
    return _table(["Type", "Entities", "Mentions", "Placed", "Commonest"], rows)


def _clustering(read: Read, entities: pl.DataFrame, name: str) -> Iterator[Markup]:
    clusters = read("clusters/entity_clusters")
    leaves = (
        read("clusters/leaves")
        .filter(type=name)
        .join(entities.select("entity_id", "label"), on="entity_id")
        .join(clusters, on="entity_id", how="left")
        .sort("node")
    )
    n_clusters = leaves["cluster_id"].drop_nulls().n_unique()
    found = f"{n_clusters} supported cluster{'' if n_clusters == 1 else 's'}"
    yield Markup("<b>{}</b>: {} among {} entities").format(name, found, len(leaves))
    if n_clusters:
        yield _clusters(read, leaves)
    yield clustering.dendrogram(leaves, read("clusters/merges").filter(type=name))
    yield clustering.scatter(leaves)
    yield mention_counts(entities, f"entities of type {name}")
    longest = int(leaves["length"].to_numpy().max())
    yield clustering.needed_lengths(read("clusters/needed_lengths").filter(type=name), longest)
    yield clustering.four_criteria(read("clusters/term_criteria").filter(type=name))


def _clusters(read: Read, leaves: pl.DataFrame) -> Markup:
    labels = read("identify/concepts").select("concept_id", "label")
    terms = (
        read("clusters/cluster_terms")
        .join(labels, on="concept_id", maintain_order="left")
        .group_by("cluster_id")
        .agg(terms=pl.col("label").head(_TERMS).str.join(", "))
    )
    rows = (
        leaves.drop_nulls("cluster_id")
        .group_by("cluster_id")
        .agg(pl.col("label").str.join(", "), pl.col("au_p", "bp").first())
        .join(terms, on="cluster_id", how="left")
        .with_columns(pl.col("terms").fill_null(""))
        .sort("cluster_id")
    )
    return _table(["Cluster", "Members", "AU", "BP", "Shared terms"], rows)


def _table(header: list[str], rows: pl.DataFrame) -> Markup:
    head = element("tr", *(element("th", name) for name in header))
    body = (element("tr", *(element("td", _cell(cell)) for cell in row)) for row in rows.rows())
    return element("table", head, *body)


def _cell(value: object) -> str:
    return format(value, {int: ",", float: ".3f"}.get(type(value), ""))
