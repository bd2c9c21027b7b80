import os
import subprocess
import sys
import sysconfig

import pytest

ENVIRONMENT = os.environ | {
    "PATH": os.pathsep.join([sysconfig.get_path("scripts"), os.environ["PATH"]]),
    "DVC_NO_ANALYTICS": "1",
    **dict.fromkeys(["GIT_AUTHOR_NAME", "GIT_COMMITTER_NAME"], "Test"),
    **dict.fromkeys(["GIT_AUTHOR_EMAIL", "GIT_COMMITTER_EMAIL"], "test@example.org"),
}


@pytest.fixture(scope="session")
def start():
    """Start a real command in a folder, with its two outputs as one."""

    def started(folder, *command, hash_seed="1", stderr=subprocess.STDOUT):
        return subprocess.Popen(
            command,
            cwd=folder,
            env=ENVIRONMENT | {"PYTHONHASHSEED": hash_seed},
            stdout=subprocess.PIPE,
            stderr=stderr,
            text=True,
            shell=sys.platform == "win32",
        )

    return started


@pytest.fixture(scope="session")
def run(start):
    """Run a real command to its end. Give its output, or its errors if it is meant to fail."""

    def ran(folder, *command, fails=False, hash_seed="1"):
        process = start(folder, *command, hash_seed=hash_seed, stderr=subprocess.PIPE)
        output, errors = process.communicate()
        assert bool(process.returncode) == fails, output + errors
        assert "Traceback" not in errors
        return errors if fails else output

    return ran


@pytest.fixture(scope="session")
def exports():
    """Read a workspace's exports, but for the database, whose bytes always differ."""
    return lambda root: {
        path.name: path.read_bytes()
        for path in (root / "exports").iterdir()
        if path.is_file() and path.suffix != ".duckdb"
    }
