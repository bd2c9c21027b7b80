"""Compare releases, git revisions and the current build."""

import io
import tarfile
import tempfile
from pathlib import Path
from typing import Any

from kbbuild.api.causes import add_causes
from kbbuild.api.knowledge_base import KnowledgeBase
from kbbuild.errors import BuildError
from kbbuild.inputs.params_file import read_params
from kbbuild.stages.memory import run_in_memory
from kbbuild.store.changes import State, compare
from kbbuild.workspace.building import dvc, git
from kbbuild.workspace.releasing import releases_of

CURRENT = "current"


def differences(root: Path, old: str | None, new: str | None) -> dict[str, Any]:
    """Compare two states: by default, the last release and the current build."""
    if old is None:
        if not (releases := releases_of(root)):
            raise BuildError(
                "data/releases: holds no release to compare with. Make one with `kbbuild release "
                "VERSION`, or name a git revision, as in `kbbuild diff HEAD`."
            )
        old = releases[-1].header.version
    changes = compare(_state(root, old), _state(root, new or CURRENT))
    if (new or CURRENT) == CURRENT:
        with KnowledgeBase(root) as base:
            add_causes(changes, base.sql)
    return changes


def _state(root: Path, name: str) -> State:
    if name == CURRENT:
        return _built(root, name)
    releases = {release.header.version: release for release in releases_of(root)}
    if release := releases.get(name):
        return State.of_release(release)
    commit = git(root, "rev-parse", "--verify", "--quiet", "--end-of-options", f"{name}^{{commit}}")
    if commit.returncode:
        raise BuildError(
            f"`{name}` is neither a release nor a git revision. Name a revision, or one of: "
            f"{', '.join([*releases, CURRENT])}."
        )
    with tempfile.TemporaryDirectory() as folder:
        _rebuild(root, commit.stdout.decode().strip(), Path(folder), name)
        return _built(Path(folder), name)


def _built(root: Path, name: str) -> State:
    with KnowledgeBase(root) as base:
        return State.of_build(name, base.table, base.meta)


def _rebuild(root: Path, commit: str, folder: Path, name: str) -> None:
    """Build a revision's inputs in another folder, since git does not hold the exports."""
    archive = git(root, "archive", commit, "params.yaml", "data")
    if archive.returncode:
        raise BuildError(f"{name}: has no params.yaml and data. Name a revision that has them.")
    with tarfile.open(fileobj=io.BytesIO(archive.stdout)) as files:
        files.extractall(folder, filter="data")
    for pointer in sorted(folder.rglob("*.dvc")):
        target = pointer.with_suffix("")
        path = target.relative_to(folder).as_posix()
        fetched = dvc(root, "get", ".", path, "--rev", commit, "-o", str(target), quiet=True)
        if fetched.returncode:
            raise BuildError(
                f"{name}: DVC does not have its {path}. Run `dvc fetch --all-commits`."
            )
    params = read_params(folder / "params.yaml").model_dump()
    run_in_memory(
        "publish",
        data=folder / "data",
        params=params,
        exports=folder / "exports",
        say=lambda _: None,
    )
