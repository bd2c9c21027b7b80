"""Concordances and documents."""

import polars as pl
from starlette.exceptions import HTTPException
from starlette.responses import Response

from kbbuild.api.browsing import concordance
from kbbuild.web.site import Visit, route

_LINES, _DOCUMENTS, _SENTENCES = 50, 100, 200


def lines(visit: Visit) -> Response:
    """Show the occurrences `of` a concept, or of any `text`."""
    preview, text = visit.preview, visit.get("text")[:200]
    concept = visit.concept(visit.get("of")) if visit.get("of") else None
    if concept:
        found = concordance.occurrences(preview, concept)
    else:
        found = concordance.text_occurrences(preview.build, [text], any_case=True)
    order, pager = visit.choice("order", concordance.ORDERS), visit.pager(len(found), _LINES)
    shown = concordance.ordered(preview.build, found, order)[pager.rows]
    return visit.page(
        "concordance",
        concept=concept,
        text=text,
        lines=concordance.lines(preview.build, shown),
        is_cut=not (concept and concept.slug) and concordance.is_cut(found),
        pager=pager,
        orders=concordance.ORDERS,
        order=order,
    )


def documents(visit: Visit) -> Response:
    table = visit.preview["documents"]
    aside = table.filter(pl.col("status") != "read")
    words = pl.concat_str("document_id", "title", separator=" ", ignore_nulls=True)
    table = (aside if visit.get("aside") else table).filter(
        words.str.to_lowercase().str.contains(visit.get("title").lower(), literal=True)
    )
    pager = visit.pager(len(table), _DOCUMENTS)
    return visit.page(
        "documents", rows=table[pager.rows].to_dicts(), pager=pager, n_aside=len(aside)
    )


def document(visit: Visit) -> Response:
    """Show a document, on the page that has the sentence `at`, which is numbered within it."""
    preview, name = visit.preview, visit.get("id")
    found = preview["documents"].filter(document_id=name)
    if found.is_empty():
        raise HTTPException(404, f"`{name}` is not a document of this build.")
    ids = preview["sentences"].filter(document_id=name)["sentence_id"]
    at = visit.number("at", 0)
    pager = visit.pager(len(ids), _SENTENCES, default=(at - 1) // _SENTENCES + 1)
    quotes = concordance.quotes(preview, ids[pager.rows].to_list())
    return visit.page(
        "document", document=found.row(0, named=True), quotes=quotes, pager=pager, at=at
    )


ROUTES = [
    route("/concordance", lines),
    route("/documents", documents),
    route("/document", document),
]
