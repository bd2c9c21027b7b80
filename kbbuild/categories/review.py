"""Choose the terms whose labels would teach the most."""

import numpy as np
import polars as pl

from kbbuild.categories.regression import NOISE
from kbbuild.categories.subjects import Subjects

N_SUGGESTIONS = 20
N_CANDIDATES = 600
N_SAMPLE = 2000
# That of a term whose probability is 0.05 or 0.95.
MIN_DOUBT = 0.0475


def worth_labelling(
    subjects: Subjects, probability: np.ndarray, labelled: np.ndarray, names: list[str]
) -> pl.DataFrame:
    """Give review rows for terms that are in doubt and resemble many others in doubt.

    Read as a Gaussian process, the regression knows how much each label would narrow its
    uncertainty about every other term. Each choice takes its part away, so the next comes from
    elsewhere.
    """
    probability = probability[: subjects.n_concepts]
    doubt = (probability * (1 - probability)).sum(axis=1)
    open_rows = np.setdiff1d(list(subjects.row_of.values()), labelled).astype(np.int64)
    random = np.random.default_rng(0)
    sample = np.sort(random.permutation(open_rows)[:N_SAMPLE])
    labelled = np.sort(random.permutation(labelled)[:N_CANDIDATES])
    # Frequent nouns are the easiest to judge.
    is_noun = subjects.head_roles.is_noun[subjects.profiles.head]
    open_rows = open_rows[is_noun[open_rows] & (doubt[open_rows] >= MIN_DOUBT)]
    merit = np.sqrt(doubt[open_rows]) * np.log1p(subjects.profiles.frequency[open_rows])
    candidates = open_rows[np.argsort(-merit, kind="stable")[:N_CANDIDATES]]

    columns = np.concatenate([candidates, labelled])
    kernel = subjects.likeness(np.concatenate([columns, sample]), columns).astype(np.float64)
    n_candidates, n_columns = len(candidates), len(columns)
    known = kernel[n_candidates:n_columns]
    gram = known[:, n_candidates:] + NOISE * np.eye(len(labelled))
    explained = kernel[:, n_candidates:] @ np.linalg.solve(gram, known[:, :n_candidates])
    covariance = kernel[:, :n_candidates] - explained
    weight = doubt[sample] / max(doubt[sample].sum(), 1e-9)
    unused, rows = np.ones(n_candidates, dtype=bool), []
    for _ in range(min(N_SUGGESTIONS, n_candidates)):
        variance = covariance.diagonal() + NOISE
        gain = weight @ covariance[n_columns:] ** 2 / variance
        best = int(np.where(unused, gain, -1).argmax())
        covariance = covariance - np.outer(covariance[:, best], covariance[best]) / variance[best]
        unused[best] = False
        row = int(candidates[best])
        column = int(probability[row].argmax())
        reason = (
            f"Labelling this term would teach the most. It is in `{names[column]}` with "
            f"probability {probability[row, column]:.2f}."
        )
        label = subjects.profiles.labels[row]
        rows.append(("category", label, names[column], round(gain[best], 4), reason))
    texts = dict.fromkeys(["kind", "subject", "value"], pl.String)
    return pl.DataFrame(rows, texts | {"score": pl.Float64, "reason": pl.String}, orient="row")
