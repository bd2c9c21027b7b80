import numpy as np
import pytest
from numpy.testing import assert_allclose
from scipy import sparse

from kbbuild.spaces.svd import truncated_svd


def test_strong_components_equal_the_exact_decomposition():
    random = np.random.default_rng(0)
    matrix = random.normal(size=(120, 5)) @ random.normal(size=(5, 90))
    matrix += 0.01 * random.normal(size=matrix.shape)
    found = truncated_svd(sparse.csr_array(matrix), 5)
    left, values, right = np.linalg.svd(matrix)
    assert_allclose(found.values, values[:5], rtol=1e-4)
    assert_allclose(found.rows() @ found.right.T, left[:, :5] * values[:5] @ right[:5], atol=1e-3)
    assert_allclose(found.left, truncated_svd(matrix, 5, seed=7).left, atol=1e-3)


def test_components_past_the_rank_are_zero():
    found = truncated_svd(np.array([[3.0, 4.0], [6.0, 8.0]]), 3)
    assert_allclose(found.rows(), [[5, 0, 0], [10, 0, 0]], atol=1e-5)


@pytest.mark.parametrize("shape", [(0, 0), (0, 4), (3, 0), (3, 4)])
def test_a_matrix_of_nothing_gives_zeros(shape):
    rows = truncated_svd(sparse.csr_array(shape, dtype=np.float32), 2).rows()
    assert rows.tolist() == [[0, 0]] * shape[0]
