"""Count once what the corpus repeats: documents, nearly equal documents and boilerplate."""

import numpy as np
import polars as pl

from kbbuild.corpus.cleaning.boilerplate import Passages, without_repeats
from kbbuild.corpus.cleaning.near_duplicates import near_duplicates
from kbbuild.corpus.cleaning.prints import fingerprint
from kbbuild.corpus.readers.records import READ
from kbbuild.corpus.readers.settings import ReadingSettings

DUPLICATE, NEAR_DUPLICATE, ONLY_BOILERPLATE = "duplicate", "near-duplicate", "boilerplate"
BOILERPLATE = pl.Schema({"text": pl.String, "n_documents": pl.UInt32})

MIN_WORDS = 10  # a shorter text recurs because people say it often, not because it was copied
MAX_COMPARED = 10 * 10**6  # bytes; a larger document is only tested for exact copies

_SIZE = pl.col("text").str.len_bytes()


def counted_once(
    documents: pl.DataFrame, settings: ReadingSettings
) -> tuple[pl.DataFrame, pl.DataFrame]:
    """Set copies aside and cut boilerplate out. Gives the documents and the boilerplate.

    The longest text stands for its copies. Ties go by digest, so the text that is kept does not
    depend on the names or the order of files.
    """
    name, status, text = documents["document_id"], documents["status"].clone(), documents["text"]
    ranked = (
        documents.with_row_index("row")
        .filter(
            pl.col("status") == READ,
            pl.col("text").str.contains(rf"(?:[^ \n]+[ \n]+){{{MIN_WORDS - 1}}}[^ \n]"),
        )
        .sort(-_SIZE.cast(pl.Int64), "digest", pl.col("document_id").str.len_chars(), "row")
    )
    # Longer texts that differ in spacing are found as near-duplicates.
    short = pl.when(_SIZE < 1000).then("text").str.replace_all(r"\s+", " ").str.strip_chars()
    ranked = ranked.with_columns(first=pl.col("row").first().over(pl.coalesce(short, "digest")))
    copies = ranked.filter(pl.col("row") != pl.col("first"))
    status.scatter(copies["row"], f"{DUPLICATE}: of " + name.gather(copies["first"]))

    ranked = ranked.filter(
        pl.col("row") == pl.col("first"), _SIZE <= MAX_COMPARED, pl.col("format") != "conllu"
    )
    if len(ranked) < 2:
        return documents.with_columns(status), BOILERPLATE.to_frame()
    rows, data = ranked["row"], ranked["text"].cast(pl.Binary).to_list()
    prints = fingerprint(data)
    passages, counted = Passages(prints, settings.boilerplate_documents), np.ones(len(data), bool)
    near = near_duplicates(prints, settings.near_duplicate_similarity, passages.repeated(counted))
    counted[list(near)] = False
    if near:
        originals = name.gather(rows.gather(list(near.values())))
        status.scatter(rows.gather(list(near)), f"{NEAR_DUPLICATE}: of " + originals)

    changed, dropped = without_repeats(data, prints, passages.repeated(counted))
    if changed:
        text = text.clone().scatter(rows.gather(list(changed)), list(changed.values()))
    if emptied := [number for number, left in changed.items() if left.isspace()]:
        status.scatter(rows.gather(emptied), f"{ONLY_BOILERPLATE}: other documents have all of it")
    boilerplate = pl.DataFrame(list(dropped.items()), BOILERPLATE, orient="row")
    return documents.with_columns(status, text), boilerplate.sort(
        -pl.col("n_documents").cast(pl.Int64), "text"
    )
