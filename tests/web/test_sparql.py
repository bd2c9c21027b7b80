import io
import socket
from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from urllib.parse import urlsplit

import httpx
import pytest
import rdflib
from rdflib.namespace import SKOS
from rdflib.plugins.stores.sparqlstore import SPARQLStore
from rdflib.query import Result
from SPARQLWrapper import CSV, GET, JSON, POST, POSTDIRECTLY, URLENCODED, XML, SPARQLWrapper

from kbbuild.api.examples import example_queries
from kbbuild.namespaces import prefixes

LABELS = 'SELECT ?label { [] skos:prefLabel ?label FILTER CONTAINS(?label, "ôt") }'
GRAPH = 'CONSTRUCT WHERE { ?concept skos:prefLabel "dune"@en }'
ENDLESS = "SELECT (COUNT(*) AS ?n) { ?a ?b ?c . ?d ?e ?f . ?g ?h ?i . ?j ?k ?l }"


def ask(client, query, accept="*/*", **more):
    return client.get("/sparql", params={"query": query, **more}, headers={"Accept": accept})


@pytest.mark.parametrize(
    ("method", "form"), [(GET, URLENCODED), (POST, URLENCODED), (POST, POSTDIRECTLY)]
)
def test_sparqlwrapper_works_in_each_form_of_request(reader, method, form):
    def convert(query, result_format):
        wrapper = SPARQLWrapper(f"{reader.base_url}/sparql", returnFormat=result_format)
        wrapper.setMethod(method)
        wrapper.setRequestMethod(form)
        wrapper.setQuery(query)
        return wrapper.queryAndConvert()

    label = {"type": "literal", "value": "réseau côtier", "xml:lang": "en"}
    assert convert(LABELS, JSON)["results"]["bindings"] == [{"label": label}]
    assert convert(LABELS, CSV).decode() == "label\r\nréseau côtier\r\n"
    assert (
        convert("ASK { ?s ?p ?o }", XML).getElementsByTagName("boolean")[0].firstChild.data
        == "true"
    )
    assert [str(label) for label in convert(GRAPH, XML).objects()] == ["dune"]


@pytest.mark.parametrize("method", ["GET", "POST", "POST_FORM"])
def test_rdflibs_store_sees_the_exported_graph(reader, built, method):
    remote = rdflib.Graph(SPARQLStore(f"{reader.base_url}/sparql", method=method))
    local = rdflib.Graph().parse(built / "exports/kb.ttl")
    assert len(remote) == len(local)
    assert set(remote.subject_objects(SKOS.broader)) == set(local.subject_objects(SKOS.broader))


def test_the_examples_answer_as_plain_rdflib_does(sample, sample_root):
    def value(term):
        plain = None if term is None else term.toPython()
        # SPARQL leaves the order within GROUP_CONCAT open.
        return frozenset(plain.split(", ")) if isinstance(plain, str) else plain

    graph = rdflib.Graph().parse(sample_root / "exports/kb.nt")
    for name, _, query in example_queries():
        ours = Result.parse(io.BytesIO(ask(sample, query).content), format="json")
        theirs = graph.query(query, initNs=prefixes("https://example.org/kb/"))
        rows = [Counter(tuple(map(value, row)) for row in answer) for answer in (ours, theirs)]
        assert rows[0] == rows[1], name


@pytest.mark.parametrize(
    ("query", "accept", "expected"),
    [
        (LABELS, "*/*", "application/sparql-results+json"),
        (LABELS, "application/json", "application/sparql-results+json"),
        (
            LABELS,
            "text/csv;q=0.5, application/sparql-results+xml",
            "application/sparql-results+xml",
        ),
        (LABELS, "text/*, text/csv;q=0", "text/tab-separated-values"),
        (LABELS, "nonsense", "application/sparql-results+json"),
        (GRAPH, "*/*", "text/turtle"),
        (GRAPH, "application/ld+json", "application/ld+json"),
        (GRAPH, "text/csv, application/n-triples;q=0.1", "application/n-triples"),
        (GRAPH, "application/rdf+xml", "application/rdf+xml"),
    ],
)
def test_the_format_is_negotiated(reader, query, accept, expected):
    answer = ask(reader, query, accept)
    assert answer.headers["content-type"].partition(";")[0] == expected
    if query == GRAPH:
        assert len(rdflib.Graph().parse(data=answer.text, format=expected)) == 1


def test_values_of_every_kind_arrive_unchanged(reader):
    query = r"""SELECT ?x { VALUES ?x {
        "a\tb\nc\\ \"d\"" UNDEF "" 1 1.5 true "x"@fr "x"^^<urn:t> <urn:u> } }"""
    rows = ask(reader, query).json()["results"]["bindings"]
    values = ['a\tb\nc\\ "d"', None, "", "1", "1.5", "true", "x", "x", "urn:u"]
    assert [row.get("x", {}).get("value") for row in rows] == values
    assert ask(reader, "SELECT * {}").json()["results"]["bindings"] == [{}]
    assert ask(reader, "SELECT ?x { FILTER (false) }").json()["results"]["bindings"] == []


