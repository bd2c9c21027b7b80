"""Run stages in one process, with their tables in memory and no workspace."""

from collections.abc import Callable, Mapping, Sequence
from pathlib import Path
from typing import Any

import polars as pl

from kbbuild.inputs.listing import list_inputs, list_paths
from kbbuild.inputs.params_file import validate_params
from kbbuild.pipeline import stages_for
from kbbuild.stages.context import StageRun, print_note


def run_in_memory(
    *targets: str,
    corpus: Sequence[Path] | None = None,
    data: Path | None = None,
    params: Mapping[str, Any] | None = None,
    tables: Mapping[str, pl.DataFrame] | None = None,
    exports: Path | None = None,
    say: Callable[[str], None] = print_note,
) -> dict[str, pl.DataFrame]:
    """Run the target stages and all that they depend on, and give every table by name.

    `data` is laid out as a workspace's data folder; `corpus` names files and folders to read in
    place of its corpus. `params` is nested as in `params.yaml`. Stages that have tables in
    `tables` are not run again. `publish` writes to `exports`.
    """
    checked = validate_params(params or {}, place="settings")
    inputs = list_inputs(data) if data else {}
    if corpus is not None:
        inputs["corpus"] = list_paths(corpus)
    result = dict(tables or {})
    done = {name.partition("/")[0] for name in result}
    for stage in stages_for(*targets):
        if stage.name not in done:
            StageRun(stage, checked, inputs, result, exports=exports, say=say).execute()
    return result
