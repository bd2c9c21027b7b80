import numpy as np
import polars as pl
from scipy import sparse

from kbbuild.entities.clustering.repeats import first_copies
from kbbuild.entities.clustering.selection import four_criteria, high_in_all, needed_lengths
from kbbuild.entities.clustering.shared_terms import cooccurrences, nearest_to_all
from kbbuild.entities.clustering.support import largest_supported
from kbbuild.entities.clustering.weighting import by_log_likelihood, by_mean_length
from kbbuild.entities.clustering.windows import Stream


def matrix(rows):
    return sparse.csr_array(np.array(rows, dtype=np.float32))


def test_rarer_terms_need_longer_documents():
    # 3.8415 (1 - p) / (0.25 p): 1.71 for p = .9, 155.4 for .09, 1521.2 for .01
    assert needed_lengths(np.array([90.0, 9, 1]), 0.5).tolist() == [2, 156, 1522]


def test_four_criteria():
    # Columns (4, 0) and (3, 3): variances 4 and 0, means 2 and 3, in one row and in both.
    found = four_criteria(matrix([[4, 3], [0, 3]]))
    np.testing.assert_allclose(found, [[4, 6], [4, 0], [2, 0], [4 * np.log(2), 0]])


def test_a_term_must_be_high_by_every_criterion():
    # The worst ranks are 4, 2, 3 and 4.
    columns, threshold = high_in_all(np.array([[9.0, 8, 7, 1], [1, 8, 7, 9]]), 2)
    assert (columns.tolist(), threshold) == ([1, 2], 3)


def test_mean_length():
    # Lengths 2 and 6, mean 4.
    np.testing.assert_allclose(by_mean_length(matrix([[1, 1], [6, 0]])), [[2, 2], [4, 0]])


def test_log_likelihood_with_its_special_cases():
    # Row 0 has 8 of 16. Its first term is its alone: the table (2, 6 / 0, 8) expects (1, 7 / 1, 7).
    # The second: (5, 3 / 1, 7) expects (3, 5 / 3, 5). The third is too rare, the fourth absent.
    alone = 2 * (2 * np.log(2) + 6 * np.log(6 / 7) + 8 * np.log(8 / 7))
    shared = 2 * (5 * np.log(5 / 3) + 3 * np.log(3 / 5) + np.log(1 / 3) + 7 * np.log(7 / 5))
    expected = np.log1p([alone, shared, 0, 0])
    found = by_log_likelihood(matrix([[2, 5, 1, 0], [0, 1, 4, 3]]))[0]
    np.testing.assert_allclose(found, expected / np.linalg.norm(expected), rtol=1e-6)


def test_shared_terms_are_near_every_member():
    # Term 0 is fourth for the second member, and term 2 is not above .4 for the first.
    similarity = np.array([[0.9, 0.8, 0.4, 0.1], [0.5, 0.6, 0.9, 0.7]])
    assert nearest_to_all(similarity, top=3, min_cosine=0.4).tolist() == [1]


def test_cooccurrences_match_a_plain_count(monkeypatch):
    monkeypatch.setattr("kbbuild.entities.clustering.shared_terms.BLOCK", 17)
    generator = np.random.default_rng(0)
    column, document = generator.integers(6, size=200), np.sort(generator.integers(9, size=200))
    stream = Stream(column, np.arange(200), np.arange(200) + 1, document, pl.Series(list("abcdef")))
    expected = np.zeros((6, 6))
    for one, other in np.ndindex(200, 200):
        if 0 < abs(one - other) <= 4 and document[one] == document[other] != 3:
            expected[column[one], column[other]] += 1
    wanted, documents = np.array([0, 2, 3, 5]), np.delete(np.arange(9), 3)
    found = cooccurrences(stream, wanted, 4, documents)
    np.testing.assert_array_equal(found.toarray(), expected[np.ix_(wanted, wanted)])


def test_copied_runs_and_sentences_lead_back_to_the_first():
    symbol = np.array([1, 2, 3, 4, 5, 9, 1, 2, 3, 4, 5, 7, 8, 6, 7, 8, 6, 1, 2])
    sentence = np.repeat([0, 1, 2, 3, 4], [5, 6, 3, 3, 2])
    expected = [0, 1, 2, 3, 4, 5, 0, 1, 2, 3, 4, 11, 12, 13, 11, 12, 13, 17, 18]
    assert first_copies(symbol, np.arange(19), sentence).tolist() == expected


def test_the_largest_supported_clusters_are_chosen_but_never_the_root():
    groups = [[0, 1], [3, 4], [0, 1, 2], [3, 4, 5], [0, 1, 2, 3, 4, 5]]
    assert largest_supported(groups, lambda merge: merge != 3) == [1, 2]
