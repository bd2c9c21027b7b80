import os
import subprocess
import sys
from pathlib import Path

import pytest

REPOSITORY = Path(__file__).parents[2]


@pytest.mark.network
def test_the_wheel_builds_the_example_elsewhere(tmp_path, sample_exports):
    scripts = tmp_path / "venv" / ("Scripts" if sys.platform == "win32" else "bin")
    environment = {name: value for name, value in os.environ.items() if name != "PYTHONPATH"}
    environment["PATH"] = os.pathsep.join([str(scripts), os.defpath])

    def run(*command, folder=tmp_path):
        return subprocess.check_output(command, cwd=folder, env=environment, text=True)

    run(sys.executable, "-m", "venv", "venv")
    run(scripts / "pip", "wheel", "--quiet", "--no-deps", REPOSITORY)
    pins = REPOSITORY / "requirements.txt"
    run(scripts / "pip", "install", "--quiet", "--constraint", pins, *tmp_path.glob("*.whl"))
    run(scripts / "kbbuild", "init", "example", "--example")
    run(scripts / "dvc", "repro", folder=tmp_path / "example")
    query = REPOSITORY / "queries" / "bays.rq"
    assert "Monterey Bay" in run(
        scripts / "kbbuild", "query", "-f", query, folder=tmp_path / "example"
    )
    assert (tmp_path / "example/exports/kb.ttl").read_bytes() == (
        sample_exports / "kb.ttl"
    ).read_bytes()
