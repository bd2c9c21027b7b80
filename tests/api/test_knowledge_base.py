import json
import socket
from pathlib import Path

import numpy as np
import pytest
import rdflib

import kbbuild

QUERIES = sorted((Path(__file__).parents[2] / "queries").glob("*.rq"))


@pytest.fixture
def base(sample_exports):
    with kbbuild.open(sample_exports) as opened:
        yield opened


@pytest.mark.parametrize("query", QUERIES, ids=lambda path: path.stem)
def test_each_example_query_has_answers_on_the_sample(cli, sample_exports, query):
    result = cli(sample_exports, "query", "-f", query, "--format", "json")
    rows = json.loads(result.stdout)["results"]["bindings"]
    assert rows
    assert all(rows)


def test_sql_sparql_and_both_graphs_agree(base):
    n_concepts = base.sql("SELECT count(*) FROM concepts").item()
    assert base.sparql("SELECT (COUNT(*) AS ?n) { [] a skos:Concept }") == [{"n": n_concepts}]
    graph, network = base.graph(), base.network()
    assert len(set(graph.subjects(rdflib.RDF.type, rdflib.SKOS.Concept))) == n_concepts
    assert len(network) == n_concepts
    broader = {(a, b) for a, b, relation in network.edges if relation == "type_of"}
    assert broader == {(str(a), str(b)) for a, b in graph.subject_objects(rdflib.SKOS.broader)}
    assert len(base.sparql("CONSTRUCT WHERE { ?a skos:broader ?b }")) == len(broader)
    assert len(graph.query("SELECT ?a { ?a a kb:Frame }")) == len(base.table("frames"))


def test_mentions_point_at_their_words(base):
    wrong = base.sql("""SELECT lower(text[start_char + 1 : end_char]), mentions.term_id
        FROM mentions JOIN sentences USING (sentence_id) JOIN concepts USING (concept_id)
        WHERE kind = 'term' EXCEPT SELECT lower(form), term_id FROM term_forms""")
    assert wrong.rows() == []
    assert len(base.table("mentions")) > 1000


def test_a_term_has_a_unit_vector_and_neighbours_by_any_form(base):
    assert np.linalg.norm(base.vector("Breakwaters")) == pytest.approx(1, abs=1e-2)
    assert base.similar("Breakwaters").equals(base.similar("breakwater"))
    assert base.similar("breakwater")["similarity"].is_sorted(descending=True)
    with pytest.raises(kbbuild.BuildError, match="Did you mean: breakwater"):
        base.similar("brakewater")


@pytest.mark.parametrize(
    ("query", "message"),
    [
        ("SELECT ?a\nWHERE { ?a skos:prefLabel }", "query, line 2, column .*not valid SPARQL"),
        ("SELECT * { ?a nope:b ?c }", "a prefix is not declared"),
        ("INSERT DATA { <a:a> <a:b> <a:c> }", "updates are not run"),
    ],
)
def test_a_malformed_query_is_explained(base, query, message):
    with pytest.raises(kbbuild.BuildError, match=message):
        base.sparql(query)


@pytest.mark.parametrize("clause", ["SERVICE <{}>", "service<{}>", "?a ?b ?c.SeRvIcE SILENT<{}>"])
def test_a_query_cannot_call_another_host(base, clause):
    with socket.create_server(("127.0.0.1", 0)) as server:
        address = f"http://127.0.0.1:{server.getsockname()[1]}/"
        with pytest.raises(kbbuild.BuildError, match="SERVICE"):
            base.sparql(f"SELECT * {{ {clause.format(address)} {{ ?s ?p ?o }} }}")
        server.setblocking(False)
        with pytest.raises(BlockingIOError):
            server.accept()


def test_the_word_service_is_fine_in_names_strings_and_comments(base):
    query = 'SELECT ?service { BIND("ecosystem service" AS ?service) } # SERVICE <x> {}'
    assert base.sparql(query) == [{"service": "ecosystem service"}]


def test_csv_answers_hold_no_formula(cli, sample_exports):
    query = 'SELECT * { VALUES (?a ?b) { ("=1+1" -2) } }'
    assert cli(sample_exports, "query", query, "--format", "csv").stdout == "a,b\n'=1+1,-2\n"


def test_show_gives_labels_scores_neighbours_links_and_examples(cli, sample_exports):
    shown = cli(sample_exports, "show", "tidal", "inlets").stdout
    assert shown.startswith("tidal inlet\n")
    titles = {line[:14].strip() for line in shown.splitlines()}
    assert {"IRI", "labels", "forms", "scores", "neighbours", "broader", "examples"} <= titles
    assert "bay at 36." in cli(sample_exports, "show", "monterey bay").stdout


def test_a_new_build_is_seen_while_the_old_one_is_open(workspace):
    workspace.write("data/corpus/a.txt", "The rotor turns.")
    old = workspace.build()
    workspace.write("data/corpus/b.txt", "The gearbox fails.")
    new = workspace.build()
    assert (len(old.table("documents")), len(new.table("documents"))) == (1, 2)
    assert new.sparql('ASK { [] skos:prefLabel "gearbox"@en }')


def test_two_columns_of_an_answer_may_have_one_name(base):
    pairs = base.sql("SELECT c.label, t.label FROM concepts c JOIN terms t USING (term_id)")
    assert pairs.columns == ["label", "label_1"]


def test_show_takes_an_iri_as_turtle_writes_it(base, cli, sample_exports):
    iri = base.sql("SELECT iri FROM concepts WHERE label = 'sand'").item()
    assert cli(sample_exports, "show", f"<{iri}>").stdout.startswith("sand\n")


def test_another_engines_function_is_named(base):
    with pytest.raises(kbbuild.BuildError, match="urn:other:f"):
        base.sparql("SELECT (<urn:other:f>(1) AS ?x) {}")
