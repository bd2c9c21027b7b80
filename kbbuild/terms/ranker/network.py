"""A feed-forward network with one hidden layer, run in NumPy."""

from dataclasses import dataclass
from functools import cache

import numpy as np

from kbbuild.parallel import parallel_map
from kbbuild.terms.ranker.features import Features
from kbbuild.terms.ranker.lexicon import WEIGHTS


@dataclass(frozen=True, eq=False)
class Network:
    """Inputs are clipped to the range seen in training, since nothing is known beyond it."""

    names: np.ndarray  # of the inputs, as `Features.names` gives them
    low: np.ndarray
    high: np.ndarray
    hidden: np.ndarray  # inputs by units
    hidden_bias: np.ndarray
    output: np.ndarray
    output_bias: np.ndarray

    def apply(self, inputs: np.ndarray) -> np.ndarray:
        """Give the log odds for rows of inputs."""
        sums = np.clip(inputs, self.low, self.high) @ self.hidden
        sums += self.hidden_bias
        return np.maximum(sums, 0, out=sums) @ self.output + self.output_bias

    def log_odds(self, features: Features) -> np.ndarray:
        """Give each candidate's log odds of being a term."""
        if self.names.tolist() != features.names:
            raise ValueError("The ranker's weights are for other features. Train it again.")
        parts = parallel_map(lambda rows: self.apply(features.matrix(rows)), features.blocks())
        return np.concatenate(parts).astype(float)


@cache
def load_network(name: str) -> Network:
    with np.load(WEIGHTS / f"{name}.npz") as stored:
        return Network(**stored)


def sigmoid(log_odds: np.ndarray) -> np.ndarray:
    return (1 + np.tanh(log_odds / 2)) / 2


def logit(probability: np.ndarray) -> np.ndarray:
    return 2 * np.arctanh(2 * np.clip(probability, 1e-12, 1 - 1e-12) - 1)
