import numpy as np
import pytest
from numpy.testing import assert_allclose
from scipy import sparse

from kbbuild.spaces.measures import MEASURES


# (3, 4, 0, 0) and (0, 2, 0, 1): product 8, squared lengths 25 and 5, differences 3, 2, 0, 1.
@pytest.mark.parametrize("store", [np.asarray, sparse.csr_array])
@pytest.mark.parametrize(
    ("name", "expected"),
    [
        ("cosine", 8 / 125**0.5),
        ("dice", 16 / 30),
        ("jaccard", 8 / 22),
        ("euclidean", 1 / (1 + 14**0.5)),
        ("cityblock", 1 / 7),
        ("chebyshev", 1 / 4),
        ("braycurtis", 1 / (1 + 6 / 10)),
        ("canberra", 1 / (1 + 1 + 2 / 6 + 1)),
        ("cityblock_integer", 1 / (1 + np.log(6))),
    ],
)
def test_measures_by_hand(name, expected, store):
    query, target = store(np.array([[3.0, 4, 0, 0]])), store(np.array([[0.0, 2, 0, 1]]))
    assert_allclose(MEASURES[name](target)(query), [[expected]], rtol=1e-6)


@pytest.mark.parametrize("name", MEASURES)
def test_vectors_of_zeros_give_numbers(name):
    vectors = np.array([[0.0, 0], [1, 2]])
    assert np.isfinite(MEASURES[name](vectors)(vectors)).all()


@pytest.mark.parametrize("name", ["dot", "cityblock"])
def test_sparse_shortcuts_agree_with_dense_arithmetic(name, monkeypatch):
    monkeypatch.setattr("kbbuild.spaces.measures.BATCH_PAIRS", 50)
    random = np.random.default_rng(0)
    # Columns range from nearly empty to nearly full, with both signs.
    rows = random.normal(size=(40, 30)) * (random.random((40, 30)) < np.linspace(0, 1, 30) ** 3)
    found = MEASURES[name](sparse.csr_array(rows))(sparse.csr_array(rows[:7]))
    np.testing.assert_allclose(found, MEASURES[name](rows)(rows[:7]), atol=1e-9)
