"""Score a workspace, a corpus or a finished ranking against a gold list, writing nothing."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from pathlib import Path
from typing import Any

import polars as pl

from kbbuild.errors import BuildError
from kbbuild.files import shown
from kbbuild.inputs.listing import find_table, list_inputs, list_paths
from kbbuild.inputs.params_file import validate_params
from kbbuild.inputs.tables import read_table
from kbbuild.parallel import with_progress
from kbbuild.pipeline import STAGES
from kbbuild.stages.context import StageRun
from kbbuild.stages.memory import run_in_memory
from kbbuild.stages.score import gather_evidence
from kbbuild.terms.evaluation.comparison import Comparison, compare
from kbbuild.terms.evaluation.gold import read_gold
from kbbuild.terms.evaluation.metrics import judge, judge_terms
from kbbuild.terms.ranking.registry import METHODS, standard_name
from kbbuild.terms.ranking.scores import score_table


def find_gold(data: Path | None) -> Path:
    """Give a workspace's own gold list."""
    if found := data and find_table(data, "gold"):
        return found
    raise BuildError(
        "No gold list. Name one, as in `kbbuild evaluate gold.csv`, or in a workspace, put it in "
        "data/gold.csv, with one term on each line."
    )


def evaluate_methods(
    gold: Path,
    methods: Sequence[str] = (),
    *,
    params: Mapping[str, Any],
    data: Path | None = None,
    corpus: Sequence[Path] | None = None,
) -> Comparison:
    """Compare the method in use with the named ones, or with all that can run.

    The text is read afresh, so the figures never come from an outdated build.
    """
    terms = read_gold(gold)
    checked = validate_params(params, place="settings")
    try:
        others = [standard_name(name) for name in methods] or METHODS
    except ValueError as error:
        raise BuildError(f"--method: {error}") from None
    tables = run_in_memory("extract", corpus=corpus, data=data, params=params)

    inputs = (list_inputs(data) if data else {}) | {"gold": list_paths([gold])}
    evidence = gather_evidence(StageRun(STAGES["score"], checked, inputs, tables))
    tables["score/scores"] = score_table(evidence)
    # The notes of the remaining stages, on named entities, have no bearing on the figures.
    tables = run_in_memory(
        "select", corpus=corpus, data=data, params=params, tables=tables, say=lambda _: None
    )
    ranking, selection = judge_terms(tables["select/terms"], tables["select/term_forms"], terms)

    in_use = checked.terms.method
    names = [name for name in dict.fromkeys(others) if name != in_use]
    running = with_progress(names, len(names), "Comparing methods")
    compared = compare(evidence, terms, running, skip_missing=not methods)
    return replace(compared, rankings={in_use: ranking} | compared.rankings, selection=selection)


def evaluate_ranking(gold: Path, path: Path) -> Comparison:
    """Score what `kbbuild terms` wrote, or any list of terms, best first."""
    terms = read_gold(gold)
    table = read_table(path, ["label"], ["forms", "selected"], headerless=True)
    forms = pl.when(forms="").then("label").otherwise("forms").str.split("|")
    slots = table.with_columns(forms=forms).explode("forms", empty_as_null=False)
    selected = slots.filter(pl.col("selected").str.to_lowercase() == "true")
    selection = judge(selected["forms"], terms) if len(selected) else None
    return Comparison({shown(path): judge(slots["forms"], terms)}, selection)
