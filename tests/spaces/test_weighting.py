import numpy as np
import pytest
from nltk.metrics import BigramAssocMeasures
from numpy.testing import assert_allclose
from scipy import sparse

from kbbuild.spaces.weighting import WEIGHTINGS, g_squared, log_likelihood, ppmi, tf_idf, unit_rows

# Rows total 4 and 4, columns 4, 3 and 1.
COUNTS = sparse.csr_array(np.array([[3, 1, 0], [1, 2, 1]], dtype=np.float32))


def test_ppmi_keeps_only_attraction():
    expected = [[np.log(3 / 2), 0, 0], [0, np.log(2 / 1.5), np.log(1 / 0.5)]]
    assert_allclose(ppmi(COUNTS).toarray(), expected, rtol=1e-6)


def test_tf_idf_drops_contexts_of_every_row():
    assert_allclose(tf_idf(COUNTS).toarray(), [[0, 0, 0], [0, 0, np.log(2)]], rtol=1e-6)


def test_g_squared_agrees_with_nltk():
    assert_allclose(
        g_squared(20, 42, 50, 14307), BigramAssocMeasures.likelihood_ratio(20, (42, 50), 14307)
    )


def test_log_likelihood_special_cases():
    scores = log_likelihood(COUNTS).toarray()
    assert scores[0, 1] == 0  # seen once, expected 1.5 times
    assert scores[0, 2] == 0  # never seen
    # The context of one row only: observed 1, 3, 0, 4 against 0.5, 3.5, 0.5, 3.5.
    ratio = 2 * (np.log(1 / 0.5) + 3 * np.log(3 / 3.5) + 4 * np.log(4 / 3.5))
    assert_allclose(scores[1, 2], np.log1p(ratio), rtol=1e-6)


@pytest.mark.parametrize("name", WEIGHTINGS)
@pytest.mark.parametrize("shape", [(0, 0), (0, 3), (2, 3)])
def test_no_counts_give_no_weights(name, shape):
    weights = WEIGHTINGS[name](sparse.csr_array(shape, dtype=np.float32))
    assert (weights.shape, weights.nnz) == (shape, 0)


def test_unit_rows_leaves_zero_rows():
    rows = np.array([[3.0, 4.0], [0.0, 0.0]])
    assert_allclose(unit_rows(rows), [[0.6, 0.8], [0, 0]])
    assert_allclose(unit_rows(sparse.csr_array(rows)).toarray(), [[0.6, 0.8], [0, 0]], rtol=1e-6)
