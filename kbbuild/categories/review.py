"""Choose the terms whose labels would teach the most."""

import numpy as np
import polars as pl

from kbbuild.categories.subjects import Subjects

N_SUGGESTIONS = 20
N_CANDIDATES = 400
N_SAMPLE = 3000
# That of a term whose probability is 0.07 or 0.93.
MIN_DOUBT = 0.25


def worth_labelling(
    subjects: Subjects, probability: np.ndarray, labelled: np.ndarray, names: list[str]
) -> pl.DataFrame:
    """Give review rows for terms that are in doubt and resemble many others in doubt.

    Each choice settles the doubt of the terms like it, so the next comes from elsewhere.
    """
    probability = probability[: subjects.n_concepts]
    doubt = np.sqrt(probability * (1 - probability)).sum(axis=1)
    open_rows = np.setdiff1d(list(subjects.row_of.values()), labelled).astype(np.int64)
    sample = np.sort(np.random.default_rng(0).permutation(open_rows)[:N_SAMPLE])
    # A head's most frequent term is the easiest to judge, and speaks for the others.
    head = subjects.profiles.head
    by_frequency = open_rows[np.argsort(-subjects.profiles.frequency[open_rows], kind="stable")]
    heads, first = np.unique(head[by_frequency], return_index=True)
    head_doubt = np.bincount(head[open_rows], doubt[open_rows])[heads]
    head_doubt *= subjects.head_roles.is_noun[heads]
    candidates = by_frequency[first[np.argsort(-head_doubt, kind="stable")[:N_CANDIDATES]]]

    reach = subjects.likeness(sample, candidates).clip(0, 1) ** 2
    left, total = doubt[sample], max(doubt[sample].sum(), 1e-9)
    rows = []
    for _ in range(min(N_SUGGESTIONS, len(candidates))):
        gain = left @ reach * (doubt[candidates] > MIN_DOUBT)
        best = int(gain.argmax())
        if gain[best] <= 0:
            break
        left = left * (1 - np.sqrt(reach[:, best])) ** 2
        reach[:, best] = 0
        row = int(candidates[best])
        column = int(probability[row].argmax())
        reason = (
            f"Labelling this term would teach the most. It is in `{names[column]}` with "
            f"probability {probability[row, column]:.2f}."
        )
        label = subjects.profiles.labels[row]
        rows.append(("category", label, names[column], round(gain[best] / total, 4), reason))
    texts = dict.fromkeys(["kind", "subject", "value"], pl.String)
    return pl.DataFrame(rows, texts | {"score": pl.Float64, "reason": pl.String}, orient="row")
