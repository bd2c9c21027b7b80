"""Rank the candidates, and decide how far down the ranking the terms go."""

import math
from collections.abc import Sequence

import numpy as np
import polars as pl

from kbbuild.terms.settings import SelectionSettings

# Vocabulary grows about as the square root of a corpus's size (Heaps' law). These multiples of
# that root give the number of terms: without probabilities, and as bounds on what they suggest.
_FEWEST, _USUAL, _MOST = 1, 5, 10
_ALWAYS = 50  # too little text to tell terms from other phrases
# A released term stays until it ranks this many times as far down as the cut-off.
_RELEASED_MARGIN = 2
_RECALL = 0.8  # the share of a corpus's terms that are eligible candidates, as measured on GENIA
_LEAST_IF_DEFINED = 0.01  # `The first meeting is a chance to...` defines no term

ELIGIBLE = ~pl.col("is_general") & ~pl.col("is_fragment")


def best_expected_f1(probability: np.ndarray, recall: float = 1) -> int:
    """Give the length of the head of a ranking that has the highest expected F1.

    Formula:
        2 * sum(probability[:n]) / (n + sum(probability) / recall)

        `recall` is the share of all terms that the ranking holds.

    Source:
        The plug-in rule: precision and recall with expected counts in place of true ones.
    """
    found = np.concatenate([[0], np.cumsum(probability)])
    size = np.arange(len(found))
    return int(np.argmax(found / np.maximum(size + found[-1] / recall, 1e-12)))


def automatic_size(ranked: pl.DataFrame, n_tokens: int) -> int:
    """Give the number of terms to take from eligible candidates in order of rank."""
    root = math.sqrt(n_tokens)
    size = _USUAL * root
    if "probability" in ranked and not ranked["probability"].has_nulls():
        suggested = best_expected_f1(ranked["probability"].to_numpy(), _RECALL)
        size = min(max(suggested, _FEWEST * root), _MOST * root)
    return max(round(size), _ALWAYS)


def rank_and_select(
    terms: pl.DataFrame,
    settings: SelectionSettings,
    n_tokens: int,
    released: set[str],
    defined: Sequence[int] = (),
) -> pl.DataFrame:
    """Add `rank` and `selected` to terms with a score and the curator's `verdict`, or null.

    The terms that the corpus has `defined` are selected too, unless the user set the cut-off.
    """
    ranked = _best_first(terms, "score").with_row_index("rank", offset=1)
    # Verdicts play no part here, so that rejecting one term does not let in another. They may
    # have fixed a score, but never a probability.
    if "probability" in ranked:
        ranked = _best_first(ranked, "probability")
    pool = ranked.filter(ELIGIBLE)
    limits = [] if settings.max_terms is None else [settings.max_terms]
    if settings.min_score is not None:
        merit = pool["probability" if "probability" in pool else "score"]
        limits.append(int((merit >= settings.min_score).sum()))
    size = min(limits) if limits else automatic_size(pool, n_tokens)

    place = ELIGIBLE.cum_sum()
    was_released = pl.col("key").is_in(pl.Series(sorted(released), dtype=pl.String).implode())
    kept = was_released & (place <= _RELEASED_MARGIN * size)
    is_defined = pl.col("term_id").is_in([] if limits else defined)
    if "probability" in ranked:
        is_title = pl.col("is_name") & (pl.col("label") != pl.col("label").str.to_uppercase())
        is_defined &= (pl.col("probability") >= _LEAST_IF_DEFINED) | is_title
    by_rule = pl.col("known") | kept | (ELIGIBLE & ((place <= size) | is_defined))
    return (
        ranked.with_columns(selected=pl.col("verdict").fill_null(by_rule))
        .select(*terms.columns, "rank", "selected")
        .drop("verdict")
        .sort("term_id")
    )


def _best_first(terms: pl.DataFrame, merit: str) -> pl.DataFrame:
    return terms.sort(merit, "frequency", "key", descending=[True, True, False], nulls_last=True)
