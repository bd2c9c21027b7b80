"""Choose the terms to ask the curator about."""

import numpy as np
import polars as pl

from kbbuild.terms.measures.scaling import best_rows
from kbbuild.terms.ranker.learning import Taste
from kbbuild.terms.ranker.network import sigmoid

N_QUESTIONS = 200
_POOL = 1200
_DOUBTFUL = 0.8  # in log odds: how near the cut-off a term must be for learning to carry it across


def questions(taste: Taste, rows: np.ndarray, cut: float, stake: np.ndarray) -> pl.DataFrame:
    """Give `term_id` and `gain` for the most useful questions about some candidates, best first.

    `cut` is the log odds at the cut-off, and `stake` what it is worth to get each candidate right.
    An answer settles its own term, and moves like terms that lie near the cut-off. Each question
    is chosen as if the earlier ones were answered, so the list does not dwell on one family.
    """
    probability, at_cut = sigmoid(taste.log_odds[rows]), sigmoid(np.array(cut))
    settled = stake[rows] * np.minimum(probability * (1 - at_cut), (1 - probability) * at_cut)
    pool = best_rows(settled, _POOL)
    rows, settled, probability = rows[pool], settled[pool], probability[pool]
    distance = (taste.log_odds[rows] - cut) / _DOUBTFUL
    density = np.exp(-(distance**2) / 2) / (_DOUBTFUL * np.sqrt(2 * np.pi))
    # A move of variance v gains v / 2 for each term in a unit of log odds about the cut-off.
    worth = stake[rows] * density * at_cut * (1 - at_cut) / 2
    noise = 1 / np.maximum(probability * (1 - probability), 1e-6)

    doubt = taste.doubt(rows)
    variance, reach = doubt.diagonal().copy(), worth @ doubt**2
    explained = np.zeros((min(N_QUESTIONS, len(rows)), len(rows)))  # a Cholesky factor's rows
    asked: list[int] = []
    gains = []
    for n in range(len(explained)):
        gain = (settled + reach / (variance + noise)).round(5)
        gain[asked] = -1
        best = int(np.argmax(gain))
        asked.append(best)
        gains.append(gain[best])
        earlier = explained[:n]
        moved = (doubt[best] - earlier[:, best] @ earlier) / np.sqrt(variance[best] + noise[best])
        pull = worth * moved
        reach += moved * (moved * (pull @ moved) - 2 * (doubt @ pull - earlier @ pull @ earlier))
        variance -= moved**2
        explained[n] = moved
    # An answer can raise another question's gain, but the figures must sort as the list does.
    return pl.DataFrame({"term_id": rows[asked], "gain": np.minimum.accumulate(np.array(gains))})
