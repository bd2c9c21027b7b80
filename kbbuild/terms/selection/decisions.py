"""Apply the curator's decisions about terms: keep_apart, merge, prefer, accept and reject."""

from collections.abc import Callable

import polars as pl

from kbbuild.corpus.columns import Corpus
from kbbuild.terms.lookup import TermLookup
from kbbuild.terms.selection.regrouping import TermTables, merge_terms, split_terms


def apply_decisions(
    tables: TermTables, decisions: pl.DataFrame, language: str, corpus: Callable[[], Corpus]
) -> TermTables:
    """Apply decisions in the order of their lines, so that the later of two holds.

    Forms are parted before any are merged, and verdicts fall on the terms that result. Terms
    gain `curated`, `merged_keys`, and a `verdict` that is null where none was given.
    """
    terms = tables.terms.with_columns(
        curated=False, merged_keys=pl.lit([], dtype=pl.List(pl.String))
    )
    tables = TermTables(terms, tables.forms, tables.occurrences)

    def resolved(*actions: str, both: bool = False) -> pl.DataFrame:
        rows = decisions.filter(pl.col("action").is_in(actions)).sort("line", maintain_order=True)
        lookup = TermLookup(tables.terms, tables.forms, language)
        rows = rows.with_columns(term_id=lookup.find_all(rows["subject"]))
        rows = rows.with_columns(other_id=lookup.find_all(rows["value"]) if both else "term_id")
        return rows.drop_nulls(["term_id", "other_id"])

    apart = resolved("keep_apart", both=True).filter(pl.col("term_id") == pl.col("other_id"))
    if len(apart):
        tables = split_terms(tables, apart.select("subject", "value").rows(), corpus())
    merges = resolved("merge", both=True)
    if len(merges):
        tables = merge_terms(tables, merges.select("term_id", "other_id").rows(), corpus())

    preferred = resolved("prefer").filter(pl.col("value") != "")
    if "language" in preferred:  # a label in another language is a translation
        preferred = preferred.filter(pl.col("language").is_in(["", language]))
    verdicts = resolved("accept", "reject")
    label = _latest(preferred, pl.col("value"), tables.terms)
    verdict = _latest(verdicts, pl.col("action") == "accept", tables.terms)
    terms = tables.terms.with_columns(
        label=pl.coalesce(label, "label"),
        verdict=verdict,
        curated=pl.col("curated") | label.is_not_null() | verdict.is_not_null(),
    )
    return TermTables(terms, tables.forms, tables.occurrences)


def _latest(rows: pl.DataFrame, value: pl.Expr, terms: pl.DataFrame) -> pl.Series:
    """Give each term the value of the last row about it, or null."""
    last = rows.unique("term_id", keep="last").select("term_id", latest=value)
    return terms.select("term_id").join(last, on="term_id", how="left", maintain_order="left")[
        "latest"
    ]
