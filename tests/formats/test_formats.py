"""What users stored must open, whole, in every later release.

Each folder here is a workspace as the release that introduced its format version wrote it. Never
change one: when a format changes, add a folder.
"""

import gzip
import json
import shutil
from pathlib import Path

import duckdb
import pytest
from ruamel.yaml import YAML

import kbbuild
from kbbuild import params
from kbbuild.inputs import curation, ledger
from kbbuild.inputs.params_file import read_params
from kbbuild.store import database

FROZEN = sorted(path for path in Path(__file__).parent.iterdir() if path.name.isdecimal())


@pytest.fixture(params=FROZEN, ids=lambda path: path.name)
def stored(request, workspace):
    shutil.copytree(request.param / "data", workspace.root / "data")
    shutil.copy(request.param / "params.yaml", workspace.root)
    for packed in request.param.glob("*.gz"):
        workspace.write(f"exports/{packed.stem}", gzip.decompress(packed.read_bytes()))
    return workspace


def test_the_newest_format_is_frozen():
    modules = (params, curation, ledger, database)
    assert max(module.FORMAT_VERSION for module in modules) == int(FROZEN[-1].name)


def test_every_parameter_keeps_its_value(stored):
    read = read_params(stored.root / "params.yaml")
    for name, written in YAML(typ="safe").load(stored.root / "params.yaml").items():
        if isinstance(written, dict):
            assert getattr(read, name).model_dump(mode="json").items() >= written.items()
        elif name != "format_version":
            assert getattr(read, name) == written


def test_the_database_answers(stored, cli):
    with kbbuild.open(stored.root) as base:
        assert base.sparql('ASK { [] skos:prefLabel "éolienne"@fr }')
        assert base.network().number_of_edges() == len(base.table("relations")) > 0
    assert "Turns wind into power." in cli(stored.root, "show", "wind turbine").output
    assert "No concept, category or frame changed" in cli(stored.root, "diff").output


def test_a_rebuild_keeps_every_released_iri_and_decision(stored):
    with kbbuild.open(stored.root) as old:
        released = {row["iri"] for row in old.sparql("SELECT ?iri { ?iri a skos:Concept }")}
        decided = old.sql("SELECT label, iri FROM concepts WHERE curated ORDER BY iri")
        decisions = old.sql("SELECT subject, action, value, in_effect FROM decisions")
    with stored.build() as new:
        assert released <= {row["iri"] for row in new.sparql("SELECT ?iri { ?iri a skos:Concept }")}
        assert new.sql("SELECT label, iri FROM concepts WHERE curated ORDER BY iri").equals(decided)
        assert new.sql("SELECT subject, action, value, in_effect FROM decisions").equals(decisions)


@pytest.mark.parametrize(
    ("name", "content"),
    [
        ("params.yaml", "format_version: 99\nnew_key: 1"),
        ("data/curation.csv", "subject,action,value\nkbbuild,format,99\nrotor,new_action,"),
        ("data/releases/9.jsonl", json.dumps({"format_version": 99})),
    ],
)
def test_a_newer_format_is_refused(stored, name, content):
    stored.write(name, content)
    with pytest.raises(kbbuild.BuildError, match=rf"{Path(name).name}.*99.*[Uu]pgrade"):
        stored.build()


def test_a_newer_database_is_refused(stored):
    with duckdb.connect(stored.root / "exports/kb.duckdb") as connection:
        connection.execute("UPDATE meta SET value = '99' WHERE key = 'format_version'")
    with pytest.raises(kbbuild.BuildError, match=r"99.*[Uu]pgrade"):
        kbbuild.open(stored.root)
