"""What a sentence encoder adds: how near each likely term lies to the corpus's subject.

Nothing here is trained on an encoder's coordinates, so any encoder serves.
"""

import numpy as np

from kbbuild.spaces.weighting import unit_rows
from kbbuild.terms.measures.scaling import best_rows
from kbbuild.terms.ranker.network import sigmoid

_HOPELESS = 0.05  # no correction would lift a candidate from below this probability
_SHORTEST, _LONGEST = 500, 20_000  # shortlist
_KEY_TERMS = 400
_FEWEST = 30  # with fewer candidates, there is no telling what the subject is
_WEIGHT = 0.35  # log odds for a standard deviation of nearness
_FULL_AGREEMENT = 0.3


def shortlist(probability: np.ndarray) -> np.ndarray:
    """Give the candidates that are worth encoding."""
    hopeful = np.count_nonzero(probability > _HOPELESS)
    return np.sort(best_rows(probability, int(np.clip(hopeful, _SHORTEST, _LONGEST))))


def subject_correction(
    *, vectors: np.ndarray, log_odds: np.ndarray, frequency: np.ndarray
) -> np.ndarray:
    """Give what to add to the log odds of the candidates that were encoded.

    Only the part of nearness that the log odds do not already predict is added, which leaves the
    calibration as it was. It is weighted by how well the two agree, so an encoder that knows
    nothing of the language or the subject changes next to nothing.
    """
    if len(log_odds) < _FEWEST:
        return np.zeros(len(log_odds))
    near = _standard(nearness(vectors, sigmoid(log_odds) * np.log1p(frequency)))
    likely = _standard(log_odds)
    agreement = float(np.mean(near * likely))
    trust = np.clip(agreement / _FULL_AGREEMENT, 0, 1)
    return _WEIGHT * trust * np.clip(near - agreement * likely, -3, 3)


def nearness(vectors: np.ndarray, weight: np.ndarray) -> np.ndarray:
    """Add two standard scores: the mean cosine with the other key terms, and a soft maximum."""
    vectors = unit_rows(vectors - vectors.mean(axis=0))
    keys = best_rows(weight, _KEY_TERMS)
    cosine = vectors @ vectors[keys].T
    # Close paraphrases, such as a phrase and its own head, are no evidence of a shared subject.
    others = weight[keys].astype(np.float32) * (cosine < 0.6)
    others /= np.maximum(others.sum(axis=1, keepdims=True), 1e-9)
    soft_maximum = np.log((np.exp(8 * cosine) * others).sum(axis=1) + 1e-3)
    return _standard((cosine * others).sum(axis=1)) + _standard(soft_maximum)


def _standard(values: np.ndarray) -> np.ndarray:
    return (values - values.mean()) / max(float(values.std()), 1e-6)
