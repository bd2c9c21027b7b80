"""Score many methods on the same candidates."""

from collections.abc import Iterable
from dataclasses import dataclass, field

import polars as pl

from kbbuild.terms.evaluation.metrics import Judge, Judged
from kbbuild.terms.measures.evidence import Evidence
from kbbuild.terms.measures.resources import MissingResourceError
from kbbuild.terms.ranking.scores import rank, rounded


@dataclass(frozen=True, eq=False)
class Comparison:
    """Judged rankings by name. The first is the one in use."""

    rankings: dict[str, Judged]
    selection: Judged | None = None  # the selected terms of the first
    skipped: dict[str, list[str]] = field(default_factory=dict)  # methods, by what they need

    def table(self, n: int | None = None) -> pl.DataFrame:
        """Give one row a method, the highest average precision first."""
        rows = [{"method": name, **judged.figures(n)} for name, judged in self.rankings.items()]
        table = pl.DataFrame(rows).sort("average_precision", "method", descending=[True, False])
        return table.with_columns(pl.exclude("method").round(4))


def compare(
    evidence: Evidence, gold: Iterable[str], methods: Iterable[str], *, skip_missing: bool
) -> Comparison:
    """Judge each method's ranking. One that lacks a resource is either listed or an error."""
    judge, comparison = Judge(evidence.forms, gold), Comparison({})
    for method in methods:
        try:
            score = rounded("score", rank(evidence, method).score).to_numpy()
        except MissingResourceError as error:
            if not skip_missing:
                raise
            comparison.skipped.setdefault(error.need, []).append(method)
        else:
            comparison.rankings[method] = judge.scores(score, evidence.frequency)
    return comparison
