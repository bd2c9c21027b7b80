"""A concept's occurrences in context, and the documents that they come from."""

import re
from collections.abc import Sequence
from itertools import islice
from typing import Any, NamedTuple

import numpy as np
import polars as pl

from kbbuild.api.browsing.build import Build, Concept
from kbbuild.api.browsing.preview import Preview

ORDERS = {"corpus": "as in the corpus", "left": "by the left context", "right": "by the right"}
_CONTEXT = 160  # characters on each side
_MOST_SENTENCES = 20_000  # searched for a text that has no recorded mentions
_SPANS = dict.fromkeys(["sentence_id", "start_char", "end_char"], pl.Int64)

Piece = tuple[str, Concept | None]  # a stretch of a sentence, and the concept that it mentions


class Quote(NamedTuple):
    sentence_id: int
    source: dict[str, Any]  # the sentence's row and its document's
    pieces: list[Piece]


def occurrences(preview: Preview, concept: Concept) -> pl.DataFrame:
    """Give sentence_id, start_char, end_char and outermost, in the corpus's order.

    The build records the mentions of concepts alone, so a candidate's forms are searched for.
    """
    build, found = preview.build, []
    for part in preview.parts(concept):
        if part.slug:
            found.append(build["mentions"].filter(concept_id=part.id).select(*_SPANS, "outermost"))
        else:
            forms = build["term_forms"].filter(pl.col("term_id").eq_missing(part.term_id))["form"]
            found.append(text_occurrences(build, forms.to_list() or [part.name]))
    return pl.concat(found, how="vertical_relaxed").sort("sentence_id", "start_char")


def text_occurrences(build: Build, forms: Sequence[str], *, any_case: bool = False) -> pl.DataFrame:
    """Find whole words as `occurrences` does, in the first 20,000 sentences that hold them."""
    words = [form.split() for form in sorted(forms, key=len, reverse=True) if form.strip()]
    spans = []
    if words:
        flags = "(?i)" * any_case
        escaped = (pl.Series(form).str.escape_regex().str.join(r"\s+").item() for form in words)
        rows = build["sentences"].filter(pl.col("text").str.contains(flags + "|".join(escaped)))
        either = "|".join(r"\s+".join(map(re.escape, form)) for form in words)
        whole = re.compile(rf"{flags}(?<!\w)(?:{either})(?!\w)")
        texts = rows.select("sentence_id", "text").iter_rows()
        for number, text in islice((row for row in texts if whole.search(row[1])), _MOST_SENTENCES):
            spans += [(number, *match.span()) for match in whole.finditer(text)]
    return pl.DataFrame(spans, _SPANS, orient="row").with_columns(outermost=True)


def is_cut(found: pl.DataFrame) -> bool:
    """Say whether a search for a text stopped before the end of the corpus."""
    return found["sentence_id"].n_unique() >= _MOST_SENTENCES


def sample(found: pl.DataFrame, size: int) -> pl.DataFrame:
    """Take occurrences from all over the corpus; if there are enough, none in a longer term."""
    if len(alone := found.filter("outermost")) >= size:
        found = alone
    return found[np.linspace(0, len(found) - 1, size, dtype=int)] if len(found) > size else found


def ordered(build: Build, found: pl.DataFrame, order: str) -> pl.DataFrame:
    """Sort occurrences by the words on one side, the nearest word first."""
    if order not in ("left", "right"):
        return found
    words = pl.col(order).str.to_lowercase().str.extract_all(r"\w+")
    key = _with_context(build, found).select(words.list.reverse() if order == "left" else words)
    return found[key.to_series().list.join(" ").replace("", None).arg_sort(nulls_last=True)]


def lines(build: Build, found: pl.DataFrame) -> list[dict[str, Any]]:
    """Give `left`, `keyword` and `right` for each occurrence, with its source."""
    return _with_sources(build, _with_context(build, found)).to_dicts()


def quotes(
    preview: Preview, sentence_ids: Sequence[int], only: Sequence[Concept] | None = None
) -> list[Quote]:
    """Give sentences with their mentions marked: the outermost, or `only` some concepts'."""
    build = preview.build
    mentions = build["mentions"].filter(pl.col("sentence_id").is_in(list(sentence_ids)))
    wanted = [part.id for concept in only or () for part in preview.parts(concept)]
    mentions = mentions.filter("outermost" if only is None else pl.col("concept_id").is_in(wanted))
    spans = mentions.sort("start_char", -pl.col("end_char")).rows_by_key("sentence_id", named=True)
    rows = _with_sources(build, build["sentences"][list(sentence_ids)]).to_dicts()
    return [
        Quote(row["sentence_id"], row, _pieces(preview, row["text"], spans[row["sentence_id"]]))
        for row in rows
    ]


def _pieces(preview: Preview, text: str, spans: list[dict[str, Any]]) -> list[Piece]:
    pieces: list[Piece] = []
    done = 0
    for span in spans:
        concept = preview.concepts[preview.final(span["concept_id"])]
        if span["start_char"] >= done and concept.is_live:
            start, end = span["start_char"], span["end_char"]
            pieces += [(text[done:start], None), (text[start:end], concept)]
            done = end
    return [*pieces, (text[done:], None)]


def _with_context(build: Build, found: pl.DataFrame) -> pl.DataFrame:
    text, start, end = pl.col("text"), pl.col("start_char"), pl.col("end_char")
    left, right = text.str.head(start).str.tail(_CONTEXT), text.str.slice(end, _CONTEXT)
    goes_on = text.str.len_chars() > end + _CONTEXT
    sentences = build["sentences"][found["sentence_id"]].drop("sentence_id")
    return found.hstack(sentences).with_columns(
        left=pl.when(start > _CONTEXT).then(left.str.replace(r"^\S*", "…")).otherwise(left),
        keyword=text.str.slice(start, end - start),
        right=pl.when(goes_on).then(right.str.replace(r"\S*$", "…")).otherwise(right),
    )


def _with_sources(build: Build, sentences: pl.DataFrame) -> pl.DataFrame:
    return sentences.join(build["documents"], on="document_id", maintain_order="left")