def test_the_download_for_spreadsheets_runs_no_formula(reader):
    page = reader.page("/query", query='SELECT ("=1+1" AS ?x) {}')
    assert page.select_one("#answer td").text.strip() == "=1+1"
    assert reader.get(page.find("a", string="csv")["href"]).text == "x\n'=1+1\n"


def test_the_service_describes_itself(reader):
    graph = rdflib.Graph().parse(data=reader.get("/sparql").text, format="turtle")
    endpoint = rdflib.URIRef("http://www.w3.org/ns/sparql-service-description#endpoint")
    assert [str(url) for url in graph.objects(None, endpoint)] == [f"{reader.base_url}/sparql"]


def test_an_iri_resolves_to_a_page_or_to_rdf(reader):
    iri = reader.words("/term", "dd code", name="dune")
    assert reader.words(urlsplit(iri).path, "h1") == "dune"
    for kind in ("text/turtle", "application/rdf+xml", "application/ld+json"):
        text = reader.get(urlsplit(iri).path, headers={"Accept": kind}).text
        graph = rdflib.Graph().parse(data=text, format=kind)
        assert str(graph.value(rdflib.URIRef(iri), SKOS.prefLabel)) == "dune"
    turtle = {"Accept": "text/turtle"}
    ontology = rdflib.Graph().parse(data=reader.get("/kb/ontology", headers=turtle).text)
    assert (
        rdflib.URIRef("https://terms.test/kb/ontology#Frame"),
        None,
        rdflib.OWL.Class,
    ) in ontology
    assert "ConceptScheme" in reader.get("/kb/scheme", headers=turtle).text
    assert reader.get("/kb/caaaaaaaaaa", headers=turtle).status_code == 404


def test_faulty_requests_and_updates_are_refused(reader):
    def post(kind, body):
        return reader.post("/sparql", content=body, headers={"Content-Type": kind}).status_code

    form = "application/x-www-form-urlencoded"
    assert "line 1" in ask(reader, "SELECT {").text
    assert ask(reader, "SELECT {").status_code == ask(reader, "DROP ALL").status_code == 400
    assert ask(reader, LABELS, "image/png").status_code == 406
    assert reader.get("/sparql?query=ASK{}&query=ASK{}").status_code == 400
    assert post(form, "") == post(form, "query=%ff") == 400
    assert post(form, "update=DROP+ALL") == post("application/sparql-update", "DROP ALL") == 403
    assert post("text/plain", "ASK {}") == 415
    assert post("application/sparql-query", "ASK {}" + " " * 2**20) == 413
    assert reader.put("/sparql").status_code == 405
    assert ask(reader, "ASK { ?s ?p ?o }").json()["boolean"] is True


def test_no_query_reaches_another_server(reader):
    with socket.create_server(("127.0.0.1", 0)) as other:
        url = f"http://127.0.0.1:{other.getsockname()[1]}/"
        for clause in ("{ SERVICE <@> { ?s ?p ?o } }", "FROM <@> {}", "from named<@> {}"):
            answer = ask(reader, "SELECT * " + clause.replace("@", url))
            assert (answer.status_code, "knowledge base alone" in answer.text) == (400, True)
        for name in ("default-graph-uri", "named-graph-uri"):
            assert ask(reader, "ASK {}", **{name: url}).status_code == 400
        other.setblocking(False)
        with pytest.raises(BlockingIOError):
            other.accept()
    assert ask(reader, 'SELECT ?from { BIND ("from <a>" AS ?from) } # FROM <b>').is_success


def test_an_answer_over_the_limit_is_an_error_and_never_cut_short(serve, root):
    client = serve(root, rows=10)
    for query in ("SELECT * { ?s ?p ?o } LIMIT ", "CONSTRUCT WHERE { ?s ?p ?o } LIMIT "):
        assert ask(client, query + "10").is_success
        answer = ask(client, query + "11")
        assert (answer.status_code, "limit of 10 rows" in answer.text) == (422, True)


def test_a_slow_query_is_stopped_while_others_are_answered(serve, root):
    client = serve(root, seconds=2)
    with ThreadPoolExecutor(1) as pool:
        slow = pool.submit(ask, client, ENDLESS)
        while not slow.done():
            assert ask(client, LABELS).is_success
    assert (slow.result().status_code, "time limit" in slow.result().text) == (503, True)
    assert ask(client, LABELS).is_success


def test_a_query_is_stopped_at_the_memory_limit(serve, root):
    answer = ask(
        serve(root, memory=2**25), "SELECT * { ?a ?b ?c . ?d ?e ?f . ?g ?h ?i } ORDER BY ?a"
    )
    assert (answer.status_code, "memory limit" in answer.text) == (503, True)


def test_a_query_ends_when_its_client_goes(serve, root):
    client = serve(root, seconds=600, workers=1)
    assert ask(client, LABELS).is_success
    with pytest.raises(httpx.TimeoutException):
        client.get("/sparql", params={"query": ENDLESS}, timeout=1)
    assert ask(client, LABELS).is_success  # which needs the only worker's place
