import os
import subprocess
import sys
from pathlib import Path

import pytest

from kbbuild.errors import BuildError
from kbbuild.export.swap import recover, swapping

DIE_AT_A_RENAME = """
import os, sys
from pathlib import Path
from kbbuild.export.swap import swapping
left = [int(sys.argv[2])]
def count(event, _):
    if event in ("os.rename", "os.link"):
        left[0] -= 1
        if left[0] < 0:
            os._exit(9)
with swapping(Path(sys.argv[1])) as aside:
    for name in "ab":
        (aside / name).write_text("new")
    sys.addaudithook(count)
"""


@pytest.fixture
def folder(tmp_path):
    for name in ("a", "b", "mine"):
        (tmp_path / name).write_text("old")
    return tmp_path


def contents(folder):
    return {path.name: path.read_text() for path in folder.iterdir()}


def swap(folder):
    with swapping(folder) as aside:
        for name in "ab":
            (aside / name).write_text("new")


@pytest.mark.parametrize("steps", range(6))
def test_a_kill_at_any_step_is_undone(folder, steps):
    done = subprocess.run([sys.executable, "-c", DIE_AT_A_RENAME, folder, str(steps)])
    assert done.returncode == (9 if steps < 5 else 0)
    assert {(folder / name).read_text() for name in "ab"} <= {"old", "new"}
    recover(folder)
    state = "old" if steps < 5 else "new"
    assert contents(folder) == {"a": state, "b": state, "mine": "old"}


@pytest.mark.parametrize("links", [True, False])
def test_a_file_held_open_as_on_windows_keeps_all_the_old_files(folder, monkeypatch, links):
    replace = Path.replace

    def refuse_b(source, target):
        if source.parent.name == ".aside" and source.name == "b":
            raise PermissionError
        return replace(source, target)

    if not links:
        monkeypatch.setattr(Path, "hardlink_to", lambda *_: os.close(-1))
    with monkeypatch.context() as patch:
        patch.setattr(Path, "replace", refuse_b)
        with pytest.raises(BuildError, match="b: cannot be replaced"):
            swap(folder)
    assert contents(folder) == {"a": "old", "b": "old", "mine": "old"}
    swap(folder)
    assert contents(folder) == {"a": "new", "b": "new", "mine": "old"}
