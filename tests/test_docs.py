"""The manual's commands and queries run, its links lead somewhere, and its references are whole."""

import os
import re
import runpy
import shutil
import subprocess
import sys
import sysconfig
import textwrap
from pathlib import Path

import click
import pytest
from matplotlib.figure import Figure

import kbbuild
from kbbuild.cli.main import main
from kbbuild.curation.actions import ACTIONS, REMOVE
from kbbuild.inputs.params_file import all_keys
from kbbuild.relations.inventory import RELATIONS

REPOSITORY = Path(__file__).parents[1]
PAGES = {p.stem: p for p in [REPOSITORY / "README.md", *sorted(REPOSITORY.glob("docs/*.md"))]}
ENVIRONMENT = os.environ | {
    "PATH": os.pathsep.join([sysconfig.get_path("scripts"), os.environ["PATH"]]),
    **dict.fromkeys(["GIT_AUTHOR_NAME", "GIT_COMMITTER_NAME"], "Test"),
    **dict.fromkeys(["GIT_AUTHOR_EMAIL", "GIT_COMMITTER_EMAIL"], "test@example.org"),
}
# CI itself runs these, and the workbench's tests start the server.
RUN_ELSEWHERE = re.compile(r"^(make|source|pip|kbbuild serve)\b.*$", re.MULTILINE)


def text(page):
    return PAGES[page].read_text(encoding="utf-8")


def blocks(page, language):
    found = re.findall(rf"^ *```{language}\n(.*?)^ *```", text(page), re.MULTILINE | re.DOTALL)
    return [textwrap.dedent(block) for block in found]


def with_blocks(*languages):
    return [page for page in PAGES if any(blocks(page, language) for language in languages)]


@pytest.fixture(scope="module")
def built(tmp_path_factory):
    root = tmp_path_factory.mktemp("manual")
    script = "kbbuild init . --example && kbbuild build"
    subprocess.run(script, shell=True, cwd=root, env=ENVIRONMENT, check=True)
    shutil.copytree(REPOSITORY / "queries", root / "queries")
    (root / "papers").mkdir()
    for source in sorted(REPOSITORY.glob("data/corpus/gulf-coast/*.txt"))[:4]:
        paragraphs = source.read_text(encoding="utf-8").split("\n")
        page = Figure((9, 16))
        page.text(0.05, 0.95, "\n".join(textwrap.fill(p, 100) for p in paragraphs), va="top")
        page.savefig(root / "papers" / f"{source.stem}.pdf")
    return root


@pytest.mark.skipif(sys.platform == "win32", reason="the manual's commands are for a POSIX shell")
@pytest.mark.parametrize("page", with_blocks("sh"))
def test_the_commands_run(page, built, tmp_path):
    root = tmp_path / "sample"
    shutil.copytree(built / "papers", tmp_path / "papers")
    shutil.copytree(built, root)
    script = RUN_ELSEWHERE.sub("", "".join(blocks(page, "sh"))).replace("~/", f"{tmp_path}/")
    folder = tmp_path if page == "tutorial" else root
    done = subprocess.run(["sh", "-exc", script], cwd=folder, env=ENVIRONMENT, capture_output=True)
    assert done.returncode == 0, done.stderr.decode()[-2000:]


@pytest.mark.parametrize("page", with_blocks("sparql", "sql", "python"))
def test_the_queries_find_something(page, sample_exports, monkeypatch):
    with kbbuild.open(sample_exports) as base:
        for query in blocks(page, "sparql"):
            assert base.sparql(query), query
        for query in blocks(page, "sql"):
            assert len(base.sql(query)), query
    monkeypatch.chdir(sample_exports)
    for code in blocks(page, "python"):
        exec(code, {})


@pytest.mark.parametrize("page", PAGES)
def test_links_and_parameters_exist(page):
    for target, anchor in re.findall(r"\]\((?!http)([^)#\s]*)#?([^)\s]*)\)", text(page)):
        path = PAGES[page].parent / target if target else PAGES[page]
        assert path.exists(), target
        if anchor:
            headings = re.findall(r"(?m)^#+ (.*)", path.read_text(encoding="utf-8").lower())
            assert anchor in [re.sub(r"[^\w -]", "", h).replace(" ", "-") for h in headings]
    keys = set(all_keys())
    named = re.findall(r"`((\w+)\.\w+)[`:]", text(page))
    files = (".csv", ".tsv", ".xlsx", ".txt", ".dvc", ".py")
    assert {key for key, top in named if top in keys and not key.endswith(files)} <= keys


def test_the_parameter_page_is_current():
    """`make generated` writes it."""
    assert text("parameters") == runpy.run_path(str(REPOSITORY / "docs/generate.py"))["page"]()


def test_every_command_and_action_is_explained():
    context = click.Context(main)
    shown = {n for n in main.list_commands(context) if not main.get_command(context, n).hidden}
    assert set(re.findall(r"\| `kbbuild (\w+)", text("commands"))) == shown
    actions = {name for name in ACTIONS if name.removeprefix(REMOVE) not in RELATIONS}
    assert actions <= set(re.findall(r"`(\w+)`", text("curation")))


def test_every_table_and_rdf_term_is_explained(sample_exports):
    with kbbuild.open(sample_exports) as base:
        tables = set(base.sql("SHOW TABLES")["name"])
        rows = base.sparql("SELECT ?term { ?term rdfs:comment [] }")
    first_cells = " ".join(re.findall(r"(?m)^\| ([^|]*)", text("tables")))
    assert set(re.findall(r"`(\w+)`", first_cells)) == tables
    relations = {name.replace("_", "") for name in RELATIONS}
    declared = {row["term"].partition("#")[2] for row in rows}
    explained = set(re.findall(r"`kb:(\w+)`", text("rdf")))
    assert {term for term in declared ^ explained if term.lower() not in relations} == set()
