"""Precision, recall and their averages, for a ranked list of forms."""

from collections.abc import Iterable
from dataclasses import dataclass
from functools import cached_property

import numpy as np
import polars as pl


def tidy(forms: pl.Series) -> pl.Series:
    """Give forms as they are compared: in lower case, with single spaces."""
    return (
        forms.str.normalize("NFC").str.to_lowercase().str.replace_all(r"\s+", " ").str.strip_chars()
    )


def gold_forms(gold: Iterable[str]) -> pl.Series:
    """Give the distinct entries of a gold list."""
    forms = tidy(pl.Series("form", list(gold), dtype=pl.String))
    return forms.filter(forms != "").unique().sort()


@dataclass(frozen=True, eq=False)
class Judged:
    """Which slots of a ranking hold a gold form. `n` counts slots from the top."""

    correct: np.ndarray
    n_gold: int

    @cached_property
    def found(self) -> np.ndarray:
        """The gold forms among the first 0, 1, 2, ... slots."""
        return np.concatenate([[0], np.cumsum(self.correct)])

    def precision(self, n: int) -> float:
        """P@n. Slots past the end of a short ranking count as wrong."""
        return self._found(n) / max(n, 1)

    def recall(self, n: int) -> float:
        """R@n."""
        return self._found(n) / self.n_gold

    def f1(self, n: int | None = None) -> float:
        """F1 of the first n slots; by default as many as the gold list has."""
        n = self.n_gold if n is None else n
        return 2 * self._found(n) / (n + self.n_gold)

    def average_precision(self) -> float:
        """Sum the precision at each gold form in the ranking, and divide by the gold list's size.

        Source:
            Astrakhantsev, Fedorenko and Turdakov (2015), equation 24, over the whole ranking.
        """
        return float(self._precisions.sum()) / self.n_gold

    def nap(self, k: int | None = None) -> float:
        """Average the precision at the first k gold forms; by default at all that were found.

        Source:
            QasemiZadeh (2015), equation 3.14. A form that is never found has precision 0.
        """
        k = len(self._precisions) if k is None else k
        return float(self._precisions[:k].sum()) / max(k, 1)

    def figures(self, n: int | None = None) -> dict[str, float]:
        """Give the usual figures, cut at n slots or at the size of the gold list."""
        n = n or self.n_gold
        return {
            "precision_at_100": self.precision(100),
            "precision_at_n": self.precision(n),
            "recall_at_n": self.recall(n),
            "f1_at_n": self.f1(n),
            "average_precision": self.average_precision(),
            "nap": self.nap(),
            "total_recall": self.recall(len(self.correct)),
        }

    def set_figures(self) -> dict[str, float]:
        """Give the figures of all the slots together, as for the selected terms."""
        n = len(self.correct)
        return {
            "selected_precision": self.precision(n),
            "selected_recall": self.recall(n),
            "selected_f1": self.f1(n),
        }

    def curve(self, points: int = 200) -> pl.DataFrame:
        """Give n, precision and recall at depths that are spaced evenly on a log scale."""
        size = len(self.correct)
        depths = np.geomspace(1, max(size, 1), points).round().astype(np.int64)
        n = np.unique(np.append(depths, self.n_gold))
        n = n[n <= size]
        precision, recall = self.found[n] / n, self.found[n] / self.n_gold
        return pl.DataFrame({"n": n, "precision": precision.round(6), "recall": recall.round(6)})

    def _found(self, n: int) -> int:
        return int(self.found[min(n, len(self.correct))])

    @cached_property
    def _precisions(self) -> np.ndarray:
        slots = np.flatnonzero(self.correct) + 1
        return self.found[slots] / slots


def judge(ranked_forms: Iterable[str], gold: Iterable[str]) -> Judged:
    """Compare forms, best first, with a gold list that is not empty. A repeat takes no slot."""
    wanted = gold_forms(gold)
    slots = tidy(pl.Series(list(ranked_forms), dtype=pl.String)).unique(maintain_order=True)
    return Judged(slots.is_in(wanted.implode()).to_numpy(), len(wanted))


class Judge:
    """Scores any number of orderings of the same terms. Each lower-cased form takes one slot."""

    def __init__(self, forms: pl.DataFrame, gold: Iterable[str]) -> None:
        """Take a table of term_id, form and frequency, and a gold list that is not empty."""
        wanted = gold_forms(gold)
        self.n_gold = len(wanted)
        self._forms = (
            forms.with_columns(form=tidy(forms["form"]))
            .group_by("term_id", "form")
            .agg(pl.col("frequency").sum())
            .sort("term_id", "frequency", "form", descending=[False, True, False])
            .with_columns(correct=pl.col("form").is_in(wanted.implode()))
        )

    def order(self, term_ids: pl.Series | np.ndarray) -> Judged:
        """Judge some or all of the terms, best first. A term's commonest form comes first."""
        terms = pl.DataFrame({"term_id": term_ids}).cast(self._forms.schema["term_id"])
        slots = terms.join(self._forms, on="term_id", maintain_order="left_right")
        return Judged(
            slots.filter(pl.col("form").is_first_distinct())["correct"].to_numpy(), self.n_gold
        )

    def scores(self, score: np.ndarray, frequency: np.ndarray) -> Judged:
        """Judge one score for each term_id. Ties go to the more frequent, then to the lower id."""
        return self.order(np.lexsort((-frequency.astype(np.int64), -score)))


def judge_terms(
    terms: pl.DataFrame, forms: pl.DataFrame, gold: Iterable[str]
) -> tuple[Judged, Judged]:
    """Judge a table of term_id, rank and selected: the whole ranking, then the selected terms."""
    judge, ranked = Judge(forms, gold), terms.sort("rank")
    return judge.order(ranked["term_id"]), judge.order(ranked.filter("selected")["term_id"])
