"""Score the ranking against the user's gold list, if there is one."""

import polars as pl

from kbbuild.stages.context import StageRun
from kbbuild.terms.evaluation.gold import read_gold
from kbbuild.terms.evaluation.metrics import judge_terms

_CURVE = pl.Schema({"n": pl.Int64, "precision": pl.Float64, "recall": pl.Float64})


def run(stage: StageRun) -> None:
    paths = stage.files("gold")
    if not paths:
        stage.write("curve", _CURVE.to_frame())
        return
    terms, forms = stage.read("select/terms"), stage.read("select/term_forms")
    ranking, selection = judge_terms(terms, forms, read_gold(paths[0]))
    for name, value in (ranking.figures() | selection.set_figures()).items():
        stage.metric(name, round(value, 4))
    if not ranking.correct.any():
        stage.note(f"no candidate is in {paths[0].name}. Give its column of terms the header term.")
    stage.write("curve", ranking.curve())
