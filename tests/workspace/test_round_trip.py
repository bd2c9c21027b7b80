"""A team's whole cycle, through real git and DVC."""

import json
import re
from pathlib import Path

SAMPLE = Path(__file__).parents[2] / "data" / "corpus" / "gulf-coast"


def commit(run, root, tag):
    for command in (["add", "-A"], ["commit", "-qm", tag], ["tag", tag]):
        run(root, "git", *command)


def test_release_push_clone_pull_and_rebuild_give_the_same_bytes(tmp_path, run, exports):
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
    commit(run, home, "v1")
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
    commit(run, home, "later")
    changes = json.loads(run(home, "kbbuild", "diff", "1.0", "later", "--json"))
    assert changes["corpus"] == {"added": ["b.txt"], "removed": [], "edited": []}
    assert changes["params"] == {"export.title": ["Terminology", "Coast"]}
    assert changes["added"]

    run(tmp_path, "git", "clone", "--quiet", "--branch", "v1", "home", "clone")
    run(clone, "dvc", "pull")
    run(clone, "dvc", "repro", hash_seed="2")
    assert exports(clone) == released
