import csv
import json
import random
import shutil
from concurrent.futures import ThreadPoolExecutor

import polars as pl
import pytest

from kbbuild.curation.actions import ACTIONS
from kbbuild.stages.context import StageRun
from kbbuild.stages.runner import run_stages
from kbbuild.workspace import curating

COLUMNS = ("subject", "action", "value")


def lines(root):
    with (root / "data/curation.csv").open(encoding="utf-8") as file:
        return [",".join(filter(None, map(row.get, COLUMNS))) for row in csv.DictReader(file)]


def content(client):
    """Give what the pages draw on, by label."""
    preview = client.site.desk.moment(curator=True).preview
    labels = {c.id: c.label for c in preview.concepts if c.is_live}

    def rows(table, *columns, **where):
        found = preview[table].filter(pl.lit(True), **where).select(columns).to_dicts()
        return {tuple(labels[v] if k.endswith("_id") else v for k, v in r.items()) for r in found}

    return {
        "concepts": set(labels.values()),
        "labels": rows("labels", "concept_id", "label", "role", "language", "status"),
        "definitions": rows("definitions", "concept_id", "text", "language", best=True),
        "notes": rows("scope_notes", "concept_id", "text"),
        "relations": rows("relations", "subject_id", "relation", "object_id"),
        "categories": rows("concept_categories", "concept_id", "category"),
        "places": rows("entities", "concept_id", "latitude", "longitude"),
    }


def test_each_decision_shows_at_once_as_the_build_then_applies_it(client, root):
    before = content(client)
    answer = client.decide(
        "old promenade,accept",
        "polder,create",
        "seawall,reject",
        "groin,merge,groyne",
        "dune,prefer,sand hill",
        "wave,label,vague,fr",
        "wave,deprecate,breaker",
        "sand,admit,grit",
        "sediment,define,What settles.",
        "breakwater,remove_definition",
        "erosion,scope_note,Of coasts only.",
        "wave,category,Material",
        "groyne,remove_category,defence",
        "defence,rename_category,works",
        "dunes,made_of,sand",
        "storm wave,remove_causes,beach erosion",
        "Monterey Bay,place,36.8 -121.9",
    )
    assert answer.is_success, answer.text
    shown = content(client)
    run_stages(root, ())
    rebuilt = content(client)
    assert client.get("/status").json()["pending"] == 0
    for name in before:
        # A build also draws consequences, such as a parent for the new concept.
        assert shown[name] - before[name], name
        assert shown[name] - before[name] <= rebuilt[name], name
        assert not (before[name] - shown[name]) & rebuilt[name], name
    assert before["concepts"] - shown["concepts"] == {"seawall", "groin", "dune"}
    assert ("storm wave", "causes", "beach erosion") in before["relations"] - shown["relations"]


def test_pages_show_a_decision_before_any_build(client):
    client.decide("groin,merge,groyne", "dune,prefer,sand hill")
    client.decide("sand hill,define,A heap.")
    client.decide("seawall,reject", "old promenade,type_of,structure", "sand,category,grain")
    assert client.words("/term", ".kwic mark", name="groyne") == "groyne groyne groin"
    assert "merged into groyne" in client.words("/term", "h1", name="groin")
    assert "A heap." in client.words("/search", q="sand hil")
    assert client.words("/search", ".results li > a", q="seawall") == ""
    assert "old promenade" in client.words("/hierarchy", under="structure")
    assert client.words("/category", "td a", name="grain") == "sand"
    assert client.get("/status").json()["pending"] == 6


def test_no_mix_of_decisions_typed_by_hand_breaks_a_page(client, root):
    names = ["dune", "Dunes", "sand", "erosion", "old promenade", "Monterey Bay", "polder"]
    values = {
        "nothing": [""],
        "iri": ["urn:x"],
        "coordinates": ["1 2", "none"],
        "senses": ["a | b"],
    }
    actions = [*ACTIONS, *["merge", "reject", "type_of", "prefer", "create"] * 6]
    generator = random.Random(0)
    for _ in range(8):
        rows = [
            (
                generator.choice(names),
                name,
                generator.choice(values.get(ACTIONS[name].value, names)),
            )
            for name in generator.choices(actions, k=12)
        ]
        text = "\n".join(",".join(row) for row in [COLUMNS, *rows])
        (root / "data/curation.csv").write_text(text)
        for name in generator.sample(names[:-1], 3):
            assert client.page("/term", name=name).h1
            assert client.page("/network", around=name).h1
        for path in ("/", "/hierarchy", "/categories", "/entities", "/review", "/search?q=dume"):
            assert not client.page(path).select("main .notice"), text


def test_undo_restores_what_a_decision_replaced_with_its_note(client, root):
    text = (
        "subject,action,value,note,language,author,date\ndune,accept,,Seen on site,,Team A,2020\n"
    )
    (root / "data/curation.csv").write_text(text)
    undo = client.decide("dunes,reject").json()["undo"]
    assert lines(root) == ["dunes,reject"]
    assert client.post("/decisions", json=undo).is_success
    assert (root / "data/curation.csv").read_text() == text


def test_a_queue_drops_what_is_answered_until_it_is_undone(client):
    for queue in ("terms", "relations", "definitions"):
        first, *others = client.page(f"/review/{queue}").select("[data-item]")
        undo = client.post("/decisions", json={"add": [json.loads(first["data-no"])]}).json()[
            "undo"
        ]
        listed = {row["data-item"] for row in client.page(f"/review/{queue}").select("[data-item]")}
        assert listed >= {row["data-item"] for row in others}
        assert first["data-item"] not in listed
        client.post("/decisions", json=undo)
        assert client.page(f"/review/{queue}").select_one("[data-item]") == first


