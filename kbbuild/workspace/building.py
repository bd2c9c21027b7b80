"""Build a workspace through DVC."""

import os
import subprocess
import sys
import sysconfig
import time
from contextlib import suppress
from pathlib import Path

from kbbuild.errors import BuildError
from kbbuild.inputs.params_file import read_params
from kbbuild.stages.dvc_file import renew


def build(root: Path, *, force: bool = False, quiet: bool = False) -> None:
    """Bring the exports up to date."""
    read_params(root / "params.yaml")  # our message is clearer than DVC's
    if renew(root):
        print("Renewed the stages in dvc.yaml.", file=sys.stderr)
    _drop_torn_records(root)
    done = dvc(root, "repro", *["--force"] * force, quiet=quiet)
    if done.returncode:
        print(done.stderr or "", end="", file=sys.stderr)
        raise BuildError("The build stopped, for the reason above. The last exports are untouched.")


def _drop_torn_records(root: Path) -> None:
    """Drop DVC's list of running stages if it is empty, since DVC would then refuse to start.

    DVC rewrites it in place, so a full disk or a kill can leave it so.
    """
    running = root / ".dvc" / "tmp" / "rwlock"
    with suppress(OSError):
        if not (stat := running.stat()).st_size and time.time() - stat.st_mtime > 1:
            running.unlink()


def dvc(root: Path, *arguments: str, quiet: bool = False) -> "subprocess.CompletedProcess[str]":
    """Run the DVC that is installed beside kbbuild, so that its stages find this kbbuild."""
    path = os.pathsep.join([sysconfig.get_path("scripts"), os.environ.get("PATH", os.defpath)])
    return subprocess.run(
        [sys.executable, "-P", "-m", "dvc", *arguments],
        cwd=root,
        env=os.environ | {"PATH": path, "DVC_NO_ANALYTICS": "1"},
        capture_output=quiet,
        text=True,
        check=False,
    )


def git(root: Path, *arguments: str) -> "subprocess.CompletedProcess[bytes]":
    """Run git and keep its output."""
    try:
        return subprocess.run(["git", *arguments], cwd=root, capture_output=True, check=False)
    except FileNotFoundError:
        raise BuildError("git: not found, and workspaces need it. Install git.") from None
