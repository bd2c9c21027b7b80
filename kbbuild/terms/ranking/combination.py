"""Rankers that combine measures with no training."""

import numpy as np
import polars as pl

from kbbuild.terms.measures.evidence import Evidence
from kbbuild.terms.measures.scaling import standardised
from kbbuild.terms.ranking.scores import Ranking

DEFAULT_WEIGHTS = {"tf": 1.0, "tf_idf": 1.0, "c_value": 1.0, "weirdness": 1.0}


def linear(evidence: Evidence) -> Ranking:
    """Rank by `linear_combination` of the chosen measures."""
    return Ranking(linear_combination(_weighted(evidence)))


def voting(evidence: Evidence) -> Ranking:
    """Rank by `votes` of the chosen measures."""
    return Ranking(votes(_weighted(evidence)))


def linear_combination(columns: list[tuple[float, np.ndarray]]) -> np.ndarray:
    """Add up measures, each given after its weight.

    Formula:
        sum(weight * standardised(measure))

    Source:
        Astrakhantsev, Fedorenko and Turdakov (2015).

    Departures:
        Measures are standardised first; otherwise the one with the largest unit would decide.
    """
    return np.sum([weight * standardised(values) for weight, values in columns], axis=0)


def votes(columns: list[tuple[float, np.ndarray]]) -> np.ndarray:
    """Add up the reciprocal ranks under measures, each given after its weight.

    Formula:
        sum(weight / rank under the measure)

    Source:
        Astrakhantsev, Fedorenko and Turdakov (2015), equation 21, which has no weights.

    Departures:
        Tied candidates share their mean rank, and one with no value gets no vote.
    """
    ranks = [(weight, pl.Series(-values).fill_nan(None).rank()) for weight, values in columns]
    return np.sum([(weight / rank).fill_null(0).to_numpy() for weight, rank in ranks], axis=0)


def _weighted(evidence: Evidence) -> list[tuple[float, np.ndarray]]:
    weights = evidence.settings.weights or DEFAULT_WEIGHTS
    return [(weight, evidence.measure(name)) for name, weight in sorted(weights.items())]
