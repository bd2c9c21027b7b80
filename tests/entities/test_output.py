from rdflib import Graph, Literal, Namespace
from rdflib.namespace import SKOS

WGS = Namespace("http://www.w3.org/2003/01/geo/wgs84_pos#")


def test_entities_are_concepts_under_their_type(build, geonames_row, tmp_path):
    text = (
        "Tides fill the Bay of Fundy. Mud lines the Bay of Fundy. Whales visit Fundy Bay. "
        "Scallops live in Lyme Bay. Krill swarm in Prydz Bay."
    )
    files = {
        "gazetteer/CA.txt": geonames_row(5958581, "Bay of Fundy", 45.0, -65.8, area="CA.07"),
        "gazetteer/more.csv": "name,type,latitude,longitude\nLyme Bay,bay,50.62,-2.92\n",
    }
    build("publish", text, files=files)
    graph = Graph().parse(tmp_path / "workspace0/exports/kb.ttl")
    bay, fundy, lyme, prydz = (
        graph.value(predicate=SKOS.prefLabel, object=Literal(label, lang="en"), any=False)
        for label in ("bay", "Bay of Fundy", "Lyme Bay", "Prydz Bay")
    )
    assert set(graph.subjects(SKOS.broader, bay)) == {fundy, lyme, prydz}
    assert list(map(str, graph.objects(fundy, SKOS.altLabel))) == ["Fundy Bay"]
    latitudes = {entity: float(value) for entity, value in graph.subject_objects(WGS.lat)}
    assert latitudes == {fundy: 45.0, lyme: 50.62}
    links = [(subject, str(value)) for subject, _, value in graph if "geonames.org" in value]
    assert links == [(fundy, "https://sws.geonames.org/5958581/")]
