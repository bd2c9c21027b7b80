import numpy as np
import pytest
from numpy.testing import assert_allclose, assert_array_equal
from scipy import sparse
from scipy.spatial.distance import pdist

from kbbuild.spaces.projections import (
    choose_dimension,
    choose_nonzeros,
    geometric_estimate,
    index_vectors,
    integer_estimate,
    median_estimate,
    project,
)

WORDS = [f"word{n}" for n in range(3000)]
PAIRS = np.triu_indices(40, 1)


@pytest.fixture(scope="module")
def counts():
    """Rows that range from many small counts to few large ones, so that the two norms disagree."""
    random = np.random.default_rng(0)
    rows = np.zeros((40, len(WORDS)), dtype=np.float32)
    for row, n_contexts in zip(rows, np.geomspace(150, 2000, 40).astype(int), strict=True):
        ceiling = 1 + int(random.uniform(1500, 4000) / n_contexts)
        row[random.choice(len(WORDS), n_contexts, replace=False)] = random.integers(
            1, ceiling + 1, n_contexts
        )
    return rows


def reduce(counts, method, dimension):
    density = np.count_nonzero(counts) / counts.size
    nonzeros = choose_nonzeros(method, dimension, len(WORDS), density)
    index = index_vectors(WORDS, method, dimension=dimension, nonzeros=nonzeros)
    return project(sparse.csr_array(counts), index)


def differences(vectors):
    return np.abs(vectors[PAIRS[0]] - vectors[PAIRS[1]])


def test_rules_for_dimension_and_sparsity():
    # 4 ln(1000) / (0.125 - 0.041667) = 331.6, under the floor; with ε = 0.1, / 0.0046667 = 5920.9
    assert choose_dimension(1000, 0.5) == 400
    assert choose_dimension(1000, 0.1) == 5921
    assert choose_nonzeros("ri", 2000, 62_500, 0.01) == 8  # 2000 / 250
    assert choose_nonzeros("rmi", 2000, 250_000, 0.01) == 40  # 2000 / 50
    assert choose_nonzeros("rmii", 401, 0, 0) == 400


@pytest.mark.parametrize("distortion", [0.15, 0.3])
def test_random_indexing_keeps_every_euclidean_distance_within_the_bound(counts, distortion):
    vectors = reduce(counts, "ri", choose_dimension(len(counts), distortion))
    ratio = pdist(vectors, "sqeuclidean") / pdist(counts, "sqeuclidean")
    assert np.abs(ratio - 1).max() < distortion


@pytest.mark.parametrize("estimate", [median_estimate, geometric_estimate])
def test_manhattan_indexing_keeps_every_city_block_distance_within_the_bound(counts, estimate):
    vectors = reduce(counts, "rmi", choose_dimension(len(counts), 0.25))
    ratio = estimate(differences(vectors)) / pdist(counts, "cityblock")
    assert np.abs(ratio - 1).max() < 0.25


def test_only_the_manhattan_methods_keep_the_order_of_city_block_distances(counts):
    def agreement(method, estimate):
        found = estimate(differences(reduce(counts, method, 2000)))
        ranks = [values.argsort().argsort() for values in (found, pdist(counts, "cityblock"))]
        return np.corrcoef(ranks)[0, 1]

    assert agreement("rmi", geometric_estimate) > 0.9
    assert agreement("rmii", integer_estimate) > 0.9
    assert agreement("ri", median_estimate) < 0.75
    assert agreement("ri", lambda values: values.sum(axis=1)) < 0.75


def test_estimators_by_hand():
    values = np.array([[1.0, 2.0, 32.0, 0.0], [0, 0, 0, 0]])
    assert_allclose(median_estimate(values), [1.5, 0])
    assert_allclose(geometric_estimate(values), [4 * 3 / 4, 0])
    assert_allclose(integer_estimate(values), [np.log(64), 0])


def test_integer_index_vectors_are_balanced_integers():
    index = index_vectors(WORDS, "rmii", dimension=50, nonzeros=6).toarray()
    assert_array_equal(index, index.round())
    assert set((index > 0).sum(axis=1)) == set((index < 0).sum(axis=1)) == {3}
    # floor(1/U) is 1 for U above a half.
    assert (np.abs(index) == 1).sum() / (6 * len(WORDS)) == pytest.approx(0.5, abs=0.02)


@pytest.mark.parametrize("method", ["ri", "rmi", "rmii"])
def test_a_space_built_in_parts_equals_one_built_at_once(method):
    def build(words, counts):
        index = index_vectors(words, method, dimension=20, nonzeros=4)
        return project(sparse.csr_array(np.array([counts], dtype=np.float32)), index, [-1, 1])

    whole = build(["ebb", "flood", "tide"], [1, 2, 4, 0, 1, 3])
    parts = build(["tide", "ebb"], [3, 1, 3, 0]) + build(["flood", "tide"], [2, 1, 1, 0])
    assert_allclose(parts, whole, rtol=1e-5)
    assert not np.allclose(build(["ebb"], [1, 0]), build(["ebb"], [0, 1]))
