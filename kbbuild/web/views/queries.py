"""The SPARQL 1.1 Protocol's query operation, and the query page."""

import time
from collections.abc import Callable, Iterator
from functools import partial
from itertools import islice
from typing import Any
from urllib.parse import parse_qs

import anyio
import pyoxigraph as ox
from starlette.exceptions import HTTPException
from starlette.requests import Request
from starlette.responses import Response, StreamingResponse
from starlette.routing import Route

from kbbuild.api.examples import example_queries
from kbbuild.api.query_pool import Result
from kbbuild.api.query_worker import SHEET, NoFormatError
from kbbuild.api.service import service_description
from kbbuild.errors import BuildError
from kbbuild.namespaces import prefixes
from kbbuild.web.negotiation import GRAPH_TYPES, HTML, TABLE_TYPES, graph_type, table_type
from kbbuild.web.site import Visit

_SHOWN = 500
_CHUNK = 2**20
_EXTENSIONS = {kind: name for name, kind in (TABLE_TYPES | GRAPH_TYPES).items()} | {SHEET: "csv"}
_READ_ONLY = "This endpoint is read-only. Change the knowledge base through data/curation.csv."


async def in_query_thread(view: Callable[[Visit], Response], request: Request) -> Response:
    """Run a view that may wait for a query."""
    limiter = request.app.state.query_threads
    return await anyio.to_thread.run_sync(view, Visit(request), limiter=limiter)


def run(visit: Visit, query: str, table: str | None, graph: str | None) -> Result:
    """Run a query for as long as its client waits."""
    base_iri = visit.site.desk.edition().build.meta["base_iri"]
    abandoned = partial(anyio.from_thread.run, visit.request.is_disconnected)
    try:
        return visit.site.queries.run(query, base_iri, table, graph, abandoned)
    except NoFormatError as error:
        offered = GRAPH_TYPES if str(error) == "graph" else TABLE_TYPES
        raise HTTPException(406, f"Accept one of: {', '.join(offered.values())}.") from None


def sent(result: Result, *, download: bool = False) -> Response:
    """Send an answer's file, which goes once it has been read."""

    def chunks() -> Iterator[bytes]:
        with result.file as file:
            yield from iter(partial(file.read, _CHUNK), b"")

    size = result.file.seek(0, 2)
    result.file.seek(0)
    headers = {"Vary": "Accept", "Content-Length": str(size)}
    if download:
        extension = _EXTENSIONS[result.media_type]
        headers["Content-Disposition"] = f'attachment; filename="answer.{extension}"'
    media_type = "text/csv" if result.media_type == SHEET else result.media_type
    if size <= _CHUNK:
        return Response(b"".join(chunks()), 200, headers, media_type)
    return StreamingResponse(chunks(), 200, headers, media_type)


async def endpoint(request: Request) -> Response:
    try:
        given = parse_qs(request.scope["query_string"].decode(), True, errors="strict")
        if request.method == "POST":
            for name, values in (await _posted(request)).items():
                given.setdefault(name, []).extend(values)
    except UnicodeDecodeError:
        raise HTTPException(400, "The request is not UTF-8. Encode it so.") from None
    return await in_query_thread(partial(_answer, given), request)


async def _posted(request: Request) -> dict[str, list[str]]:
    kind = request.headers.get("content-type", "").partition(";")[0].strip().lower()
    if kind == "application/sparql-update":
        raise HTTPException(403, _READ_ONLY)
    if kind not in ("application/sparql-query", "application/x-www-form-urlencoded"):
        raise HTTPException(415, "Send application/sparql-query, or a form with `query`.")
    body = (await request.body()).decode("utf-8-sig")
    return {"query": [body]} if kind.endswith("query") else parse_qs(body, True, errors="strict")


def _answer(given: dict[str, list[str]], visit: Visit) -> Response:
    request, named = visit.request, given.get("format", [""])[0]
    base_iri = visit.site.desk.edition().build.meta["base_iri"]
    if "update" in given:
        raise HTTPException(403, _READ_ONLY)
    if "query" not in given and request.method != "POST":
        # Browsers name HTML; `*/*` alone asks for the service description.
        if HTML in request.headers.get("accept", "") and not named:
            return _page(visit)
        kind = graph_type(request, named) or GRAPH_TYPES["ttl"]
        address, formats = str(request.url.replace(query="")), ox.RdfFormat.from_media_type(kind)
        return Response(service_description(address, formats), 200, {"Vary": "Accept"}, kind)
    if len(given.get("query", [])) != 1:
        raise HTTPException(400, "Send exactly one `query`.")
    ours = ("", base_iri, f"{base_iri}scheme", "urn:x-rdflib:default")
    if any(given.get("named-graph-uri", [])) or {*given.get("default-graph-uri", [])} - {*ours}:
        raise HTTPException(400, "Queries run on the knowledge base alone: name no other graph.")
    result = run(visit, given["query"][0], table_type(request, named), graph_type(request, named))
    return sent(result, download="download" in given)


def _page(visit: Visit) -> Response:
    examples, query = example_queries(), visit.get("query")
    names = prefixes(visit.preview.build.meta["base_iri"])
    values: dict[str, Any] = {"answer": None, "problem": None}
    if query.strip():
        started = time.perf_counter()
        try:
            result = run(visit, query, TABLE_TYPES["tsv"], GRAPH_TYPES["nt"])
        except BuildError as error:
            values["problem"] = str(error)
        else:
            with result.file:
                values["answer"] = _shown(result) | {"seconds": time.perf_counter() - started}
    values["prefix_of"] = lambda iri: next((p for p in names if iri.startswith(names[p])), None)
    first = next(example for example in examples if example.name == "top-terms")
    return visit.page(
        "query", query=query or first.query, examples=examples, prefixes=names, **values
    )


def _shown(result: Result) -> dict[str, Any]:
    """Give the head of an answer as a table of RDF terms."""
    if result.media_type == GRAPH_TYPES["nt"]:
        quads = islice(ox.parse(result.file, ox.RdfFormat.N_TRIPLES, lenient=True), _SHOWN)
        rows: list[list[Any]] = [[q.subject, q.predicate, q.object] for q in quads]
        header, formats = ["subject", "predicate", "object"], list(GRAPH_TYPES)
    else:
        table = ox.parse_query_results(result.file, ox.QueryResultsFormat.TSV)
        if isinstance(table, ox.QueryBoolean):
            header, rows = ["answer"], [[ox.Literal(bool(table))]]
        else:
            header = [variable.value for variable in table.variables]
            rows = [list(solution) for solution in islice(table, _SHOWN)]
        formats = [SHEET, "json", "xml"]
    cells = [[(isinstance(t, ox.NamedNode), getattr(t, "value", t or "")) for t in r] for r in rows]
    total = max(result.n_rows, len(rows))
    return {"header": header, "rows": cells, "total": total, "formats": formats}


ROUTES = [
    Route("/sparql", endpoint, methods=["GET", "POST"]),
    Route("/query", partial(in_query_thread, _page)),
]
