"""Write one graph in each RDF syntax."""

from pathlib import Path

import pyoxigraph as ox

from kbbuild.namespaces import prefixes

_SYNTAXES = {
    "ttl": ox.RdfFormat.TURTLE,
    "rdf": ox.RdfFormat.RDF_XML,
    "jsonld": ox.RdfFormat.JSON_LD,
}


def write_rdf(ntriples: bytes, folder: Path, base_iri: str) -> None:
    """Write `kb.nt`, `kb.ttl`, `kb.rdf` and `kb.jsonld`. Sorted triples give the same bytes."""
    (folder / "kb.nt").write_bytes(ntriples)
    triples = list(ox.parse(ntriples, ox.RdfFormat.N_TRIPLES))
    for extension, syntax in _SYNTAXES.items():
        names = prefixes(base_iri) | ({"": base_iri} if extension == "ttl" else {})
        ox.serialize(triples, folder / f"kb.{extension}", syntax, prefixes=names)
