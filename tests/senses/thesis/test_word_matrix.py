import numpy as np
import pytest
from scipy import sparse
from scipy.stats import chi2_contingency

from kbbuild.senses.thesis.word_matrix import (
    consolidate,
    hypothesis_matrix,
    log_likelihood_matrix,
    word_order,
)

COUNTS = np.array([[0, 12, 1, 2], [12, 0, 2, 1], [1, 2, 0, 3], [2, 1, 3, 0]], dtype=np.float32)
# Word 0 is associated with 2, 2 with 3 and 4, and 1 with none: 1, 0, 3, 1 and 1 associations.
LINKS = sparse.csr_array((np.ones(3), ([0, 2, 2], [2, 3, 4])), shape=(5, 5))
ASSOCIATED = LINKS + LINKS.T


def test_log_likelihood_and_hypothesis_matrices_agree_with_scipy():
    scores = log_likelihood_matrix(sparse.csr_array(COUNTS)).toarray()
    rejected = hypothesis_matrix(sparse.csr_array(COUNTS)).toarray()
    for (row, column), both in np.ndenumerate(COUNTS):
        one, other = COUNTS[row].sum() - both, COUNTS[:, column].sum() - both
        table = [[both, one], [other, COUNTS.sum() - both - one - other]]
        test = chi2_contingency(table, correction=False, lambda_="log-likelihood")
        attracted = both > test.expected_freq[0, 0]
        assert scores[row, column] == pytest.approx(test.statistic * attracted, rel=1e-4)
        assert rejected[row, column] == (attracted and test.pvalue < 0.05)
    assert rejected.sum() == 4


@pytest.mark.parametrize(
    ("ordering", "expected"),
    [
        ("ascending", [1, 0, 3, 4, 2]),
        ("descending", [2, 0, 3, 4, 1]),
        ("median", [0, 3, 4, 1, 2]),  # distances from 1
        ("mean", [0, 3, 4, 1, 2]),  # from 1.2
        ("frequency", [4, 1, 3, 0, 2]),  # of 1, 3, 1, 2 and 9
        ("idf", [0, 2, 4, 3, 1]),  # in 1, 3, 1, 2 and 1 segments
    ],
)
def test_the_six_orderings(ordering, expected):
    segments = sparse.csr_array(np.array([[1, 1, 0, 1, 0], [0, 1, 1, 1, 0], [0, 1, 0, 0, 9]]))
    assert word_order(ordering, ASSOCIATED, segments).tolist() == expected


@pytest.mark.parametrize(
    ("order", "columns"),
    [
        # 2 joins 0, and 3 and 4 follow 2 there.
        ([0, 1, 2, 3, 4], [1 + 100 + 1000 + 10000, 10]),
        # Only 2 has associates before it, and it joins the first of them.
        ([1, 4, 3, 0, 2], [10, 10000 + 100, 1000, 1]),
    ],
)
def test_consolidation_sums_each_column_into_its_first_associate(order, columns):
    counts = sparse.csr_array(np.array([[1.0, 10, 100, 1000, 10000]]))
    assert consolidate(counts, ASSOCIATED, np.array(order)).toarray().tolist() == [columns]
