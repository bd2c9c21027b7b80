import numpy as np
import polars as pl
import pytest

from kbbuild.errors import BuildError
from kbbuild.terms.evaluation.gold import read_gold
from kbbuild.terms.evaluation.metrics import Judge, Judged, judge


def test_worked_figures():
    # Slots a, x, b, y, c: precision 1, 2/3 and 3/5 at the hits. The repeat takes no slot.
    judged = judge(["A", "x", "a", "b", "y", "c"], ["a", "B ", "c", "never found", "a", ""])
    assert judged.figures() == pytest.approx(
        {
            "precision_at_100": 3 / 100,
            "precision_at_n": 2 / 4,
            "recall_at_n": 2 / 4,
            "f1_at_n": 2 / 4,
            "average_precision": (1 + 2 / 3 + 3 / 5) / 4,
            "nap": (1 + 2 / 3 + 3 / 5) / 3,
            "total_recall": 3 / 4,
        }
    )
    assert judged.f1(3) == pytest.approx(2 * (2 / 3 * 1 / 2) / (2 / 3 + 1 / 2))
    assert judged.nap(2) == pytest.approx((1 + 2 / 3) / 2)
    assert list(judged.set_figures().values()) == pytest.approx([3 / 5, 3 / 4, 2 / 3])
    assert judged.curve().rows()[3] == (4, 0.5, 0.5)


def test_an_empty_ranking_scores_nothing():
    judged = judge([], ["a"])
    assert set((judged.figures() | judged.set_figures()).values()) == {0}
    assert judged.curve().is_empty()


@pytest.mark.parametrize("seed", range(3))
def test_average_precision_agrees_with_scikit_learn(seed):
    from sklearn.metrics import average_precision_score

    correct = np.random.default_rng(seed).random(200) < 0.3
    expected = average_precision_score(correct, -np.arange(200))
    assert Judged(correct, correct.sum()).average_precision() == pytest.approx(expected)
    assert Judged(correct, 2 * correct.sum()).average_precision() == pytest.approx(expected / 2)


def test_each_lower_cased_form_takes_one_slot():
    rows = [(0, "rotors", 3), (0, "Rotor", 2), (0, "rotor", 2), (1, "ROTOR", 9), (2, "hub", 1)]
    forms = pl.DataFrame(rows, ["term_id", "form", "frequency"], orient="row")
    scorer = Judge(forms, ["rotor", "hub"])
    assert scorer.order(np.array([0, 1, 2])).correct.tolist() == [True, False, True]
    # The tie goes to term 0, the more frequent: hub, rotor, rotors.
    tied = scorer.scores(np.array([1.0, 1, 2]), np.array([9, 7, 1], dtype=np.uint32))
    assert tied.correct.tolist() == [True, True, False]


@pytest.mark.parametrize(
    "text",
    [
        "rotor\tSpecific_Term\n1,2-diol\tCommon_Term\n",
        "rotor\n\n1,2-diol\n",
        "id;Term\n1;rotor\n2;1,2-diol\n",
    ],
)
def test_gold_lists_are_read_with_or_without_a_header(tmp_path, text):
    (path := tmp_path / "gold.txt").write_text(text)
    assert read_gold(path) == ["rotor", "1,2-diol"]


def test_an_empty_gold_list_is_an_error(tmp_path):
    (path := tmp_path / "gold.csv").write_text("term\n")
    with pytest.raises(BuildError, match="lists no terms"):
        read_gold(path)
