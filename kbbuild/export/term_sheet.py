"""The ranked list of candidates, as people read it."""

from collections.abc import Mapping

import polars as pl


def term_sheet(terms: pl.DataFrame, forms: pl.DataFrame, *extra: str) -> pl.DataFrame:
    """Give all candidates, best first, with their forms joined by `|`, most frequent first."""
    joined = (
        forms.sort("term_id", "frequency", "form", descending=[False, True, False])
        .group_by("term_id", maintain_order=True)
        .agg("form")
        .select("term_id", forms=pl.col("form").list.join("|"))
    )
    ranked = terms.join(joined, on="term_id", how="left").sort("rank")
    return ranked.select("label", "forms", "frequency", "score", "selected", *extra)


def review_sheet(tables: Mapping[str, pl.DataFrame], build_id: str | None) -> pl.DataFrame:
    """Add each term's IRI, and empty columns for a reviewer to fill in."""
    concepts = tables["concepts"].sort("sense", "concept_id").unique("term_id", keep="first")
    terms = tables["terms"].join(concepts.select("term_id", "iri"), on="term_id", how="left")
    empty = pl.lit(None, pl.String)
    return term_sheet(terms, tables["term_forms"], "iri").with_columns(
        decision=empty, value=empty, note=empty, build_id=pl.lit(build_id)
    )
