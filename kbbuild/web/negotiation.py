"""Choose the format of an answer."""

import mimeparse
from starlette.requests import Request

from kbbuild.api.query_worker import SHEET

# By the name that `format=` takes, which is also the file's extension. The first is the default.
TABLE_TYPES = {
    "json": "application/sparql-results+json",
    "xml": "application/sparql-results+xml",
    "csv": "text/csv",
    "tsv": "text/tab-separated-values",
}
GRAPH_TYPES = {
    "ttl": "text/turtle",
    "rdf": "application/rdf+xml",
    "jsonld": "application/ld+json",
    "nt": "application/n-triples",
}
HTML = "text/html"

_LOOSE = {"application/json": "json", "application/xml": "xml", "text/xml": "xml"}
_LOOSE |= {"application/x-turtle": "turtle", "text/n3": "turtle"}
_GRAPH_NAMES = {"json": "jsonld", "xml": "rdf", "turtle": "ttl"}


def table_type(request: Request, named: str = "") -> str | None:
    """Give the media type for a table or a truth value; None if the client takes none."""
    return _choose(request, TABLE_TYPES, TABLE_TYPES | {SHEET: SHEET}, named)


def graph_type(request: Request, named: str = "", *, html: bool = False) -> str | None:
    """Give the media type for a graph, which with `html` is by default a page."""
    names = GRAPH_TYPES | {name: GRAPH_TYPES[same] for name, same in _GRAPH_NAMES.items()}
    return _choose(request, ({"html": HTML} if html else {}) | GRAPH_TYPES, names, named)


def _choose(
    request: Request, types: dict[str, str], names: dict[str, str], named: str
) -> str | None:
    if named in names:
        return names[named]
    loose = {other: names[name] for other, name in _LOOSE.items() if name in names}
    offered = [*types.values(), *loose]
    try:
        best = mimeparse.best_match(reversed(offered), request.headers.get("accept") or "*/*")
    except ValueError:
        best = offered[0]
    return loose.get(best, best) or None
