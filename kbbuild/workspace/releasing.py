"""Record a build in the ledger."""

import json
import re
from pathlib import Path

from kbbuild.api.knowledge_base import KnowledgeBase
from kbbuild.errors import BuildError
from kbbuild.export.settings import PLACEHOLDER_IRI
from kbbuild.files import shown, write_text
from kbbuild.inputs.ledger import Header, Release, read_ledger, release_text
from kbbuild.inputs.listing import list_folder
from kbbuild.inputs.params_file import read_params
from kbbuild.pipeline import STAGES
from kbbuild.stages.snapshot import plan_path, plan_texts
from kbbuild.store.entries import all_entries, document_digests
from kbbuild.workspace.building import build, dvc

_VERSION = re.compile(r"[A-Za-z0-9][A-Za-z0-9._-]{0,63}")


def releases_of(root: Path) -> list[Release]:
    """Read a workspace's ledger, oldest first."""
    return read_ledger([file.path for file in list_folder(root / "data" / "releases")])


def release(root: Path, version: str) -> Path:
    """Record the current build under a version, stamp the exports, and give the ledger file."""
    _check_version(root, version)
    if read_params(root / "params.yaml").export.base_iri == PLACEHOLDER_IRI:
        raise BuildError(
            f"params.yaml: `export.base_iri` is still the placeholder {PLACEHOLDER_IRI}, and "
            "released IRIs are for ever. Set an address that you control, build, and release."
        )
    if (stale := stale_stage(root)) is not None:
        raise BuildError(
            f"exports/: the build is stale or missing (stage `{stale}` is not up to date). Run "
            "`kbbuild build`, look at the result, and release again."
        )
    path = record(root, version)
    try:
        build(root, quiet=True)
        with KnowledgeBase(root) as base:
            if base.meta["version"] != version:
                raise BuildError(
                    f"{shown(path)}: the content changed while the release was made, so it was "
                    "withdrawn. Run `kbbuild build` and release again."
                )
    except BaseException:
        path.unlink()
        raise
    return path


def record(root: Path, version: str) -> Path:
    """Write what the exports hold into the ledger."""
    earlier = releases_of(root)
    with KnowledgeBase(root) as base:
        header = Header(
            version=version,
            number=earlier[-1].header.number + 1 if earlier else 1,
            build_id=base.meta["build_id"],
            tool_version=base.meta["tool_version"],
            corpus_hash=base.meta["corpus_hash"],
            params=json.loads(base.meta["params"]),
        )
        if not (entries := all_entries(base.table, base.meta["language"])):
            raise BuildError("exports/: holds no concept to release. Add documents and build.")
        write_text(
            _path(root, version), release_text(header, entries, document_digests(base.table))
        )
    return _path(root, version)


def stale_stage(root: Path) -> str | None:
    """Name the first stage that a build would run, if any."""
    if stage := outdated_plan(root):
        return stage
    status = dvc(root, "status", "--json", quiet=True)
    if status.returncode:
        raise BuildError(f"DVC could not check the build. {status.stderr.strip()}")
    changed = json.loads(status.stdout)
    return next((stage for stage in STAGES if stage in changed), None)


def outdated_plan(root: Path) -> str | None:
    """Name the first stage whose files, settings or code have changed since the last build."""
    for stage, plan in plan_texts(root).items():
        if not plan_path(root, stage).exists() or plan_path(root, stage).read_text() != plan:
            return stage
    return None


def _path(root: Path, version: str) -> Path:
    return root / "data" / "releases" / f"{version}.jsonl"


def _check_version(root: Path, version: str) -> None:
    if not _VERSION.fullmatch(version) or version == "current":
        raise BuildError(
            f"`{version}` cannot name a release. Use letters, digits, dots and hyphens, as in 1.0."
        )
    used = {release.header.version.lower() for release in releases_of(root)}
    if _path(root, version).exists() or version.lower() in used:
        raise BuildError(
            f"{version}: is released already, and a release never changes. Choose a new version."
        )
