import numpy as np
import pytest
from numpy.testing import assert_allclose, assert_array_equal
from scipy import sparse
from scipy.spatial.distance import cdist

from kbbuild.spaces import neighbours
from kbbuild.spaces.neighbours import nearest_neighbours, top_columns


@pytest.mark.parametrize("measure", ["cosine", "euclidean", "cityblock"])
@pytest.mark.parametrize("store", [np.asarray, sparse.csr_array])
def test_blocked_search_equals_the_full_matrix(measure, store, monkeypatch):
    monkeypatch.setattr(neighbours, "BLOCK_CELLS", 2000)
    vectors = np.random.default_rng(0).normal(size=(203, 6))
    distances = cdist(vectors, vectors, measure)
    np.fill_diagonal(distances, np.inf)
    found, similarity = nearest_neighbours(store(vectors), k=3, measure=measure)
    assert_array_equal(found, distances.argsort(axis=1)[:, :3])
    nearest = np.sort(distances, axis=1)[:, :3]
    expected = 1 - nearest if measure == "cosine" else 1 / (1 + nearest)
    assert_allclose(similarity, expected, rtol=1e-4)


@pytest.mark.parametrize("n_values", [1, 2, 50])
def test_ties_go_to_the_lower_column(n_values):
    scores = np.random.default_rng(0).integers(n_values, size=(20, 301)).astype(float)
    assert_array_equal(top_columns(scores, 4), np.argsort(-scores, kind="stable")[:, :4])


@pytest.mark.parametrize("n_rows", [0, 1, 3])
def test_few_rows_give_few_neighbours(n_rows):
    found, _ = nearest_neighbours(np.ones((n_rows, 2)), k=5)
    assert found.shape == (n_rows, max(n_rows - 1, 0))
