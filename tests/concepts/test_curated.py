"""The curator's decisions, from the file to the tables and the RDF."""

import pytest

from kbbuild.errors import BuildError

TEXT = """The wind turbine stands near Start Bay. Each wind turbine has a rotor and a gearbox.
The aerogenerator faces Lyme Bay. An aerogenerator needs a gearbox. Wind turbines turn.
The air flow drives the rotor. Airflow matters, and airflow varies across Start Bay.
The ejection fraction (EF) falls. EF recovers. The study ends. Lyme Bay is wide."""


@pytest.fixture
def text():
    return TEXT


def labels(base, label):
    query = """SELECT labels.label, role, language FROM labels JOIN concepts USING (concept_id)
        WHERE concepts.label = ?"""
    return set(base.sql(query, [label]).rows())


def iris(base):
    return dict(base.sql("SELECT label, iri FROM concepts").rows())


def test_forms_become_preferred_alternative_and_hidden_labels(curated):
    base = curated()
    assert labels(base, "airflow") == {("airflow", "pref", "en"), ("air flow", "alt", "en")}
    assert labels(base, "wind turbine") == {
        ("wind turbine", "pref", "en"),
        ("wind turbines", "hidden", "en"),
    }
    assert ("EF", "alt", "en") in labels(base, "ejection fraction")


def test_a_name_is_one_concept_under_its_type(curated):
    base = curated()
    assert base.sql("SELECT kind, frequency FROM concepts WHERE label = 'Start Bay'").rows() == [
        ("entity", 2)
    ]
    assert base.sparql(
        'ASK { [] skos:prefLabel "Start Bay"@en; skos:broader/skos:prefLabel "bay"@en }'
    )


def test_preferring_an_alternative_label_keeps_the_iri_and_labels_disjoint(curated):
    before = iris(curated())
    base = curated(
        "airflow,prefer,air flow", "air flow,label,flux d'air,,fr", "rotor,deprecate,fan"
    )
    assert iris(base)["air flow"] == before["airflow"]
    assert labels(base, "air flow") == {
        ("air flow", "pref", "en"),
        ("airflow", "alt", "en"),
        ("flux d'air", "pref", "fr"),
    }
    assert base.sparql('ASK { [] skos:hiddenLabel "fan"@en; kb:deprecatedLabel "fan"@en }')


def test_decisions_outrank_statistics_and_are_marked(curated):
    base = curated(
        "study,define,An inquiry.",
        "rotor,reject",
        "machine part,create",
        "gearbox,broader,machine part",
        "gearbox,scope note,Not for cars.",
        "Lyme Bay,place,50.6 -2.9",
    )
    assert "rotor" not in iris(base)
    assert base.sparql("""ASK {
        [] skos:prefLabel "study"@en; skos:definition "An inquiry."@en; kb:curated true .
        ?gearbox skos:prefLabel "gearbox"@en; skos:scopeNote "Not for cars."@en;
            skos:broader ?part .
        ?part skos:prefLabel "machine part"@en .
        [] kb:subject ?gearbox; kb:object ?part; kb:curated true .
        [] skos:prefLabel "Lyme Bay"@en; geo:lat 50.6; geo:long -2.9 }""")
    assert base.sql("SELECT bool_and(in_effect) FROM decisions").item()


def test_an_iri_or_a_label_that_the_curator_gave_names_the_concept(curated):
    before = iris(curated())
    base = curated(
        f"{before['rotor']},prefer,impeller",
        "impeller,define,What turns.",
        f"{before['Lyme Bay']},merge,{before['Start Bay']}",
    )
    assert iris(base)["impeller"] == before["rotor"]
    assert base.sparql('ASK { [] skos:prefLabel "impeller"@en; skos:definition "What turns."@en }')
    assert base.sql("SELECT label, frequency FROM entities").rows() == [("Start Bay", 4)]


def test_a_decision_about_an_absent_term_is_kept_and_reported(curated):
    base = curated("rotor,accept", "nacelle,define,A housing.")
    assert base.sql("SELECT line, in_effect, reason FROM decisions").rows() == [
        (2, True, None),
        (3, False, "`nacelle` is not in the corpus"),
    ]
    assert "line 3" in base.sql("SELECT note FROM notes WHERE stage = 'identify'").item()


def test_two_forms_of_one_term_can_contradict_each_other(curated):
    with pytest.raises(BuildError, match=r"line 2 .*contradicts line 3"):
        curated("EF,accept", "ejection fraction,reject")


def test_only_approved_concepts_are_published_on_request(curated, workspace):
    workspace.write("params.yaml", "curation:\n  only_approved: true")
    assert set(iris(curated("rotor,accept", "Start Bay,accept"))) == {"rotor", "Start Bay", "bay"}


def test_a_released_concept_that_is_merged_stays_deprecated_and_out_of_the_tree(curated, workspace):
    before = iris(curated("aerogenerator,accept", "wind turbine,accept"))
    workspace.release("1")
    base = curated("aerogenerator,merge,wind turbine")
    said = base.sparql(f"SELECT ?p ?o {{ <{before['aerogenerator']}> ?p ?o }}")
    assert {(row["p"].split("#")[-1].split("/")[-1], row["o"]) for row in said} == {
        ("type", "http://www.w3.org/2004/02/skos/core#Concept"),
        ("prefLabel", "aerogenerator"),
        ("inScheme", "https://terms.test/kb/scheme"),
        ("deprecated", True),
        ("isReplacedBy", before["wind turbine"]),
    }
    assert not base.sparql(f"ASK {{ ?s ?p <{before['aerogenerator']}> }}")
    assert base.sql("SELECT frequency FROM concepts WHERE label = 'wind turbine'").item() == 5


def test_an_entity_type_is_one_concept_with_its_capitalised_term(build):
    text = "Ships cross the Gulf of Mexico. Storms stir the Gulf. Oil fouls the Gulf."
    concepts = build("identify", text, files={"terms.csv": "term\nGulf"})["identify/concepts"]
    assert [label for label in concepts["label"] if label.lower() == "gulf"] == ["gulf"]
