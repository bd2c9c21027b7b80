"""Cut documents into passages of bounded size, and group those into shards."""

import hashlib
import zlib
from collections.abc import Iterator

import polars as pl

from kbbuild.corpus.readers.records import PAGE_BREAK

PASSAGE_CHARS = 1_000_000
SHARD_CHARS = 2_000_000


def passages(documents: pl.DataFrame) -> pl.DataFrame:
    """Give document, page, format, text and shard, in reading order, for the documents read.

    Where a shard ends depends on the text there, not on its position, so an edit changes only
    the shard that holds it. A shard's name is the hash of its content.
    """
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
    shards: list[str] = []
    content, size = hashlib.sha256(), 0
    for count, (_, _, kind, text) in enumerate(rows, 1):
        data = text.encode()
        content.update(f"{kind} {len(data)} ".encode() + data)
        size += len(data)
        # The annotator pays once a shard for each distinct word, so small shards are slow.
        by_chance = size >= SHARD_CHARS and zlib.crc32(data) / 2**32 < 2 * len(data) / SHARD_CHARS
        if by_chance or size >= 2 * SHARD_CHARS or count == len(rows):
            shards += [content.hexdigest()[:32]] * (count - len(shards))
            content, size = hashlib.sha256(), 0
    schema = {"document": pl.UInt32, "page": pl.UInt32, "format": pl.String, "text": pl.String}
    return pl.DataFrame(rows, schema, orient="row").with_columns(
        shard=pl.Series(shards, dtype=pl.String)
    )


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
