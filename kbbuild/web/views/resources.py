"""Concept pages, IRIs that resolve to a page or to RDF, and the exported files."""

import re
from collections.abc import Callable
from functools import partial
from urllib.parse import unquote, urlsplit

import polars as pl
from starlette.concurrency import run_in_threadpool
from starlette.exceptions import HTTPException
from starlette.requests import Request
from starlette.responses import RedirectResponse, Response, StreamingResponse
from starlette.routing import Route

from kbbuild.api.browsing import groups
from kbbuild.api.browsing.build import Concept
from kbbuild.api.browsing.profile import Profile
from kbbuild.api.browsing.tree import Tree
from kbbuild.api.service import describing, is_iri
from kbbuild.frames.drawing import frame_svg
from kbbuild.pipeline import EXPORTS
from kbbuild.web.negotiation import GRAPH_TYPES, HTML, graph_type
from kbbuild.web.site import Visit, route
from kbbuild.web.templating import link, url
from kbbuild.web.views.queries import in_query_thread, run, sent

_PUBLIC = ("report.html", "kb.ttl", "kb.rdf", "kb.jsonld", "kb.nt", "kb.tbx")
_SIBLINGS = 12


def term(visit: Visit) -> Response:
    """Show what a name stands for, which may be a mere candidate."""
    concept = visit.concept(visit.get("name"))
    return RedirectResponse(url(concept), 303) if concept.slug else _concept_page(visit, concept)


def downloads(visit: Visit) -> list[str]:
    """Name the exports on offer. Visitors get those that are made for publishing."""
    return [
        name for name in dict.fromkeys([*_PUBLIC, *EXPORTS]) if visit.curator or name in _PUBLIC
    ]


def export(visit: Visit) -> Response:
    name = visit.get("name")
    path = visit.site.desk.database.parent / name
    if name not in downloads(visit) or not path.is_file():
        raise HTTPException(404, f"The files are: {', '.join(downloads(visit))}.")
    if name == "report.html":
        policy = "default-src 'none'; style-src 'unsafe-inline'; img-src data:"
        return Response(path.read_bytes(), 200, {"Content-Security-Policy": policy}, HTML)
    # Opened once, so that a build that replaces the file cannot mix two.
    chunks = iter(partial(path.open("rb").read, 2**20), b"")
    media_type = GRAPH_TYPES.get(path.suffix[1:], "application/octet-stream")
    headers = {"Content-Disposition": f'attachment; filename="{name}"'}
    return StreamingResponse(chunks, 200, headers, media_type)


async def _resolve(iri_of: Callable[[Visit], str], request: Request) -> Response:
    kind = graph_type(request, request.query_params.get("format", ""), html=True)
    if kind is None:
        raise HTTPException(406, f"Accept one of: {', '.join([HTML, *GRAPH_TYPES.values()])}.")
    if kind == HTML:
        visit = Visit(request)
        if page := await run_in_threadpool(lambda: _page_of(visit, iri_of(visit))):
            return page
    return await in_query_thread(lambda visit: _triples(visit, iri_of(visit), kind), request)


def _of_slug(visit: Visit) -> str:
    build, slug = visit.preview.build, visit.get("slug")
    known = build.concepts[build.by_slug[slug]].iri if slug in build.by_slug else None
    return known or build.meta["base_iri"] + slug


def _of_path(visit: Visit) -> str:
    """Take the path as that of an IRI under the base, or as what follows the base."""
    base_iri = visit.preview.build.meta["base_iri"]
    path = f"/{visit.get('path')}"
    return base_iri + path.removeprefix(unquote(urlsplit(base_iri).path)).removeprefix("/")


def _page_of(visit: Visit, iri: str) -> Response | None:
    """Give the page of a resource that has one."""
    preview = visit.preview
    base_iri = preview.build.meta["base_iri"]
    if (number := preview.build.by_name.get(iri)) is not None:
        concept = preview.concepts[number]
        if visit.request.url.path == url(concept):
            return _concept_page(visit, concept)
        return RedirectResponse(url(concept), 303, {"Vary": "Accept"})
    if retired := preview["retired"].filter(iri=iri).to_dicts():
        return visit.page("retired", retired=retired[0])
    pages = [link("/category", name=slug) for slug in preview["categories"].filter(iri=iri)["slug"]]
    pages += [f"/frame/{slug}" for slug in preview["frames"].filter(iri=iri)["slug"]]
    pages += ["/"] * (iri in (base_iri, f"{base_iri}scheme"))
    return RedirectResponse(pages[0], 303, {"Vary": "Accept"}) if pages else None


def _triples(visit: Visit, iri: str, kind: str) -> Response:
    base_iri = visit.preview.build.meta["base_iri"]
    name = iri.removeprefix(base_iri)
    # Most unknown paths, such as a browser's guess at an icon, need no query to be refused.
    if is_iri(iri) and (name == iri or re.fullmatch(r"[\w#-]*", name)):
        query = describing(iri, base_iri)
        result = run(visit, query, None, GRAPH_TYPES["nt"] if kind == HTML else kind)
        if result.n_rows and kind != HTML:
            return sent(result)
        result.file.close()
        if result.n_rows:
            return RedirectResponse(link("/query", query=query), 303, {"Vary": "Accept"})
    raise HTTPException(404, "There is no such page or resource in this knowledge base.")


def _concept_page(visit: Visit, concept: Concept) -> Response:
    preview = visit.preview
    profile, tree = Profile(preview, concept), Tree.of(preview)
    own = [row["frame_id"] for row in profile.frames[:1] if row["central"]]
    row = groups.frames(preview).filter(pl.col("frame_id").is_in(own))
    frame = groups.frame(preview, row) if len(row) else None
    return visit.page(
        "concept",
        concept=concept,
        profile=profile,
        tree=tree,
        branch=tree.opened_at(concept, most=_SIBLINGS),
        frame=frame,
        figure=frame and frame_svg(frame),
    )


ROUTES = [
    route("/term", term),
    route("/exports/{name}", export),
    Route("/concept/{slug}", partial(_resolve, _of_slug)),
    Route("/resource", partial(_resolve, lambda visit: visit.get("iri"))),
    Route("/{path:path}", partial(_resolve, _of_path)),
]
