"""What a SPARQL service says of itself and of its resources."""

import pyoxigraph as ox

_SD = "http://www.w3.org/ns/sparql-service-description#"
_FORMATS = """SPARQL_Results_JSON SPARQL_Results_XML SPARQL_Results_CSV SPARQL_Results_TSV
    Turtle RDF_XML JSON-LD N-Triples""".split()


def service_description(endpoint: str, syntax: ox.RdfFormat | None) -> bytes:
    """Describe the service at an address, in the SPARQL 1.1 Service Description vocabulary."""
    formats = ", ".join(f"<http://www.w3.org/ns/formats/{name}>" for name in _FORMATS)
    turtle = f"""PREFIX sd: <{_SD}>
        <#service> a sd:Service ; sd:endpoint <> ; sd:supportedLanguage sd:SPARQL11Query ;
            sd:resultFormat {formats} ; sd:defaultDataset <#dataset> .
        <#dataset> a sd:Dataset ; sd:defaultGraph <#graph> .
        <#graph> a sd:Graph ."""
    triples = ox.parse(turtle, ox.RdfFormat.TURTLE, base_iri=endpoint)
    return ox.serialize(triples, format=syntax, prefixes={"sd": _SD}) or b""


def describing(iri: str, base_iri: str) -> str:
    """Give the query for what an IRI resolves to. The ontology's document has all its terms."""
    if iri == f"{base_iri}ontology":
        return (
            f"DESCRIBE <{iri}> ?term WHERE {{\n"
            "  VALUES ?type { owl:Class owl:ObjectProperty owl:DatatypeProperty "
            "owl:AnnotationProperty }\n  ?term a ?type .\n}"
        )
    return f"DESCRIBE <{iri}{'scheme' * (iri == base_iri)}>"


def is_iri(text: str) -> bool:
    """Say whether a text is an IRI, and so can stand in a query between angle brackets."""
    try:
        ox.NamedNode(text)
    except ValueError:
        return False
    return True
