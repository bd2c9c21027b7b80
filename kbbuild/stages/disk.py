"""Run one stage in a workspace, with its tables as Parquet under `build/`."""

import json
import shutil
from dataclasses import dataclass
from pathlib import Path

import polars as pl

from kbbuild.errors import BuildError
from kbbuild.files import digest, file_digest, replacing, shown
from kbbuild.params import Params
from kbbuild.pipeline import STAGES
from kbbuild.stages.context import StageRun
from kbbuild.stages.snapshot import Plan, read_plan


@dataclass(frozen=True)
class ParquetTables:
    folder: Path

    def __getitem__(self, name: str) -> pl.DataFrame:
        path = self.folder / f"{name}.parquet"
        try:
            return pl.read_parquet(path, glob=False).rechunk()
        except (OSError, pl.exceptions.ComputeError):
            raise BuildError(
                f"{shown(path)}: missing or damaged. Run `kbbuild build` to make it again."
            ) from None

    def __setitem__(self, name: str, table: pl.DataFrame) -> None:
        with replacing(self.folder / f"{name}.parquet") as aside:
            # In one chunk, equal tables give equal bytes, which lets DVC skip later stages.
            table.rechunk().write_parquet(aside, compression="lz4", statistics=False)


def run_stage(root: Path, name: str) -> None:
    """Run a stage as its plan says."""
    plan = read_plan(root, name)
    StageRun(
        STAGES[name],
        Params.model_validate(plan.params | {"execution": plan.execution}),
        plan.inputs,
        ParquetTables(root / "build"),
        cache=_cache_folder(root, name, plan),
        exports=root / "exports",
    ).execute()
    for files in plan.inputs.values():
        for file in files:
            if file_digest(file.path) != file.digest:
                if read_plan(root, name) != plan:  # it now names the snapshot's copy
                    run_stage(root, name)
                    return
                raise BuildError(f"{shown(file.path)}: changed during the build. Build again.")


def _cache_folder(root: Path, name: str, plan: Plan) -> Path:
    """Give the cache for this code and these settings, and drop the stage's other caches."""
    folder = root / "build" / "cache" / name / digest(json.dumps([plan.code, plan.params]).encode())
    folder.mkdir(parents=True, exist_ok=True)
    # Hidden entries are what a killed run was writing.
    for other in [*folder.parent.iterdir(), *folder.glob(".*")]:
        if other.is_file():
            other.unlink()
        elif other != folder:
            shutil.rmtree(other, ignore_errors=True)
    return folder
