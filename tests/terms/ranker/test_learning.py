import numpy as np
import pytest
from scipy.optimize import minimize

from kbbuild.terms.ranker import learning
from kbbuild.terms.ranker.features import find_features
from kbbuild.terms.ranker.learning import Taste, fit, learn
from kbbuild.terms.ranker.likeness import Likeness
from kbbuild.terms.ranker.review import questions


@pytest.fixture
def likeness(evidence):
    return Likeness(find_features(evidence), np.linspace(-4, 2, len(evidence)))


@pytest.mark.parametrize("seed", range(3))
def test_the_fit_is_the_mode_that_an_optimiser_finds(seed):
    random = np.random.default_rng(seed)
    traits, prior = random.normal(size=(30, 4)), random.normal(scale=4, size=30)
    accepted = random.random(30) < 0.5

    def loss(weights):
        log_odds = prior + traits @ weights
        return (
            np.logaddexp(0, np.where(accepted, -log_odds, log_odds)).sum() + weights @ weights / 2
        )

    weights, _ = fit(traits @ traits.T, prior, accepted)
    np.testing.assert_allclose(traits.T @ weights, minimize(loss, np.zeros(4)).x, atol=0.01)


def test_one_acceptance_as_worked():
    # The mode has c = variance * (1 - expit(prior + c)); with prior -1 and variance 2, c = 1.
    weights, precision = fit(np.array([[2.0]]), np.array([-1.0]), np.array([True]))
    assert 2 * weights[0] == pytest.approx(1, abs=1e-3)
    assert precision[0, 0] == pytest.approx(1 / (2 + 4), abs=1e-3)  # noise is 1 / (1/2 * 1/2)


def test_spreading_equals_the_product_with_the_covariance(likeness):
    rows, weights = np.array([5, 900, 4200]), np.array([1.0, -2.0, 0.5])
    everything = np.arange(len(likeness.log_odds))
    expected = likeness.between(everything, rows) @ weights
    np.testing.assert_allclose(likeness.spread(rows, weights), expected, atol=1e-4)


def test_a_decision_lessens_doubt_most_about_its_own_term(likeness):
    decisions, rows = np.zeros(len(likeness.log_odds)), np.array([3000, 100])
    before = learn(likeness, decisions).doubt(rows).diagonal()
    decisions[3000] = 1
    own, other = before - learn(likeness, decisions).doubt(rows).diagonal()
    assert own > 4 * other > 0


def test_of_very_many_decisions_the_doubtful_are_used(likeness, monkeypatch):
    monkeypatch.setattr(learning, "_MOST_DECISIONS", 100)
    taste = learn(likeness, np.ones(len(likeness.log_odds)))
    assert len(taste.rows) == 100
    assert np.abs(likeness.log_odds[taste.rows]).max() < 0.1


class Families:
    """Four terms of one family, three of another, and one on its own."""

    family = np.array([0, 1, 1, 1, 1, 2, 2, 2])

    def between(self, rows, others):
        return 8.0 * (self.family[rows, None] == self.family[others])


def test_questions_go_to_large_families_in_turn():
    taste = Taste(Families(), np.zeros(0, int), np.zeros((0, 0)), np.zeros(8))
    asked = questions(taste, np.arange(8), cut=0.0, stake=np.ones(8))
    assert list(Families.family[asked["term_id"]][:3]) == [1, 2, 0]
    assert sorted(asked["term_id"]) == list(range(8))
    # It settles 1/4, and moves four terms by a variance of 8 * 8 / (8 + 4).
    moved = 4 * (64 / 12) / 2 * (1 / 4) / (0.8 * np.sqrt(2 * np.pi))
    assert asked["gain"][0] == pytest.approx(1 / 4 + moved, abs=1e-4)
