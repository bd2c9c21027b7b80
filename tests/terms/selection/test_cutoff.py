import numpy as np
import polars as pl

from kbbuild.terms.selection.cutoff import automatic_size, best_expected_f1, rank_and_select
from kbbuild.terms.settings import SelectionSettings


def test_expected_f1_peaks_where_worked():
    # 2.0 terms are expected. n = 1: 1.8 / 3; n = 2: 3.2 / 4 = 0.8; n = 3: 3.8 / 5 = 0.76
    assert best_expected_f1(np.array([0.9, 0.7, 0.3, 0.1])) == 2
    # If the list holds a fifth of all terms: n = 2: 3.2 / 12; n = 3: 3.8 / 13; n = 4: 4 / 14
    assert best_expected_f1(np.array([0.9, 0.7, 0.3, 0.1]), recall=0.2) == 3
    assert best_expected_f1(np.zeros(3)) == best_expected_f1(np.zeros(0)) == 0


def test_the_automatic_size_is_bounded_by_the_corpus():
    def size(n_sure):
        sure = pl.DataFrame({"probability": [1.0] * n_sure + [0.0] * 10})
        return automatic_size(sure, n_tokens=10_000)

    assert [size(10), size(700), size(5000)] == [100, 700, 1000]
    assert automatic_size(pl.DataFrame({"score": [1.0]}), n_tokens=10_000) == 500
    assert automatic_size(pl.DataFrame({"score": [1.0]}), n_tokens=4) == 50


def selection(released=(), **settings):
    keys = list("bacdefghk")
    terms = pl.DataFrame({"key": keys, "score": [8.0, 8, 7, 6, 5, 4, 3, 2, 1]}).with_columns(
        frequency=1,
        is_general=pl.col("key") == "c",
        is_fragment=pl.col("key") == "d",
        known=pl.col("key") == "k",
        verdict=pl.lit(None, pl.Boolean),
    )
    terms = terms.with_row_index("term_id")
    return rank_and_select(terms, SelectionSettings(**settings), 100, set(released))


def selected(**arguments):
    return "".join(selection(**arguments).filter("selected")["key"])


def test_ties_are_broken_by_key():
    assert selection()["rank"].to_list() == [2, 1, 3, 4, 5, 6, 7, 8, 9]


def test_known_terms_always_and_fragments_never():
    assert selected() == "baefghk"
    assert selected(max_terms=3) == "baek"
    assert selected(min_score=4) == "baefk"
    assert selected(min_score=4, max_terms=1) == "ak"


def test_a_released_term_stays_until_it_falls_twice_as_far():
    assert selected(max_terms=2, released="fg") == "bafk"
