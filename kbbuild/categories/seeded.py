"""Extend the user's examples of categories to every term."""

from collections.abc import Mapping
from typing import NamedTuple

import numpy as np
import polars as pl
from scipy import sparse

from kbbuild.categories.category import Category
from kbbuild.categories.nearest import bootstrap_weights, knn_weights
from kbbuild.categories.regression import Examples, calibrated, regress
from kbbuild.categories.review import worth_labelling
from kbbuild.categories.seeds import OTHER, folded
from kbbuild.categories.settings import CategorySettings
from kbbuild.categories.subjects import Subjects
from kbbuild.spaces.settings import SpaceSettings
from kbbuild.spaces.term_space import build_space

# Beside a term's own score: those of the terms listed with it, and of its broader terms.
LIST_WEIGHT, STATED_WEIGHT, HEAD_WEIGHT = 0.1, 0.1, 0.2


class Namesake(NamedTuple):
    """The term that is a category's own name: its row if the corpus has it, and its concept."""

    row: int | None = None
    concept_id: int | None = None


def seeded_categories(
    subjects: Subjects,
    statements: pl.DataFrame,
    namesakes: Mapping[str, Namesake],
    settings: CategorySettings,
    space_settings: SpaceSettings,
) -> tuple[list[Category], list[pl.DataFrame]]:
    """Score every term concept for each category that has a member among the statements.

    The second result lists the terms to label next, for the method that has probabilities.
    """
    names = sorted(set(statements.filter("member")["category"]) - {OTHER})
    if not names:
        return [], []
    examples = examples_of(statements, names)
    own = [namesakes.get(name, Namesake()) for name in names]
    review = []
    if len(examples.rows) == 0 or subjects.n_concepts == 0:
        score = share = np.zeros((subjects.n_concepts, len(names)))
    elif settings.method == "regression":
        score = share = probabilities(subjects, examples, [each.row for each in own])
        review = [worth_labelling(subjects, score, examples.rows, names)]
    else:
        score, share = _votes(subjects, examples, settings, space_settings)
    categories = []
    for column, name in enumerate(names):
        rows = np.arange(subjects.n_concepts)
        is_name = subjects.concept_id == own[column].concept_id
        categories.append(
            Category(
                name=name,
                key=f"seeded:{folded(name)}",
                kind="seeded",
                hypernym_id=next(iter(subjects.concept_id[is_name].tolist()), None),
                concept_id=subjects.concept_id,
                score=score[rows, column],
                assigned=(share[rows, column] >= settings.threshold) & ~is_name,
            )
        )
    return categories, review


def examples_of(statements: pl.DataFrame, names: list[str]) -> Examples:
    """Read a member of some categories as no member of the rest. A denial says nothing more."""
    relevant = statements.drop_nulls("row").filter(
        pl.col("category").is_in(names) | ((pl.col("category") == OTHER) & pl.col("member"))
    )
    rows, at = np.unique(relevant["row"].to_numpy(), return_inverse=True)
    member = relevant["member"].to_numpy()
    column = relevant["category"].cast(pl.Enum([*names, OTHER])).to_physical().to_numpy()
    targets = np.full((len(rows), len(names) + 1), np.nan)
    targets[at[member]] = 0
    targets[at, column] = member
    return Examples(rows, targets[:, :-1])


def probabilities(
    subjects: Subjects, examples: Examples, name_rows: list[int | None]
) -> np.ndarray:
    """Give each row's probability for each category. A category's name is one more example."""
    for target, row in zip(np.eye(len(name_rows)), name_rows, strict=True):
        if row is not None and row not in examples.rows:
            examples = Examples(
                np.append(examples.rows, row), np.vstack([examples.targets, target])
            )
    scores, typical = regress(subjects.likeness, examples, len(subjects.profiles))
    scores[examples.rows] = np.where(
        np.isnan(examples.targets), scores[examples.rows], examples.targets
    )
    links = (
        LIST_WEIGHT * _at_most_one(subjects.listed_with.log1p())
        + STATED_WEIGHT * _at_most_one(subjects.stated_type_of)
        + HEAD_WEIGHT * _at_most_one(subjects.head_type_of)
    )
    smoothed = (scores + links @ scores) / (1 + links.sum(axis=1))[:, None]
    return calibrated(smoothed, typical) * (subjects.profiles.frequency > 0)[:, None]


def _at_most_one(links: sparse.csr_array) -> sparse.csr_array:
    return sparse.diags_array(1 / np.maximum(links.sum(axis=1), 1)) @ links


def _votes(
    subjects: Subjects,
    examples: Examples,
    settings: CategorySettings,
    space_settings: SpaceSettings,
) -> tuple[np.ndarray, np.ndarray]:
    profiles = subjects.profiles
    space = build_space(
        subjects.views.corpus, profiles.mentions, profiles.outermost, len(profiles), space_settings
    )
    members = np.nan_to_num(examples.targets)
    if settings.method == "knn":
        return knn_weights(space, examples.rows, members, k=settings.k)
    return bootstrap_weights(space, examples.rows, members, k=settings.k, rounds=settings.rounds)
