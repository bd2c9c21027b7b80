"""Cut documents into passages of bounded size."""

from collections.abc import Iterator

import polars as pl

from kbbuild.corpus.readers.records import PAGE_BREAK

PASSAGE_CHARS = 1_000_000


def passages(documents: pl.DataFrame) -> pl.DataFrame:
    """Give document, page, format and text, in reading order, for the documents read."""
    kept = documents.with_row_index("document").filter(pl.col("status") == "read")
    rows = [
        (document, page, "text" if page else kind, passage)
        for document, kind, text in kept.select("document", "format", "text").iter_rows()
        for page, part in (
            enumerate(text.split(PAGE_BREAK), 1) if kind == "pages" else [(None, text)]
        )
        for passage in cut(part)
        if passage
    ]
    schema = {"document": pl.UInt32, "page": pl.UInt32, "format": pl.String, "text": pl.String}
    return pl.DataFrame(rows, schema, orient="row")


def cut(text: str) -> Iterator[str]:
    """Cut a long text at the strongest break near each limit."""
    start = 0
    while len(text) - start > PASSAGE_CHARS:
        limit = start + PASSAGE_CHARS
        breaks = (
            found + len(mark)
            for mark in ("\n\n", ".\n", ". ", "\n", " ")
            if (found := text.rfind(mark, start + PASSAGE_CHARS // 2, limit)) >= 0
        )
        end = next(breaks, limit)
        yield text[start:end]
        start = end
    yield text[start:]
