"""A team's whole cycle, through real git and DVC."""

import json
import os
import re
import subprocess
import sys
import sysconfig
from pathlib import Path

ENVIRONMENT = os.environ | {
    "PATH": os.pathsep.join([sysconfig.get_path("scripts"), os.environ["PATH"]]),
    "DVC_NO_ANALYTICS": "1",
    **dict.fromkeys(["GIT_AUTHOR_NAME", "GIT_COMMITTER_NAME"], "Test"),
    **dict.fromkeys(["GIT_AUTHOR_EMAIL", "GIT_COMMITTER_EMAIL"], "test@example.org"),
}
SAMPLE = Path(__file__).parents[2] / "data" / "corpus" / "gulf-coast"


def run(folder, *command, fails=False, hash_seed="1"):
    environment = ENVIRONMENT | {"PYTHONHASHSEED": hash_seed}
    done = subprocess.run(
        command,
        cwd=folder,
        env=environment,
        capture_output=True,
        text=True,
        shell=sys.platform == "win32",
    )
    assert bool(done.returncode) == fails, done.stdout + done.stderr
    assert "Traceback" not in done.stderr
    return done.stderr if fails else done.stdout


def exports(root):
    return {p.name: p.read_bytes() for p in (root / "exports").iterdir() if p.suffix != ".duckdb"}


def commit(root, tag):
    for command in (["add", "-A"], ["commit", "-qm", tag], ["tag", tag]):
        run(root, "git", *command)


def test_release_push_clone_pull_and_rebuild_give_the_same_bytes(tmp_path):
    home, clone = tmp_path / "home", tmp_path / "clone"
    run(tmp_path, "kbbuild", "init", "home")
    assert "analytics = false" in (home / ".dvc/config").read_text().lower()
    assert "holds no text" in run(home, "dvc", "repro", fails=True)
    first, second, *_ = sorted(SAMPLE.iterdir())
    (home / "data/corpus/a.txt").write_bytes(first.read_bytes())
    assert "placeholder" in run(home, "kbbuild", "release", "1.0", fails=True)
    params = home / "params.yaml"
    params.write_text(params.read_text("utf-8").replace("example.org", "terms.test"), "utf-8")
    assert "stale" in run(home, "kbbuild", "release", "1.0", fails=True)

    run(home, "dvc", "repro")
    run(home, "kbbuild", "release", "1.0")
    released = exports(home)
    assert b'owl:versionInfo "1.0"' in released["kb.ttl"]
    assert "released already" in run(home, "kbbuild", "release", "1.0", fails=True)
    run(home, "dvc", "remote", "add", "--default", "store", str(tmp_path / "remote"))
    commit(home, "v1")
    assert "a.txt" not in run(home, "git", "ls-files")
    run(home, "dvc", "push")

    params.write_text(params.read_text("utf-8").replace("Terminology", "Coast"), "utf-8")
    assert re.findall(r"Running stage '(\w+)'", run(home, "kbbuild", "build")) == [
        "snapshot",
        "publish",
    ]
    assert b'"1.0+unreleased"' in exports(home)["kb.ttl"]
    (home / "data/corpus/b.txt").write_bytes(second.read_bytes())
    run(home, "dvc", "add", "data/corpus")
    commit(home, "later")
    changes = json.loads(run(home, "kbbuild", "diff", "1.0", "later", "--json"))
    assert changes["corpus"] == {"added": ["b.txt"], "removed": [], "edited": []}
    assert changes["params"] == {"export.title": ["Terminology", "Coast"]}
    assert changes["added"]

    run(tmp_path, "git", "clone", "--quiet", "--branch", "v1", "home", "clone")
    run(clone, "dvc", "pull")
    run(clone, "dvc", "repro", hash_seed="2")
    assert exports(clone) == released
