"""Builds that are killed, crowded or damaged, through real DVC."""

import contextlib
import json
import re
import shutil
import time
from pathlib import Path

import psutil
import pytest

import kbbuild
from kbbuild.pipeline import STAGES
from kbbuild.stages.memory import run_in_memory

TEXTS = sorted((Path(__file__).parents[2] / "data" / "corpus" / "gulf-coast").iterdir())


@pytest.fixture(scope="module")
def built(tmp_path_factory, run):
    root = tmp_path_factory.mktemp("built")
    run(root, "kbbuild", "init", ".")
    shutil.copy(TEXTS[0], root / "data/corpus/a.txt")
    run(root, "dvc", "repro")
    return root


@pytest.fixture
def root(built, tmp_path):
    """A built workspace to which a document has been added since."""
    root = shutil.copytree(built, tmp_path / "workspace")
    shutil.copy(TEXTS[1], root / "data/corpus/b.txt")
    return root


@pytest.fixture
def assert_current(exports, tmp_path):
    def check(root):
        run_in_memory("publish", data=root / "data", exports=tmp_path / "clean" / "exports")
        assert exports(root) == exports(tmp_path / "clean")
        assert not list((root / "exports").glob(".*"))
        assert_one_build(root)

    return check


def assert_one_build(root):
    with kbbuild.open(root) as base:
        build_id = base.meta["build_id"]
    assert json.loads((root / "exports/metrics.json").read_text())["build_id"] == build_id
    for name in ("kb.ttl", "kb.rdf", "kb.jsonld", "kb.nt", "kb.tbx", "terms.csv", "report.html"):
        assert build_id in (root / "exports" / name).read_text("utf-8")


def wait_for(process, stage):
    """Give the processes of a stage once it has begun."""
    assert any(f"kbbuild stage {stage}" in line for line in process.stdout), f"{stage} never ran"
    while process.poll() is None and not (found := psutil.Process(process.pid).children(True)):
        time.sleep(0.01)
    return found


def test_a_build_killed_in_each_stage_leaves_the_exports_and_needs_no_clean_up(
    root, start, run, exports, assert_current
):
    before = exports(root)
    written = {path: path.read_bytes() for path in (root / "data/corpus").iterdir()}
    for stage in ["snapshot", *STAGES]:
        with start(root, "dvc", "repro") as process:
            children = wait_for(process, stage)
            # DVC is held still, so that it cannot record the stage, however soon that ends.
            psutil.Process(process.pid).suspend()
            begun = root / ("exports/.aside" if stage == "publish" else f"build/{stage}")
            while not begun.exists() and children[0].status() != psutil.STATUS_ZOMBIE:
                time.sleep(0.001)
            for victim in [*psutil.Process(process.pid).children(True), process]:
                with contextlib.suppress(psutil.NoSuchProcess):
                    victim.kill()
        assert exports(root) == before
        assert_one_build(root)
    run(root, "dvc", "repro")
    assert_current(root)
    assert {path: path.read_bytes() for path in written} == written


def test_a_stage_that_outlives_dvc_does_not_spoil_the_next_build(root, start, run, assert_current):
    with start(root, "dvc", "repro") as process:
        wait_for(process, "annotate")
        process.kill()
        process.wait()
        shutil.copy(TEXTS[2], root / "data/corpus/b.txt")
        run(root, "dvc", "repro")
    assert_current(root)


def test_a_second_build_a_reader_and_an_edit_during_a_build(root, start, run, assert_current):
    with kbbuild.open(root) as reader, start(root, "dvc", "repro") as first:
        wait_for(first, "extract")
        shutil.copy(TEXTS[2], root / "data/corpus/b.txt")
        with start(root, "dvc", "repro") as second:
            for process in (first, second):
                output, _ = process.communicate()
                assert not process.returncode or re.search("is busy|Unable to acquire", output)
        assert_one_build(root)
        run(root, "dvc", "repro")
        assert reader.table("documents")["document_id"].to_list() == ["a.txt"]
    assert_current(root)


def test_damaged_caches_tables_and_exports_are_made_again(root, run, assert_current):
    run(root, "kbbuild", "query", "ASK {}")
    damaged = [p for p in (root / "build").rglob("*") if p.is_file() and p.stat().st_size > 100]
    for path in [*damaged, root / "exports/kb.ttl"]:
        data = bytearray(path.read_bytes())
        data[len(data) // 2] ^= 0x01
        path.write_bytes(data)
    assert "true" in run(root, "kbbuild", "query", "ASK { ?c a skos:Concept }").lower()
    (root / ".dvc/tmp/rwlock").write_text("")
    time.sleep(1)
    run(root, "kbbuild", "build")
    assert_current(root)
