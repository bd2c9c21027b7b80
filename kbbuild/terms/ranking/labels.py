"""Find the candidates that the user has judged."""

from collections.abc import Callable, Sequence

import numpy as np
import polars as pl

from kbbuild.terms.lookup import TermLookup

_VERDICTS = {"accept": 1, "reject": -1}


def decided(
    decisions: pl.DataFrame | None,
    candidates: pl.DataFrame,
    forms: Callable[[], pl.DataFrame],
    language: str,
) -> np.ndarray:
    """Give 1 where the last decision was accept, -1 where it was reject, and otherwise 0."""
    verdicts = np.zeros(len(candidates), dtype=np.int8)
    if decisions is None or not decisions["action"].is_in(list(_VERDICTS)).any():
        return verdicts
    lookup = TermLookup(candidates, forms(), language)
    for subject, action in decisions.select("subject", "action").iter_rows():
        if action in _VERDICTS and (term_id := lookup.find(subject)) is not None:
            verdicts[term_id] = _VERDICTS[action]
    return verdicts


def listed(gold: Sequence[str], forms: pl.DataFrame, n_terms: int) -> np.ndarray:
    """Mark the candidates that have a form in the gold list, whatever its case."""
    wanted = pl.Series(gold, dtype=pl.String).str.to_lowercase().implode()
    found = forms.filter(pl.col("form").str.to_lowercase().is_in(wanted))
    return np.bincount(found["term_id"].to_numpy(), minlength=n_terms) > 0
