import errno
import os
from pathlib import Path

import pytest

from kbbuild.errors import BuildError
from kbbuild.inputs.params_file import params_text
from kbbuild.params import Params
from kbbuild.pipeline import STAGES
from kbbuild.stages import dvc_file, publish
from kbbuild.stages.snapshot import plan_texts

REPOSITORY = Path(__file__).parents[2]


def test_no_stage_reads_a_later_one():
    order = list(STAGES)
    assert all(order.index(r) < order.index(s.name) for s in STAGES.values() for r in s.reads)


def test_the_repository_has_the_generated_files():
    """`make generated` writes them."""
    assert dvc_file.is_current(REPOSITORY)
    assert (REPOSITORY / "params.yaml").read_text(encoding="utf-8") == params_text(Params())


@pytest.mark.parametrize(
    ("name", "content", "changed"),
    [
        ("params.yaml", "terms: {min_frequency: 2}", {"extract", "publish"}),
        ("params.yaml", "space: {size: 5}", {"space", "categories", "publish"}),
        ("params.yaml", "# a comment", set()),
        ("data/categories.csv", "term,category", {"categories"}),
        (
            "data/curation.csv",
            "subject,action",
            {"score", "select", "senses", "identify", "publish"},
        ),
        ("data/corpus/a.txt", "Other.", {"ingest"}),
    ],
)
def test_a_change_touches_only_the_plans_that_declare_it(workspace, name, content, changed):
    workspace.write("params.yaml", "")
    workspace.write("data/corpus/a.txt", "Rotor.")
    before = plan_texts(workspace.root)
    workspace.write(name, content)
    assert {s for s, plan in plan_texts(workspace.root).items() if plan != before[s]} == changed


def test_an_old_stage_list_is_refused_then_renewed_around_the_users_stages(workspace):
    mine = "  mine:\n    cmd: echo hello  # keep me\n"
    workspace.write("dvc.yaml", f"stages:\n  gone:\n    cmd: kbbuild stage gone\n{mine}")
    with pytest.raises(BuildError, match="Run `kbbuild build` once"):
        workspace.build()
    assert dvc_file.renew(workspace.root)
    text = (workspace.root / "dvc.yaml").read_text()
    assert mine in text
    assert "gone" not in text
    assert not dvc_file.renew(workspace.root)


@pytest.mark.parametrize(
    "texts",
    [["", "• • •", "Rotor."], ["• • •"], ["The rotor turns. The blade bends. The tower stands."]],
)
def test_a_tiny_corpus_builds_and_says_what_is_empty(workspace, texts):
    for number, text in enumerate(texts):
        workspace.write(f"data/corpus/{number}.txt", text)
    base = workspace.build()
    assert {"names", "clusters", "categories"} <= set(base.table("notes")["stage"])
    assert base.sql("SELECT count(*) FROM terms WHERE NOT isfinite(score)").item() == 0
    assert "NaN" not in (workspace.root / "exports/metrics.json").read_text()


def test_a_failure_while_publishing_leaves_the_last_exports_whole(workspace, monkeypatch):
    def exports():
        return {p.name: p.read_bytes() for p in (workspace.root / "exports").iterdir()}

    def fail(*_):
        raise RuntimeError(f"underlying IO error: {os.strerror(errno.ENOSPC)}")

    workspace.write("data/corpus/a.txt", "The rotor turns.")
    workspace.build()
    before = exports()
    workspace.write("data/corpus/b.txt", "The gearbox fails.")
    monkeypatch.setattr(publish, "report_page", fail)
    with pytest.raises(BuildError, match="Free some and build again"):
        workspace.build()
    assert exports() == before
