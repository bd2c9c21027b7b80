"""Declare the classes and properties that the export uses, so that OWL tools read it rightly."""

import polars as pl

from kbbuild.export.triples import Graph, iri, text
from kbbuild.relations.inventory import RELATIONS

ROLES = {
    "entity": "A named entity that the frame is about.",
    "term": "A term characteristic of the frame's entities.",
    "process": "The process that the frame is about.",
    "agent": "What carries out or causes the process.",
    "patient": "What the process acts on.",
    "result": "What the process brings about.",
    "location": "Where the process takes place.",
    "instrument": "What the process is carried out with.",
}

_OWN = {
    "owl:Class": {
        "Term": "A concept that a term of the corpus, or the curator, names.",
        "NamedEntity": "A concept that stands for one named thing.",
        "Category": "A collection of concepts of one kind.",
        "Frame": "The concepts that make up a process, or surround named entities.",
        "Statement": "A link between two concepts, with its confidence and evidence.",
        "Sentence": "A sentence of the corpus.",
        "Document": "A document of the corpus.",
    },
    "owl:ObjectProperty": {
        "element": "A concept that has some role in the frame.",
        "subject": "The concept that the statement starts from.",
        "object": "The concept that the statement leads to.",
        "statement": "A link between two elements of the frame.",
        "hypernym": "The concept that the category's members are kinds of.",
        "curatedMember": "A member that the curator put in the category.",
        "definitionSource": "The sentence that the definition was taken from.",
    },
    "owl:DatatypeProperty": {
        "frequency": "The number of mentions in the corpus.",
        "score": "The ranker's score for the term; higher is better.",
        "compositionality": "How literal the term is, from 0 (an idiom) to 1.",
        "qualifier": "What tells this sense from the term's others.",
        "contextWord": "A word typical of this sense's contexts.",
        "kind": "How the category or frame arose, or the type of the named entity.",
        "support": "The approximately unbiased p-value of the frame's cluster.",
        "confidence": "How far the statement can be trusted, from 0 to 1.",
        "rule": "The kind of evidence or rule behind the statement.",
        "curated": "True where the curator decided.",
    },
    "owl:AnnotationProperty": {
        "relation": "The property that the statement asserts.",
        "text": "The words of the sentence.",
        "page": "The page of its file on which the sentence starts, counting from 1.",
        "publishedIn": "The journal, book or site that published the document.",
        "admittedLabel": "An alternative label that the curator admits.",
        "deprecatedLabel": "A hidden label that the curator advises against.",
        "curatedLabel": "A label that the curator gave or chose.",
        "curatedDefinition": "A definition that the curator wrote.",
    },
}

_BORROWED = {
    "owl:Class": "skos:Concept skos:ConceptScheme skos:Collection skosxl:Label prov:Activity",
    "owl:ObjectProperty": "skos:broader skos:narrower skos:related skos:inScheme skos:member "
    "skos:hasTopConcept skos:topConceptOf prov:wasDerivedFrom prov:wasGeneratedBy "
    "skos:exactMatch skos:closeMatch skosxl:prefLabel skosxl:altLabel skosxl:hiddenLabel",
    "owl:DatatypeProperty": "geo:lat geo:long skosxl:literalForm",
    "owl:AnnotationProperty": "skos:prefLabel skos:altLabel skos:hiddenLabel skos:definition "
    "skos:example skos:scopeNote dct:title dct:description dct:license dct:identifier "
    "dct:isReplacedBy dct:isPartOf dct:source dct:language dct:date foaf:focus "
    "vann:preferredNamespaceUri",
}


def relation_property(relation: str) -> str:
    """Give a relation's property: `kb:partOf` for `part_of`, and `skos:broader` for `type_of`."""
    first, *rest = relation.split("_")
    return "skos:broader" if relation == "type_of" else f"kb:{first}{''.join(map(str.title, rest))}"


def declare(graph: Graph) -> None:
    """Add the ontology's header and declarations."""
    header = iri(pl.lit(f"{graph.base_iri}ontology"))
    graph.state(header, ("a", "owl:Ontology"), ("rdfs:label", _english("Terms of kbbuild")))
    for kind, names in _BORROWED.items():
        for name in names.split():
            graph.state(name, ("a", kind))
    for kind, terms in _OWN.items():
        for name, comment in terms.items():
            _declare(graph, f"kb:{name}", kind, name, comment)
    for name, relation in RELATIONS.items():
        if name != "type_of":
            term = relation_property(name)
            _declare(graph, term, "owl:ObjectProperty", relation.label, relation.description)
    for role, comment in ROLES.items():
        _declare(graph, f"kb:{role}", "owl:ObjectProperty", role, comment)
        graph.state(f"kb:{role}", ("rdfs:subPropertyOf", "kb:element"))
    for name, parent in (
        ("Term", "Concept"),
        ("NamedEntity", "Concept"),
        ("Category", "Collection"),
    ):
        graph.state(f"kb:{name}", ("rdfs:subClassOf", f"skos:{parent}"))


def _declare(graph: Graph, name: str, kind: str, label: str, comment: str) -> None:
    graph.state(
        name, ("a", kind), ("rdfs:label", _english(label)), ("rdfs:comment", _english(comment))
    )


def _english(words: str) -> pl.Expr:
    return text(pl.lit(words), pl.lit("en"))
