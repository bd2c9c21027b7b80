"""Check the parameters, hash the inputs, and write each stage's plan.

A plan holds all that a stage depends on besides earlier tables: its settings, the content hashes
of its inputs and a hash of its code. DVC reruns a stage when its plan changes. DVC's own test
misses an edit that keeps a file's size and time, or that is made while a stage runs.
"""

import json
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from kbbuild.errors import BuildError
from kbbuild.files import file_digest, read_bytes, replacing, write_text
from kbbuild.inputs.listing import InputFile, list_inputs
from kbbuild.inputs.params_file import read_params
from kbbuild.params import Params
from kbbuild.pipeline import STAGES, Stage
from kbbuild.stages import dvc_file
from kbbuild.stages.code_hash import code_hash


@dataclass(frozen=True)
class Plan:
    code: str
    params: dict[str, Any]  # nested as in params.yaml, with only the stage's keys
    inputs: dict[str, list[InputFile]]
    execution: dict[str, Any]


def run(root: Path) -> None:
    """Write the plan of every stage."""
    if not dvc_file.is_current(root):
        raise BuildError(
            "dvc.yaml: its stages are not those of this release of kbbuild. Run `kbbuild build` "
            "once to renew them."
        )
    params = read_params(root / "params.yaml")
    for name, text in plan_texts(root, params, keeping=True).items():
        write_text(plan_path(root, name), text)
    # No stage depends on this file, so a change of scheduler reruns nothing.
    write_text(plan_path(root, "execution"), params.execution.model_dump_json())


def plan_texts(
    root: Path, params: Params | None = None, *, keeping: bool = False
) -> dict[str, str]:
    """Give each stage's plan as the workspace stands now.

    With `keeping`, the curation file is copied, so that review can go on during the build.
    """
    params = params or read_params(root / "params.yaml")
    if not (root / "data" / "corpus").is_dir():
        raise BuildError(
            "data/corpus: no such folder. Create it and put your documents there, or fetch them "
            "with `dvc pull`."
        )
    listed = list_inputs(root / "data")
    for file in listed["curation"] if keeping else ():
        with replacing(_kept(root, file)) as aside:
            aside.write_bytes(read_bytes(file.path))
    inputs = {
        kind: [(f.name, f.path.relative_to(root).as_posix(), f.digest) for f in files]
        for kind, files in listed.items()
    }
    return {
        name: json.dumps(
            {
                "code": code_hash(name),
                "params": _declared(params, stage),
                "inputs": {kind: inputs[kind] for kind in stage.inputs},
            }
        )
        for name, stage in STAGES.items()
    }


def plan_path(root: Path, stage: str) -> Path:
    return root / "build" / "snapshot" / f"{stage}.json"


def read_plan(root: Path, stage: str) -> Plan:
    """Read what `run` wrote for one stage."""
    plan = _read(root, stage)
    inputs = {
        kind: [InputFile(name, root / path, digest) for name, path, digest in files]
        for kind, files in plan["inputs"].items()
    }
    for file in inputs.get("curation", ()):
        if not _holds(file.path, file.digest) and _holds(kept := _kept(root, file), file.digest):
            inputs["curation"] = [file._replace(path=kept)]
    return Plan(plan["code"], plan["params"], inputs, _read(root, "execution"))


def _kept(root: Path, file: InputFile) -> Path:
    return root / "build" / "snapshot" / file.path.name


def _holds(path: Path, digest: str) -> bool:
    return path.exists() and file_digest(path) == digest


def _read(root: Path, name: str) -> dict[str, Any]:
    try:
        return json.loads(plan_path(root, name).read_bytes())
    except (FileNotFoundError, ValueError):
        raise BuildError(
            f"build/snapshot/{name}.json: missing or damaged. Run `kbbuild build`."
        ) from None


def _declared(params: Params, stage: Stage) -> dict[str, Any]:
    include: dict[str, Any] = {"language": True}
    for model in stage.settings:
        if isinstance(params, model):
            include |= dict.fromkeys(model.model_fields, True)
        for name, section in params:
            if isinstance(section, model):
                include.setdefault(name, set()).update(model.model_fields)
    return params.model_dump(mode="json", include=include)
