"""A decision reaches the concept that the curator meant, and a release changes nothing."""

import pytest

from kbbuild.errors import BuildError

TEXT = """The wind turbine stands near Start Bay. Each wind turbine has a rotor and a gearbox.
The aerogenerators face Lyme Bay. Aerogenerators need a gearbox. An aerogenerator turns.
The air flow drives the rotor. Airflow matters, and airflow varies across Start Bay.
Lyme Bay is wide. The study ends."""


@pytest.fixture
def text():
    return TEXT


def write_vocabulary(workspace, names):
    concepts = (
        f'<http://v.test/{name}> <http://www.w3.org/2004/02/skos/core#prefLabel> "{name}"@en .'
        for name in names
    )
    workspace.write("data/vocabularies/v.nt", "\n".join(concepts) + "\n")


def iris(base):
    return dict(base.sql("SELECT label, iri FROM concepts").rows())


def labels(base, label):
    query = """SELECT labels.label, role FROM labels JOIN concepts USING (concept_id)
        WHERE concepts.label = ?"""
    return dict(base.sql(query, [label]).rows())


def definitions(base):
    query = "SELECT label, text FROM definitions JOIN concepts USING (concept_id) WHERE best"
    return dict(base.sql(query).rows())


def test_decisions_as_people_type_them(curated):
    base = curated(
        "lyme bay,Merge into,start bay",
        "aerogenerator,merge,wind turbine",
        "air flow,deprecated",
        "gearbox,prefer,rotor",
        "rotor,reject",
        "wind turbine,hide,Wind turbine",
        # The middle of a chain of merges has left the corpus.
        "study,merge,inquiry",
        "inquiry,merge,airflow",
        "inquiry,define,Moving air.",
    )
    assert base.sql("SELECT label, frequency FROM entities").rows() == [("Start Bay", 4)]
    assert labels(base, "aerogenerator") == {
        "aerogenerator": "pref",
        "aerogenerators": "hidden",
        "wind turbine": "hidden",
    }
    assert labels(base, "rotor") == {"rotor": "pref", "gearbox": "alt"}
    assert labels(base, "airflow").items() >= {("air flow", "hidden"), ("study", "alt")}
    assert definitions(base) == {"airflow": "Moving air."}


def test_any_iri_is_a_subject_before_a_release_and_after_it(curated, workspace):
    first = ("machine part,create", "gearbox,prefer,rotor", "rotor,prefer,impeller")
    iri = iris(curated(*first))
    lines = (
        *first,
        f"<{iri['machine part']}>,define,A part.",
        f"{iri['rotor']},define,Gears.",
        f"{iri['Start Bay']},define,A bay in Devon.",
        f"{iri['aerogenerator']},merge,wind turbine",
    )
    base = curated(*lines)
    assert base.sql("SELECT bool_and(in_effect) FROM decisions").item()
    assert definitions(base) == {
        "machine part": "A part.",
        "rotor": "Gears.",
        "Start Bay": "A bay in Devon.",
    }
    assert set(labels(base, "wind turbine")) == {"wind turbine", "aerogenerator", "aerogenerators"}
    workspace.release("1")
    assert curated(*lines).meta["version"] == "1"


def test_a_released_iri_stays_with_its_label_whichever_spelling_is_parted(curated, workspace):
    before = iris(curated())
    workspace.release("1")
    after = iris(curated("airflow,keep_apart,air flow"))
    assert after["airflow"] == before["airflow"] != after["air flow"]
    workspace.release("2")
    assert workspace.build().meta["version"] == "2"


def test_rejecting_a_word_leaves_the_base_vocabulary_whole(curated, workspace):
    write_vocabulary(workspace, ["rotor", "hub", "tower"])
    workspace.write("params.yaml", "vocabularies: {base: v.nt}")
    base = curated("rotor,reject", "hub,reject", "http://v.test/tower,reject")
    kept = base.sql("SELECT label, frequency FROM concepts WHERE iri LIKE 'http://v.test/%'")
    assert dict(kept.rows()) == {"rotor": 0, "hub": 0}
    assert base.table("decisions")["in_effect"].to_list() == [True, False, True]


def test_a_decision_that_a_later_stage_cannot_follow_is_not_in_effect(curated):
    base = curated("tool,rename_category,device", "rotor,split,moon | sun", "rotor,accept")
    assert base.table("decisions")["in_effect"].to_list() == [False, False, True]
    assert "no category `tool`" in base.table("decisions")["reason"][0]


@pytest.mark.parametrize("second", ["gearbox,match,http://v.test/a", "rotor,match,http://v.test/b"])
def test_rival_matches_contradict_each_other(curated, workspace, second):
    write_vocabulary(workspace, "ab")
    with pytest.raises(BuildError, match=r"line 2 .*contradicts line 4"):
        curated("rotor,match,http://v.test/a", "rotors,match,http://v.test/a", second)


def test_a_split_approves_each_sense_and_a_released_iri_rejects_only_its_own(
    curated, workspace, cli
):
    workspace.write("params.yaml", "curation: {only_approved: true}")
    split = "gearbox,split,rotor | aerogenerators"
    before = iris(base := curated(split, "study,reject"))
    assert "by a decision" in cli(workspace.root, "show", "study").stdout
    dominant, other = base.sql("SELECT iri FROM concepts ORDER BY sense")["iri"]
    assert {label.split()[0] for label in before} == {"gearbox"}
    workspace.release("1")
    assert [*iris(curated(split, f"{dominant},reject")).values()] == [other]
