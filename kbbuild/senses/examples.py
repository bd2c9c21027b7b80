"""Read the user's examples of senses, and the curator's splits."""

import re
from collections.abc import Callable
from dataclasses import replace

import numpy as np
import polars as pl

from kbbuild.corpus.assembly import merge
from kbbuild.corpus.columns import Corpus
from kbbuild.corpus.languages import LANGUAGES
from kbbuild.errors import BuildError
from kbbuild.senses.concordance import concordance_corpus

COLUMNS = ("term", "sense", "example")
_WORD = re.compile(r"\w+[+#]*|[^\w\s]")
_SLACK = 4  # a form may have this many more words and marks than the term as it was typed


def check_cells(examples: pl.DataFrame) -> None:
    """Refuse a row that lacks something."""
    for row in examples.iter_rows(named=True):
        if empty := [name for name in COLUMNS if not row[name]]:
            raise BuildError(
                f"{row['place']}: the {empty[0]} is empty. Give a term, a name for its sense and "
                "a sentence that uses it so, such as `bank,river,The bank is eroding.`"
            )


def as_lines(examples: pl.DataFrame, find: Callable[[pl.Series], pl.Series]) -> pl.DataFrame:
    """Add left, target and right. `find` gives the `term_id` that each text is a form of.

    Spellings of a sense's name that differ in case alone become the first of them.
    """
    places = [
        (row, first.start(), last.end(), text[first.start() : last.end()])
        for row, (term, text) in enumerate(examples.select("term", "example").iter_rows())
        for words in [list(_WORD.finditer(text))]
        for at, first in enumerate(words)
        for last in words[at : at + len(_WORD.findall(term)) + _SLACK]
    ]
    found = pl.DataFrame(places, ["row", "first", "last", "target"], orient="row")
    found = found.filter(find(found["target"]) == examples["term_id"].gather(found["row"]))
    found = found.sort("row", pl.col("last") - pl.col("first"), "first")
    found = found.unique("row", keep="first", maintain_order=True)
    if len(found) < len(examples):
        faulty = examples.filter(~pl.int_range(pl.len()).is_in(found["row"].implode()))
        more = ", ".join(map(str, faulty["line"][1:11]))
        raise BuildError(
            f"{faulty['place'][0]}: the example does not contain `{faulty['term'][0]}`. "
            "Give a sentence that uses the term."
            + (f" These lines have the same fault: {more}." if more else "")
        )
    return examples.with_columns(
        pl.col("sense").first().over("term_id", pl.col("sense").str.to_lowercase()),
        left=pl.col("example").str.head(found["first"]),
        target=found["target"],
        right=pl.col("example").str.slice(found["last"]),
    )


def with_examples(corpus: Corpus, lines: pl.DataFrame) -> tuple[Corpus, pl.DataFrame]:
    """Put the examples after the corpus, a document each, and give them their start and end."""
    if corpus.language not in LANGUAGES:
        raise BuildError(
            f"{lines['place'][0]}: examples cannot be read in `{corpus.language}`, which is not "
            "built in. Remove them, and write `TERM,split,WORD | WORD` in data/curation.csv."
        )
    added, spans = concordance_corpus(lines, corpus.language)
    documents = added.sentence_document + corpus.sentence_document.max(initial=0) + np.uint32(1)
    merged = merge(corpus.language, [corpus, replace(added, sentence_document=documents)])
    return merged, lines.with_columns(start=spans.start + len(corpus), end=spans.end + len(corpus))
