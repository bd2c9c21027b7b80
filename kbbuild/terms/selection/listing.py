"""The ranked list that `kbbuild terms` writes."""

import polars as pl


def term_list(terms: pl.DataFrame, forms: pl.DataFrame) -> pl.DataFrame:
    """Give label, forms, frequency, score and selected for all candidates, best first."""
    joined = (
        forms.sort("frequency", "form", descending=[True, False])
        .group_by("term_id")
        .agg(forms="form")
        .with_columns(pl.col("forms").list.join("|"))
    )
    return (
        terms.join(joined, on="term_id")
        .sort("rank")
        .select("label", "forms", "frequency", "score", "selected")
    )
