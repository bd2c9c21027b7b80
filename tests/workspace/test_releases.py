import json
import random

import pytest

from kbbuild.errors import BuildError

WORDS = "rotor gearbox nacelle aerogenerator turbine blade inverter anemometer".split()


def write_corpus(workspace, words):
    for word in WORDS:
        (workspace.root / f"data/corpus/{word}.txt").unlink(missing_ok=True)
    for word in words:
        workspace.write(f"data/corpus/{word}.txt", f"We saw the {word}. Then the {word} failed.")


def test_the_diff_names_each_kind_of_change_and_its_cause(workspace, cli):
    write_corpus(workspace, WORDS[:6])
    workspace.write("data/corpus/air.txt", "We saw the airflow, the airflow and the air-flow.")
    workspace.build()
    workspace.release("1.0")
    assert "No concept, category or frame changed" in cli(workspace.root, "diff").stdout
    write_corpus(workspace, WORDS[1:7])
    workspace.curate(
        "aerogenerator,merge,turbine",
        "gearbox,prefer,gears",
        "blade,define,A wing.",
        "nacelle,broader,gearbox",
        "air-flow,keep_apart,airflow",
    )
    assert "lacks your latest changes" in cli(workspace.root, "diff").stderr
    workspace.build()
    assert not cli(workspace.root, "diff").stderr
    changes = json.loads(cli(workspace.root, "diff", "--json").stdout)
    found = {
        kind: [change["label"] for change in listed]
        for kind, listed in changes.items()
        if kind != "tool_version" and isinstance(listed, list)
    }
    assert found == {
        "added": ["inverter"],
        "restored": [],
        "retired": ["rotor"],
        "merged": ["aerogenerator"],
        "split": ["airflow"],
        "relabelled": ["gears"],
        "moved": ["nacelle"],
        "redefined": ["blade"],
    }
    text = cli(workspace.root, "diff").stdout
    assert "inverter  (2 mentions, in inverter.txt)" in text
    assert "rotor  (2 -> 0 mentions)" in text
    assert "nacelle: the top -> gears  (curated)" in text


def test_a_released_base_iri_cannot_change(workspace):
    write_corpus(workspace, WORDS[:1])
    workspace.build()
    workspace.release("1")
    workspace.write("params.yaml", "export:\n  base_iri: https://elsewhere.test/")
    with pytest.raises(BuildError, match="those links would break"):
        workspace.build()


def test_a_ledger_of_a_later_format_is_refused(workspace):
    write_corpus(workspace, WORDS[:1])
    workspace.write("data/releases/9.jsonl", '{"format_version": 2}\n')
    with pytest.raises(BuildError, match=r"9\.jsonl: has format version 2.*Upgrade"):
        workspace.build()


@pytest.mark.parametrize("seed", range(3))
def test_random_edits_decisions_and_releases_lose_no_decision_and_no_iri(workspace, seed):
    generator = random.Random(seed)
    undecided, lines, released = generator.sample(WORDS, len(WORDS)), [], {}
    for step in range(6):
        present = generator.sample(WORDS, 6)
        write_corpus(workspace, present)
        subject, action = undecided.pop(), generator.choice(["reject", "prefer", "define", "merge"])
        value = {"reject": "", "merge": undecided[0]}.get(action, f"{subject}-x")
        lines.append((subject, action, value))
        workspace.curate(*map(",".join, lines))
        base = workspace.build()

        assert base.sql("SELECT subject, action, value FROM decisions").rows() == lines
        concepts = base.table("concepts").to_dicts()
        by_key = {key: concept for concept in concepts for key in concept["keys"]}
        definitions = dict(base.sql("SELECT concept_id, text FROM definitions WHERE best").rows())
        for subject, action, value in (line for line in lines if line[0] in present):
            if action == "reject":
                assert subject not in by_key
            elif action == "prefer":
                assert by_key[subject]["label"] == value
            elif action == "define":
                assert definitions[by_key[subject]["concept_id"]] == value
            elif value in present:
                assert by_key[subject] is by_key[value]
        published = {row["c"] for row in base.sparql("SELECT ?c { ?c a skos:Concept }")}
        assert released.keys() <= published
        assert all(released.get(c["iri"], c["keys"][0]) in c["keys"] for c in concepts)
        if generator.random() < 0.6:
            workspace.release(str(step))
            released |= {concept["iri"]: concept["keys"][0] for concept in concepts}
            assert workspace.build().meta["version"] == str(step)


def test_a_released_acronym_keeps_its_iri_when_the_corpus_spells_it_out(workspace):
    query = "SELECT iri FROM concepts JOIN labels USING (concept_id) WHERE labels.label = 'EF'"
    workspace.write("data/terms.csv", "term\nEF")
    workspace.write("data/corpus/a.txt", "The EF falls. Later the EF recovers.")
    before = workspace.build().sql(query).item()
    workspace.release("1.0")
    workspace.write("data/corpus/b.txt", "Ejection fraction (EF) falls. Ejection fraction is low.")
    base = workspace.build()
    assert base.sql(query).item() == before
    assert base.sql("SELECT label FROM concepts WHERE iri = ?", [before]).item() != "EF"


def test_a_category_that_is_renamed_in_the_seeds_keeps_its_iri(workspace):
    write_corpus(workspace, WORDS[:4])
    found = []
    for name in ("part", "component"):
        workspace.write("data/categories.csv", f"term,category\nrotor,{name}\ngearbox,{name}")
        found.append(workspace.build().sql("FROM categories WHERE category = ?", [name])["iri"][0])
        workspace.release(name)
    assert found[0] == found[1]
