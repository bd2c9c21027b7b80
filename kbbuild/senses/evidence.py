"""Judge whether the uses of a word fall into more than one sense.

The uses are cut in two where they differ most, and signs of the cut are weighed by a logistic
regression. `training/senses_judge.py` fits it to tell pseudowords from words of one sense.
"""

import json
from dataclasses import dataclass, fields
from functools import cache
from pathlib import Path
from typing import Literal

import numpy as np

from kbbuild.spaces.weighting import unit_rows

WEIGHTS = Path(__file__).parent / "judge.json"
MIN_SENSE = 8  # uses; fewer are no evidence of a sense
MOST_SENSES = 6
_SIDES = np.array([[0, 1], [1, 0]], dtype=np.float32)

# Whether the vectors come from a `UseSpace` of the corpus, or from general language alone.
Basis = Literal["corpus", "general"]


@dataclass(frozen=True, eq=False)
class Sample:
    """Some uses of one word, a row each."""

    local: np.ndarray
    topical: np.ndarray
    background: np.ndarray  # the mean vector of the other terms' uses in the same passage
    passage: np.ndarray  # uses within one passage are not independent evidence
    collocates: np.ndarray

    def __len__(self) -> int:
        return len(self.passage)

    def __getitem__(self, rows: np.ndarray | slice) -> "Sample":
        return Sample(*(getattr(self, field.name)[rows] for field in fields(self)))

    @property
    def vectors(self) -> np.ndarray:
        return unit_rows(self.local + self.topical)


def bisect(vectors: np.ndarray) -> np.ndarray:
    """Mark one of two sides: cut across the principal axis, then move uses to the nearer side."""
    centred = vectors - vectors.mean(axis=0)
    scatter = centred.T @ centred
    for _ in range(5):  # each squaring doubles the lead of the strongest axis
        scatter = scatter @ scatter
        scatter /= max(scatter.trace(), 1e-20)
    side = centred @ scatter[scatter.diagonal().argmax()] > 0
    for _ in range(6):
        one, other = unit_rows(_sides(side).T @ vectors)
        before, side = side, vectors @ (one - other) > 0
        if (side == before).all():
            break
    return side


def signs(sample: Sample, side: np.ndarray) -> dict[str, float]:
    """Describe a cut. Each side must have uses.

    Likeness is a mean over pairs of uses that share neither a passage nor a collocate, so that
    neither one text nor one fixed phrase passes for a sense. `own` is what is left of a use
    without the topic of its passage: two topics differ little there, and two senses much.
    """
    sides, vectors = _sides(side), sample.vectors
    apart = sample.passage[:, None] != sample.passage
    before, after = sample.collocates.T
    alike = (before[:, None] == before) & (before >= 0) | (after[:, None] == after) & (after >= 0)
    local, topical = unit_rows(sample.local), unit_rows(sample.topical)
    views = {
        "whole": vectors,
        "local": local,
        "topical": topical,
        "own": unit_rows(vectors - np.float32(0.8) * sample.background),
    }
    found = {}
    independent = (apart & ~alike).astype(np.float32)
    n_pairs = np.maximum(sides.T @ independent @ sides, 1)
    for name, view in views.items():
        (one, across), (_, other) = sides.T @ (view @ view.T * independent) @ sides / n_pairs
        found[f"{name}_distance"] = one + other - 2 * across
        found[f"{name}_cosine"] = across / np.sqrt(max(one, 0.02) * max(other, 0.02))
        found[f"{name}_weaker"] = min(one, other)

    n_pairs = np.maximum(sides.T @ apart @ sides, 1)
    (one, across), (_, other) = sides.T @ (alike & apart) @ sides / n_pairs
    found["fixed_phrase"] = np.sqrt(max(one, other))
    found["shared_collocates"] = (across + 0.002) / np.sqrt((one + 0.002) * (other + 0.002))
    together = sides.T @ ~apart @ sides
    found["mixed_passages"] = (2 * together[0, 1] + 0.4) / (together.sum() - len(side) + 4)

    axis = unit_rows((sides / sides.sum(axis=0)).T[:1] @ vectors - vectors[~side].mean(axis=0))[0]
    along = np.stack([local @ axis, topical @ axis, vectors @ axis])
    found["views_agree"] = np.cov(along[:2])[0, 1]
    spread = along[2, side].var() + along[2, ~side].var() + 1e-3
    found["gap"] = np.log1p((along[2, side].mean() - along[2, ~side].mean()) ** 2 / spread)
    n_passages = [len(np.unique(sample.passage[rows])) for rows in (side, ~side)]
    found["few_uses"] = sum(n_passages) ** -0.5
    found["few_in_smaller"] = min(n_passages) ** -0.5
    return {name: float(value) for name, value in found.items()}


def cut(sample: Sample) -> tuple[np.ndarray, dict[str, float]] | None:
    """Give the best cut with its signs, unless it leaves a side too small to be a sense."""
    if len(sample) < 2 * MIN_SENSE:
        return None
    side = bisect(sample.vectors)
    return (side, signs(sample, side)) if min(side.sum(), (~side).sum()) >= MIN_SENSE else None


def confidence(found: dict[str, float], basis: Basis) -> float:
    """Give the probability that a cut parts two senses."""
    weights = _weights()[basis]
    odds = weights["intercept"] + sum(weights[name] * value for name, value in found.items())
    return float(np.exp(-np.logaddexp(0, -odds)))


def find_senses(
    sample: Sample, basis: Basis, first: float, further: float
) -> tuple[np.ndarray, float]:
    """Cut if the confidence reaches `first`, and cut the parts while it reaches `further`.

    Gives each use's sense, and the confidence of the first cut.
    """
    sense = np.zeros(len(sample), dtype=np.int64)
    pending, confidences = [np.arange(len(sample))], []
    while pending and sense.max(initial=0) + 1 < MOST_SENSES:
        rows = pending.pop(0)
        made = cut(sample[rows])
        confidences.append(confidence(made[1], basis) if made else 0.0)
        if made and confidences[-1] >= (further if sense.any() else first):
            sense[rows[made[0]]] = sense.max() + 1
            pending += [rows[made[0]], rows[~made[0]]] if confidences[-1] >= further else []
    return sense, confidences[0]


def _sides(side: np.ndarray) -> np.ndarray:
    return _SIDES[side.view(np.uint8)]


@cache
def _weights() -> dict[str, dict[str, float]]:
    return json.loads(WEIGHTS.read_text(encoding="utf-8"))
