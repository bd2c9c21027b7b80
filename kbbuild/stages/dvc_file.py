"""Keep a workspace's `dvc.yaml` in step with the stage list."""

import io
import json
from pathlib import Path
from typing import Any

from kbbuild.errors import BuildError
from kbbuild.files import read_text, write_text
from kbbuild.pipeline import EXPORTS, PUBLISH, STAGES

_COMMAND = "kbbuild stage "
_HEADER = (
    "# kbbuild writes the stages whose command is `kbbuild stage`, and `kbbuild build` renews\n"
    "# them after an upgrade. Stages of your own may stand beside them.\n"
)


def dvc_stages() -> dict[str, dict[str, Any]]:
    """Give our stages as DVC declares them."""
    stages: dict[str, dict[str, Any]] = {
        "snapshot": {
            "desc": "Check the parameters and hash the inputs",
            "cmd": f"{_COMMAND}snapshot",
            "always_changed": True,
            "deps": ["data/corpus"],
            "params": [{"params.yaml": None}],
            "outs": [{"build/snapshot": {"cache": False}}],
        }
    }
    for name, stage in STAGES.items():
        stages[name] = {
            "desc": stage.summary,
            "cmd": _COMMAND + name,
            "deps": [f"build/snapshot/{name}.json", *(f"build/{read}" for read in stage.reads)],
            "outs": [{f"build/{name}": {"cache": False}}],
        }
    # Unless they persist, DVC deletes the exports before it knows that new ones can be made.
    *files, metrics = ({f"exports/{name}": {"cache": False, "persist": True}} for name in EXPORTS)
    stages[PUBLISH.name]["outs"] += files
    stages[PUBLISH.name]["metrics"] = [metrics]
    return stages


def is_current(root: Path) -> bool:
    """Say whether `dvc.yaml` has exactly our stages, or is absent."""
    path = root / "dvc.yaml"
    return not path.exists() or _ours(_load(path)) == dvc_stages()


def renew(root: Path) -> bool:
    """Write our stages into `dvc.yaml`, keeping all else. Say whether that changed it."""
    from ruamel.yaml import YAML

    path = root / "dvc.yaml"
    if path.exists() and is_current(root):
        return False
    document = _load(path) if path.exists() else {}
    ours = _ours(document)
    theirs = {k: v for k, v in (document.get("stages") or {}).items() if k not in ours}
    if clash := sorted(theirs.keys() & dvc_stages().keys()):
        raise BuildError(f"dvc.yaml: kbbuild needs the name of your stage `{clash[0]}`. Rename it.")
    document["stages"] = json.loads(json.dumps(dvc_stages())) | theirs
    text = io.StringIO()
    YAML().dump(document, text)
    write_text(path, _HEADER + text.getvalue().removeprefix(_HEADER))
    return True


def _load(path: Path) -> dict[str, Any]:
    from ruamel.yaml import YAML
    from ruamel.yaml.error import YAMLError

    try:
        return YAML().load(read_text(path)) or {}
    except YAMLError as error:
        problem = " ".join(str(error).split())
        raise BuildError(f"dvc.yaml: not valid YAML ({problem}). Mend it, or delete it.") from None


def _ours(document: dict[str, Any]) -> dict[str, Any]:
    stages = document.get("stages") or {}
    return {k: v for k, v in stages.items() if str(v.get("cmd", "")).startswith(_COMMAND)}
