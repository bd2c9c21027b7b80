"""An export, edited as a thesaurus editor would, comes back as decisions."""

import pytest
import rdflib
from rdflib import Literal
from rdflib.namespace import DCTERMS, OWL, RDF, SKOS

from kbbuild.inputs.curation import read_decisions
from kbbuild.inputs.vocabulary import read_vocabulary


@pytest.fixture
def exported(workspace):
    terms = ["rotor", "wind turbine", "turbine", "aerogenerator", "gearbox", "airflow"]
    workspace.write("data/terms.csv", "\n".join(["term", *terms]))
    workspace.write("data/corpus/a.txt", " ".join(f"We saw the {t}." for t in [*terms, "air flow"]))
    workspace.write("params.yaml", "terms: {only_known: true}")
    workspace.curate("rotor,prefer,impeller")
    workspace.build()
    return rdflib.Graph().parse(workspace.root / "exports/kb.ttl")


def test_an_unchanged_copy_gives_no_decision(workspace, exported, cli):
    exported.serialize(workspace.root / "edited.rdf", "xml")
    assert cli(workspace.root, "curate", "--import", "edited.rdf").stdout == "Recorded 0.\n"


def test_a_rebuild_after_the_import_has_the_edits(workspace, exported, cli):
    graph, new = exported, rdflib.URIRef("http://editor.test/c1")
    iri = {str(label): concept for concept, label in graph.subject_objects(SKOS.prefLabel)}
    graph.set((iri["impeller"], SKOS.prefLabel, Literal("wheel", "en")))
    graph.remove((iri["airflow"], SKOS.altLabel, None))
    graph.add((iri["airflow"], SKOS.prefLabel, Literal("flux", "fr")))
    graph.add((iri["turbine"], SKOS.definition, Literal("A machine.", "en")))
    graph.add((iri["turbine"], SKOS.editorialNote, Literal("Ask again.", "en")))
    graph.remove((iri["wind turbine"], SKOS.broader, None))
    graph.add((iri["aerogenerator"], OWL.deprecated, Literal(True)))
    graph.add((iri["aerogenerator"], DCTERMS.isReplacedBy, iri["wind turbine"]))
    graph.remove((iri["gearbox"], None, None))
    for statement in ((RDF.type, SKOS.Concept), (SKOS.prefLabel, Literal("part", "en"))):
        graph.add((new, *statement))
    graph.add((new, SKOS.narrower, iri["impeller"]))
    graph.serialize(workspace.root / "edited.ttl")

    refused = cli(workspace.root, "curate", "--import", "edited.ttl")
    assert "contradicts" in refused.stderr
    assert len(read_decisions(workspace.root / "data/curation.csv")) == 1
    result = cli(workspace.root, "curate", "--import", "edited.ttl", "--replace")
    assert "turbine: skos:editorialNote Ask again." in result.stdout
    base = workspace.build()
    built = read_vocabulary(workspace.root / "exports/kb.ttl")
    assert set(built.labels.select("label", "role").rows()) == {
        *(
            (label, "pref")
            for label in ("wheel", "part", "turbine", "wind turbine", "airflow", "flux")
        ),
        ("rotor", "alt"),
        ("aerogenerator", "alt"),
    }
    assert built.definitions["text"].to_list() == ["A machine."]
    part = base.sql("SELECT iri FROM concepts WHERE label = 'part'").item()
    assert built.broader.rows() == [(str(iri["impeller"]), part)]


def test_a_copy_of_another_build_is_refused(workspace, exported, cli):
    exported.serialize(workspace.root / "edited.ttl")
    workspace.curate("gearbox,reject")
    workspace.build()
    assert "comes from build" in cli(workspace.root, "curate", "--import", "edited.ttl").stderr


def test_edits_beside_skos_xl_reach_a_concept_that_bears_another_terms_name(workspace, cli):
    text = "We saw the rotor. We saw the gearbox. We saw the airflow, the airflow and the air flow."
    workspace.write("data/corpus/a.txt", text)
    workspace.write("params.yaml", "export: {skos_xl: true}")
    workspace.curate("gearbox,prefer,rotor", "rotor,reject")
    workspace.build()
    graph = rdflib.Graph().parse(workspace.root / "exports/kb.ttl")
    rotor = graph.value(None, SKOS.prefLabel, Literal("rotor", "en"))
    graph.add((rotor, SKOS.definition, Literal("Gears.", "en")))
    graph.remove((None, SKOS.altLabel, Literal("air flow", "en")))
    graph.serialize(workspace.root / "edited.ttl")
    cli(workspace.root, "curate", "--import", "edited.ttl")
    rows = read_decisions(workspace.root / "data/curation.csv")["subject", "action", "value"].rows()
    assert rows[2:] == [("airflow", "remove_label", "air flow"), (str(rotor), "define", "Gears.")]
