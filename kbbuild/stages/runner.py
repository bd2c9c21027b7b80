"""Run stages in a workspace."""

import errno
import os
import sys
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path

from filelock import FileLock, Timeout

from kbbuild.errors import BuildError, choose_from
from kbbuild.export.swap import recover
from kbbuild.pipeline import STAGES
from kbbuild.stages import snapshot


def run_stages(root: Path, names: Sequence[str]) -> None:
    """Run the named stages, or all, without asking DVC whether they are up to date."""
    known = ["snapshot", *STAGES]
    if unknown := [name for name in names if name not in known]:
        raise BuildError(f"`{unknown[0]}` is not a stage. {choose_from(unknown[0], known)}")
    with _alone(root), _full_disk_named(root):
        recover(root / "exports")
        for name in names or known:
            if name == "snapshot":
                snapshot.run(root)
            else:
                from kbbuild.stages.disk import run_stage

                run_stage(root, name)


@contextmanager
def _alone(root: Path) -> Iterator[None]:
    """Wait for any other stage. One goes on running when DVC is killed, unknown to the next DVC."""
    lock = FileLock(root / "build" / "cache" / "lock")
    try:
        lock.acquire(blocking=False)
    except Timeout:
        print("Waiting for another build of this workspace to finish a stage.", file=sys.stderr)
        lock.acquire()
    try:
        yield
    finally:
        lock.release()


@contextmanager
def _full_disk_named(root: Path) -> Iterator[None]:
    """polars and XlsxWriter wrap a full disk in errors of their own."""
    try:
        yield
    except Exception as error:
        if (problem := os.strerror(errno.ENOSPC)) not in str(error):
            raise
        raise BuildError(
            f"{root}: {problem}. Free some and build again; the last exports are untouched."
        ) from None
