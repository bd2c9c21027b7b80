"""A ranker trained on the user's own labels."""

from typing import Any

import numpy as np
from sklearn.ensemble import (
    AdaBoostClassifier,
    HistGradientBoostingClassifier,
    RandomForestClassifier,
)
from sklearn.linear_model import LogisticRegression
from sklearn.model_selection import StratifiedKFold

from kbbuild.terms.measures.evidence import Evidence
from kbbuild.terms.measures.resources import MissingResourceError
from kbbuild.terms.ranking.features import measure_matrix, shape_matrix
from kbbuild.terms.ranking.labels import listed
from kbbuild.terms.ranking.scores import Ranking

FEATURES = (
    "tf",
    "tf_idf",
    "domain_consensus",
    "c_value",
    "combo_basic",
    "lexical_cohesion",
    "weirdness",
    "relevance",
    "domain_specificity",
)
FOLDS = 5
MOST_EXAMPLES = 50_000  # of each class


def supervised(evidence: Evidence) -> Ranking:
    """Learn from accept and reject decisions, or where there are not both, from the gold list.

    With a gold list, every candidate that it lacks is a negative example, and each candidate is
    scored by a model that did not see it. Figures against the same list are thus cross-validated.

    Source:
        Astrakhantsev, Fedorenko and Turdakov (2015), who list the four learners.
    """
    decisions, learner = evidence.decisions, evidence.settings.learner
    if (decisions > 0).any() and (decisions < 0).any():
        features, rows = _features(evidence), np.flatnonzero(decisions)
        evidence.note(f"supervised learns from decisions on {len(rows)} candidates.")
        model = make_learner(learner, len(rows)).fit(features[rows], decisions[rows] > 0)
        return Ranking(model.predict_proba(features)[:, 1])
    gold = evidence.resources.gold() if evidence.resources.gold else []
    is_term = listed(gold, evidence.forms, len(evidence))
    if min(is_term.sum(), (~is_term).sum()) < FOLDS:
        raise MissingResourceError(
            "examples of terms and non-terms. Accept and reject some candidates in a workspace's "
            f"data/curation.csv, or list at least {FOLDS} candidates, not all, in data/gold.csv."
        )
    evidence.note(f"supervised learns from the gold list, cross-validated in {FOLDS} folds.")
    return Ranking(cross_validated(learner, _features(evidence), is_term))


def cross_validated(learner: str, features: np.ndarray, is_term: np.ndarray) -> np.ndarray:
    """Score each row by a model trained on other rows."""
    score = np.zeros(len(is_term))
    for seen, unseen in StratifiedKFold(FOLDS, shuffle=True, random_state=0).split(score, is_term):
        rows = sample_of_each(seen[is_term[seen]], seen[~is_term[seen]])
        model = make_learner(learner, len(rows)).fit(features[rows], is_term[rows])
        score[unseen] = model.predict_proba(features[unseen])[:, 1]
    return score


def sample_of_each(*classes: np.ndarray) -> np.ndarray:
    """Join the rows of some classes, sampling those with more than training can use."""
    random = np.random.default_rng(0)
    return np.concatenate([random.permutation(rows)[:MOST_EXAMPLES] for rows in classes])


def make_learner(name: str, n_examples: int) -> Any:
    """Give an untrained, seeded classifier."""
    # Leaves of a fixed size would stop the trees from splitting a few dozen decisions at all.
    leaf = int(np.clip(n_examples // 20, 1, 10))
    return {
        "logistic_regression": LogisticRegression(max_iter=1000),
        "random_forest": RandomForestClassifier(min_samples_leaf=leaf, random_state=0),
        "gradient_boosting": HistGradientBoostingClassifier(
            max_depth=4, min_samples_leaf=leaf, early_stopping=False, random_state=0
        ),
        "ada_boost": AdaBoostClassifier(random_state=0),
    }[name]


def _features(evidence: Evidence) -> np.ndarray:
    return np.hstack([measure_matrix(evidence, FEATURES), shape_matrix(evidence)])
