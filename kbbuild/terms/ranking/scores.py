"""Rank the candidates by a named method, and lay the result out as a table."""

from importlib import import_module
from typing import TYPE_CHECKING, NamedTuple

import numpy as np
import polars as pl

from kbbuild.terms.measures.evidence import Evidence
from kbbuild.terms.measures.registry import MEASURES
from kbbuild.terms.measures.resources import MissingResourceError
from kbbuild.terms.ranking.registry import RANKERS

if TYPE_CHECKING:
    # The registries import these by name, which the hash of a stage's code cannot follow.
    from kbbuild.terms.measures import (  # noqa: F401
        association,
        context,
        contrast,
        nesting,
        occurrence,
        retrieval,
        thesaurus,
        topics,
    )
    from kbbuild.terms.measures.wikipedia import categories, links  # noqa: F401
    from kbbuild.terms.ranker import default  # noqa: F401
    from kbbuild.terms.ranking import bootstrapping, combination, occurrences, supervised  # noqa: F401

SIGNIFICANT_FIGURES = 7


class Ranking(NamedTuple):
    score: np.ndarray  # higher is better
    probability: np.ndarray | None = None  # of being a term, only if it is calibrated


def rank(evidence: Evidence, method: str) -> Ranking:
    """Score every candidate. Those for which a measure has no value come last."""
    if len(evidence) == 0:
        return Ranking(np.zeros(0))
    if method in MEASURES:
        return Ranking(missing_last(evidence.measure(method)))
    module, function = RANKERS[method].split(":")
    try:
        return Ranking(*getattr(import_module(f"kbbuild.terms.{module}"), function)(evidence))
    except MissingResourceError as error:
        raise MissingResourceError(error.need, error.method or method) from None


def missing_last(values: np.ndarray) -> np.ndarray:
    """Replace NaN by a number below all the others."""
    lowest = np.fmin.reduce(values, initial=0)
    return np.where(np.isnan(values), lowest - 1 - abs(lowest) / 100, values)


def rounded(name: str, values: np.ndarray) -> pl.Series:
    """Drop the digits that vary between machines. NaN becomes null."""
    return pl.Series(name, values, pl.Float64).fill_nan(None).round_sig_figs(SIGNIFICANT_FIGURES)


def score_table(evidence: Evidence) -> pl.DataFrame:
    """Give term_id, score, probability if the ranker has one, and each measure that was needed."""
    asked = evidence.settings.measures
    values = {name: evidence.measure(name) if len(evidence) else np.zeros(0) for name in asked}
    ranking = rank(evidence, evidence.settings.method)
    values |= evidence.computed
    columns = [evidence.candidates["term_id"], rounded("score", ranking.score)]
    if ranking.probability is not None:
        columns.append(rounded("probability", ranking.probability))
    return pl.DataFrame(columns + [rounded(n, values[n]) for n in MEASURES if n in values])
