"""Write one graph in each RDF syntax."""

from pathlib import Path

import pyoxigraph as ox

from kbbuild.namespaces import prefixes

_SYNTAXES = {
    "ttl": ox.RdfFormat.TURTLE,
    "rdf": ox.RdfFormat.RDF_XML,
    "jsonld": ox.RdfFormat.JSON_LD,
}


def write_syntaxes(ntriples: Path, base_iri: str) -> None:
    """Write Turtle, RDF/XML and JSON-LD beside N-Triples. Sorted triples give the same bytes."""
    triples = list(ox.parse(path=ntriples))
    for extension, syntax in _SYNTAXES.items():
        names = prefixes(base_iri) | ({"": base_iri} if extension == "ttl" else {})
        ox.serialize(triples, ntriples.with_suffix(f".{extension}"), syntax, prefixes=names)
