"""The network, frames, and the entities' map and dendrograms."""

import polars as pl
from starlette.exceptions import HTTPException
from starlette.responses import Response

from kbbuild.api.browsing import groups, network
from kbbuild.api.browsing.build import Concept
from kbbuild.frames.drawing import frame_svg
from kbbuild.report.figures.clustering import dendrogram, scatter
from kbbuild.report.figures.places import entity_map
from kbbuild.web.network_figure import network_svg
from kbbuild.web.site import Visit, route
from kbbuild.web.templating import reference, url

_CENTRES = 6
_LISTED = 100


def graph(visit: Visit) -> Response:
    """Show the network `around` some concepts. Choosing another adds it to them."""
    preview, query = visit.preview, visit.request.query_params
    starts = network.best_connected(preview, 12)
    centres = list(dict.fromkeys(map(visit.concept, query.getlist("around")[-_CENTRES:])))
    if not (centres := [centre for centre in centres if centre.is_live] or starts[:1]):
        return visit.page("network", centres=[])
    kinds = [kind for kind in network.KINDS if kind not in query.getlist("hide")]

    def href(concept: Concept) -> str:
        around = [*map(reference, centres), reference(concept)]
        return url(concept) if concept in centres else visit.varied(around=around[-_CENTRES:])

    figure = network_svg(network.around(preview, centres, kinds), [c.id for c in centres], href)
    return visit.page(
        "network",
        centres=centres,
        figure=figure,
        starts=starts,
        kinds=kinds,
        all_kinds=network.KINDS,
    )


def frames(visit: Visit) -> Response:
    table = groups.frames(visit.preview)
    counts = dict(table.group_by("kind").len().sort("kind", descending=True).rows())
    kind = visit.choice("kind", counts or [""])
    table = table.filter(kind=kind)
    pager = visit.pager(len(table), 150)
    return visit.page(
        "frames", rows=table[pager.rows].to_dicts(), pager=pager, counts=counts, kind=kind
    )


def frame(visit: Visit) -> Response:
    preview = visit.preview
    row = groups.frames(preview).filter(slug=visit.get("slug"))
    if row.is_empty():
        raise HTTPException(404, "This build has no such frame.")
    whole, quotes = groups.frame(preview, row), groups.frame_quotes(preview, row)
    return visit.page(
        "frame", row=row.row(0, named=True), frame=whole, figure=frame_svg(whole), quotes=quotes
    )


def entities(visit: Visit) -> Response:
    preview, chosen = visit.preview, visit.get("type")
    table = groups.entities(preview)
    types = table.group_by("type").len().sort(-pl.col("len").cast(pl.Int64), "type").rows()
    table = table.filter(type=chosen) if chosen else table
    placed = table.drop_nulls(["latitude", "longitude"])
    pager = visit.pager(len(table), _LISTED)
    figure = (
        preview.cached(("map", chosen), lambda: entity_map(placed, len(table)))
        if len(placed)
        else None
    )
    return visit.page(
        "entities",
        types=types,
        rows=table[pager.rows].to_dicts(),
        pager=pager,
        figure=figure,
        drawn=placed["concept_id"],
    )


def clusters(visit: Visit) -> Response:
    preview = visit.preview
    types = preview["cluster_leaves"]["type"].unique(maintain_order=True).to_list()
    if not types:
        return visit.page("clusters", types=types)
    chosen = visit.choice("type", types)
    leaves = groups.leaves(preview, chosen)
    return visit.page(
        "clusters",
        types=types,
        chosen=chosen,
        clusters=groups.clusters(preview, leaves),
        figures=[
            dendrogram(leaves, preview["cluster_merges"].filter(type=chosen)),
            scatter(leaves),
        ],
        drawn=leaves["concept_id"],
    )


ROUTES = [
    route("/network", graph),
    route("/frames", frames),
    route("/frame/{slug}", frame),
    route("/entities", entities),
    route("/clusters", clusters),
]
