"""Run stages in a workspace."""

from collections.abc import Sequence
from pathlib import Path

from kbbuild.errors import BuildError, choose_from
from kbbuild.pipeline import STAGES
from kbbuild.stages import snapshot


def run_stages(root: Path, names: Sequence[str]) -> None:
    """Run the named stages, or all, without asking DVC whether they are up to date."""
    known = ["snapshot", *STAGES]
    for name in names or known:
        if name == "snapshot":
            snapshot.run(root)
        elif name in STAGES:
            from kbbuild.stages.disk import run_stage

            run_stage(root, name)
        else:
            raise BuildError(f"`{name}` is not a stage. {choose_from(name, known)}")