def test_each_kind_of_the_samples_suggestions_can_be_answered_both_ways(
    serve, sample_root, tmp_path
):
    client = serve(shutil.copytree(sample_root, tmp_path / "copy"))
    queues = client.site.desk.edition().queues
    firsts = {item.kind: (name, item) for name, items in queues.items() for item in items[::-1]}
    assert {"terms", "categories", "relations", "definitions"} <= {
        name for name, _ in firsts.values()
    }
    for name, item in firsts.values():
        assert item.kind.question in client.page(f"/review/{name}/{item.key}").text
        for yes in (True, False):
            before = client.get("/status").json()["queues"][name]
            answer = client.post("/decisions", json={"add": [item.answer(yes=yes)]}).json()
            assert answer["status"]["queues"][name] < before, item
            client.post("/decisions", json=answer["undo"])


def test_the_terms_come_in_the_order_that_the_ranker_asks_for(sample):
    asked = sample.site.desk.edition().build["suggestions"].filter(kind="term")
    listed = [row.text.strip() for row in sample.page("/review/terms").select("[data-item]")]
    scores = dict(asked.select("subject", "score").rows())
    assert [scores[label] for label in listed[:20]] == sorted(scores.values(), reverse=True)[:20]


@pytest.mark.parametrize(
    ("line", "message"),
    [
        ("dune,rejekt", "Did you mean `reject`?"),
        ("dune,merge,groynne", "Did you mean: groyne"),
        ("dune,define, ", "has no value"),
        ("dune,type_of,dune", "the same concept"),
    ],
)
def test_a_faulty_decision_is_refused_with_the_reason(reader, line, message):
    answer = reader.decide("sand,accept", line)
    assert (answer.status_code, message in answer.text) == (400, True), answer.text
    assert reader.get("/status").json()["pending"] == 0


def test_two_servers_at_once_lose_no_decision(serve, root):
    clients = serve(root), serve(root)
    wanted = [f"dune,label,name {number}" for number in range(16)]
    with ThreadPoolExecutor(8) as pool:
        answers = pool.map(lambda n: clients[n % 2].decide(wanted[n]), range(16))
    assert all(answer.is_success for answer in answers)
    assert sorted(lines(root)) == sorted(wanted)


def test_a_hand_edit_saved_during_a_decision_is_kept(client, root, monkeypatch):
    client.decide("dune,accept")
    settle, edits = curating.settled, ["subject,action\nsand,accept\ndune,accept\n"]

    def edit_meanwhile(*arguments):
        if edits:
            (root / "data/curation.csv").write_text(edits.pop())
        return settle(*arguments)

    monkeypatch.setattr(curating, "settled", edit_meanwhile)
    client.decide("dune,reject")
    assert lines(root) == ["sand,accept", "dune,reject"]


def test_decisions_that_an_editor_saved_over_can_be_restored(client, root):
    client.decide("dune,reject")
    (root / "data/curation.csv").write_text("subject,action\nsand,reject\n")
    assert "rejected" in client.words("/term", "h1", name="sand")
    restore = client.page("/").select_one(".notice [data-change]")["data-change"]
    client.post("/decisions", json=json.loads(restore))
    assert lines(root) == ["sand,reject", "dune,reject"]
    assert not client.page("/").select("main .notice")


def test_a_broken_file_is_reported_and_left_alone(client, root):
    (root / "data/curation.csv").write_text("subject,action\ndune,frobnicate\n")
    assert "line 2" in client.words("/", ".notice")
    assert client.decide("sand,reject").status_code == 400
    assert lines(root) == ["dune,frobnicate"]


def test_a_build_keeps_to_the_decisions_at_its_start_while_review_goes_on(
    client, root, monkeypatch
):
    client.decide("dune,reject")
    execute, later = StageRun.execute, {"select": "sand,reject", "publish": "wave,reject"}

    def decide_meanwhile(run):
        if run.stage.name in later:
            client.decide(later.pop(run.stage.name))
        execute(run)

    monkeypatch.setattr(StageRun, "execute", decide_meanwhile)
    run_stages(root, ())
    preview = client.site.desk.moment(curator=True).preview
    assert {"dune", "sand", "wave"} & set(preview.build["concepts"]["label"]) == {"sand", "wave"}
    assert [decision.row["subject"] for decision in preview.pending] == ["sand", "wave"]


def test_no_request_fails_while_builds_replace_the_exports(client, root):
    query = {"query": 'ASK { [] skos:prefLabel "sand hill"@en }'}
    assert client.get("/sparql", params=query).json()["boolean"] is False
    client.decide("dune,prefer,sand hill")
    shutil.rmtree(root / "build")
    with ThreadPoolExecutor(1) as pool:
        building, statuses = pool.submit(run_stages, root, ()), set()
        while not building.done():
            for path in ("/term?name=sand", "/sparql?query=ASK{?s ?p ?o}", "/exports/kb.ttl"):
                statuses.add(client.get(path).status_code)
        building.result()
    assert statuses == {200}
    assert client.get("/sparql", params=query).json()["boolean"] is True
    shutil.rmtree(root / "exports")
    assert client.words("/term", "h1", name="dune") == "sand hill"
    assert client.get("/sparql", params=query).json()["boolean"] is True
