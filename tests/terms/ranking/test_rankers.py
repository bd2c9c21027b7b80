import numpy as np
import pytest
from numpy.testing import assert_allclose
from scipy import sparse

from kbbuild.corpus.annotation import annotate_texts
from kbbuild.terms.ranking.bootstrapping import co_train, learn_from_positives
from kbbuild.terms.ranking.combination import linear_combination, votes
from kbbuild.terms.ranking.occurrences import cues
from kbbuild.terms.ranking.supervised import cross_validated


def test_linear_combination_weighs_standardised_measures():
    # Whatever their units, two values standardise to -1 and 1: 2 * [-1, 1] + [1, -1].
    columns = [(2.0, np.array([0.1, 0.2])), (1.0, np.array([9000.0, 5.0]))]
    assert_allclose(linear_combination(columns), [-1, 1])


def test_voting_sums_reciprocal_ranks():
    # Ranks 1, 2, 3 and, with a tie and a missing value, none, 1.5, 1.5.
    columns = [(1.0, np.array([9.0, 5, 1])), (3.0, np.array([np.nan, 2, 2]))]
    assert_allclose(votes(columns), [1, 1 / 2 + 2, 1 / 3 + 2])


@pytest.fixture
def planted():
    """Give 400 rows whose first feature parts the 100 terms from the rest."""
    random = np.random.default_rng(0)
    is_term = np.arange(400) % 4 == 0
    features = random.normal(size=(400, 3))
    features[:, 0] += 5 * is_term - 2.5
    return random, features, is_term


def precision(score, is_term):
    return is_term[np.argsort(-score)[: is_term.sum()]].mean()


def test_co_training_improves_on_two_noisy_lists(planted):
    random, features, is_term = planted
    lists = [is_term + random.normal(size=400) for _ in range(2)]
    assert precision(np.mean(lists, axis=0), is_term) < 0.75
    assert precision(co_train(sparse.csr_array(features), lists, 40), is_term) > 0.95


def test_a_few_positives_find_the_unlabelled_terms(planted):
    _, features, is_term = planted
    score = learn_from_positives(features, is_term & (np.arange(400) < 80))
    assert precision(score[80:], is_term[80:]) > 0.95


def test_cross_validation_finds_signal_and_cannot_memorise(planted):
    random, features, is_term = planted
    assert precision(cross_validated("logistic_regression", features, is_term), is_term) > 0.95
    noise = random.normal(size=features.shape)
    assert precision(cross_validated("gradient_boosting", noise, is_term), is_term) < 0.4


@pytest.mark.parametrize(
    ("text", "word", "expected"),
    [
        ("Then the rotor (12) turns.", "rotor", (True, False)),
        ("Then the rotor 12 is locked.", "rotor", (True, False)),
        ("We built a groyne (Fig. 3) there.", "groyne", (True, False)),
        ("They measured the turbidity (NTU) daily.", "turbidity", (True, False)),
        ("We gave the school 12 books.", "school", (False, False)),
        ("The rotor turns.", "rotor", (False, False)),
        ("As Betz (1920) showed, it is so.", "Betz", (False, True)),
        ("It makes 5 MW at most.", "MW", (False, True)),
    ],
)
def test_cues_for_the_occurrence_classifier(text, word, expected):
    corpus = annotate_texts([text], "en")
    start = np.array([corpus.forms.gather(corpus.form).to_list().index(word)])
    assert tuple(marks[0] for marks in cues(corpus, start, start + 1)) == expected
