"""The export's profile, read back by rdflib, which shares no code with the writer."""

import networkx as nx
import pytest
import rdflib
from rdflib.namespace import OWL, RDF, SKOS

import kbbuild

KB = rdflib.Namespace("https://example.org/kb/ontology#")


@pytest.fixture(scope="module")
def graph(sample_exports):
    return rdflib.Graph().parse(sample_exports / "kb.ttl")


def pairs(graph, predicate):
    return set(graph.subject_objects(predicate))


def inverse(links):
    return {(b, a) for a, b in links}


def test_the_graph_has_the_concepts_and_hierarchy_of_the_database(graph, sample_exports):
    base = kbbuild.open(sample_exports)
    iris = [rdflib.URIRef(iri) for iri in base.table("concepts")["iri"]]
    assert set(graph.subjects(RDF.type, SKOS.Concept)) == set(iris)
    links = base.sql("SELECT subject_id, object_id FROM relations WHERE relation = 'type_of'")
    assert pairs(graph, SKOS.broader) == {(iris[a], iris[b]) for a, b in links.rows()} != set()


def test_every_concept_hangs_from_a_top_concept_of_the_one_scheme(graph):
    (scheme,) = graph.subjects(RDF.type, SKOS.ConceptScheme)
    concepts, broader = set(graph.subjects(RDF.type, SKOS.Concept)), pairs(graph, SKOS.broader)
    assert concepts <= set(graph.subjects(SKOS.inScheme, scheme))
    assert pairs(graph, SKOS.narrower) == inverse(broader)
    assert pairs(graph, SKOS.hasTopConcept) == inverse(pairs(graph, SKOS.topConceptOf))
    assert set(graph.objects(scheme, SKOS.hasTopConcept)) == concepts - {a for a, _ in broader}
    tree, related = nx.DiGraph(list(broader)), pairs(graph, SKOS.related)
    assert nx.is_directed_acyclic_graph(tree)
    assert related == inverse(related) != set()
    assert not related & set(nx.transitive_closure_dag(tree).edges)


def test_labels_are_tagged_single_and_disjoint(graph):
    for concept in graph.subjects(RDF.type, SKOS.Concept):
        kinds = (SKOS.prefLabel, SKOS.altLabel, SKOS.hiddenLabel)
        labels = [label for kind in kinds for label in graph.objects(concept, kind)]
        assert len(set(labels)) == len(labels)
        assert {label.language for label in labels} == {"en"}
        assert len(list(graph.objects(concept, SKOS.prefLabel))) == 1
        assert len(list(graph.objects(concept, SKOS.definition))) <= 1


def test_every_term_used_is_declared_and_no_node_is_blank_or_dangling(graph):
    assert not any(isinstance(node, rdflib.BNode) for node in graph.all_nodes())
    used = set(graph.predicates()) | set(graph.objects(None, RDF.type))
    ours = {
        node
        for node in graph.objects()
        if isinstance(node, rdflib.URIRef) and "example.org" in node
    }
    builtin = (str(RDF), str(rdflib.RDFS), str(OWL))
    undeclared = {
        n
        for n in used | ours
        if not str(n).startswith(builtin) and (n, RDF.type, None) not in graph
    }
    assert undeclared == set()


def test_awkward_text_stays_text_in_every_syntax(workspace):
    terms = ["C++", "C#", "Na+/K+ pump", "β-blocker"]
    workspace.write("data/terms.csv", "\n".join(["term", *terms]))
    workspace.write(
        "data/corpus/a <b>.txt",
        'C++ is a language that \x07 says "a\\b" & <c>\x0c. C# is new. '
        "A β-blocker slows the Na+/K+ pump.",
    )
    workspace.curate('C#,define,"Say ""x"" \\n </rdf:RDF> \x07."')
    base = workspace.build()
    graphs = [
        set(rdflib.Graph().parse(workspace.root / "exports" / f"kb.{extension}"))
        for extension in ("nt", "ttl", "rdf", "jsonld")
    ]
    assert graphs[0] == graphs[1] == graphs[2] == graphs[3]
    found = {str(o): s for s, p, o in graphs[0] if p == SKOS.prefLabel and str(o) in terms}
    assert len(set(found.values())) == 4
    assert base.sparql('ASK { [] skos:definition "Say \\"x\\" \\\\n </rdf:RDF> ."@en }')


def test_without_quotes_no_published_file_holds_a_sentence(workspace):
    workspace.write("data/terms.csv", "term\ngroyne\nstructure\nwave\nerosion")
    text = "A groyne is a structure that traps zebras. Waves cause erosion despite zebras."
    workspace.write("data/corpus/a.txt", text)
    for quotes in (True, False):
        workspace.write("params.yaml", f"terms:\n  only_known: true\nexport:\n  quotes: {quotes}")
        assert workspace.build().sparql(
            "ASK { [] prov:wasDerivedFrom/dct:source/dct:identifier 'a.txt' }"
        )
        files = [
            path for path in (workspace.root / "exports").iterdir() if path.suffix != ".duckdb"
        ]
        assert any(b"zebras" in path.read_bytes() for path in files) == quotes
