"""How far a verdict on one candidate bears on another."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np
from scipy import sparse

from kbbuild.spaces.weighting import unit_rows
from kbbuild.terms.ranker.features import Features

# The prior variance, in log odds, of what each kind of trait explains of a curator's taste.
VARIANCES = {
    "strictness": 0.1,
    "trust": 0.03,
    "usage": 0.5,
    "meaning": 1.0,
    "head_meaning": 0.5,
    "head": 0.5,
    "words": 0.5,
}

Traits = dict[str, np.ndarray | sparse.csr_array]


@dataclass(frozen=True, eq=False)
class Likeness:
    """The covariance of a Gaussian process over candidates: a sum of products of their traits."""

    features: Features
    log_odds: np.ndarray  # before any decision

    def between(self, rows: np.ndarray, others: np.ndarray) -> np.ndarray:
        """Give the covariance of each of some candidates with each of some others."""
        left, right = self.traits(rows), self.traits(others)
        covariance = np.zeros((len(rows), len(others)))
        for name, variance in VARIANCES.items():
            covariance += variance * _dense(left[name] @ right[name].T)
        return covariance

    def spread(self, rows: np.ndarray, weights: np.ndarray) -> np.ndarray:
        """Give every candidate's weighted sum of covariances with some, in linear time."""
        pulls = {name: VARIANCES[name] * (t.T @ weights) for name, t in self.traits(rows).items()}
        blocks = (self.traits(rows) for rows in self.features.blocks())
        return np.concatenate([sum(each[name] @ pulls[name] for name in pulls) for each in blocks])

    def traits(self, rows: np.ndarray) -> Traits:
        vocabulary, size = self.features.vocabulary, len(rows)
        members, head = vocabulary.members[rows], vocabulary.head[rows]
        centre, scale = self._usage_scale
        return {
            "strictness": np.ones((size, 1)),
            "trust": self.log_odds[rows, None],
            "usage": np.clip((self._usage(rows) - centre) / scale, -4, 4) / np.sqrt(len(scale)),
            "meaning": unit_rows(members @ vocabulary.vectors),
            "head_meaning": vocabulary.vectors[head],
            "head": sparse.csr_array((np.ones(size), head, np.arange(size + 1)), members.shape),
            "words": unit_rows(members),
        }

    def _usage(self, rows: np.ndarray) -> np.ndarray:
        head = self.features.vocabulary.head[rows]
        own = [values[rows] for values in self.features.of_term.values()]
        return np.array(own + [values[head] for values in self.features.of_word.values()]).T

    @cached_property
    def _usage_scale(self) -> tuple[np.ndarray, np.ndarray]:
        usage = self._usage(np.arange(0, len(self.features), len(self.features) // 20_000 + 1))
        return usage.mean(axis=0), np.maximum(usage.std(axis=0), 0.2)


def _dense(matrix: np.ndarray | sparse.csr_array) -> np.ndarray:
    return matrix if isinstance(matrix, np.ndarray) else matrix.toarray()
