"""The knowledge base as a SKOS concept scheme."""

from collections.abc import Mapping

import polars as pl

from kbbuild.export import links
from kbbuild.export.ontology import ROLES, declare
from kbbuild.export.settings import ExportSettings
from kbbuild.export.triples import Graph, decimal, integer, iri, text, true

Tables = Mapping[str, pl.DataFrame]

_RETIRED_CLASSES = {
    "term": "skos:Concept",
    "entity": "skos:Concept",
    "category": "skos:Collection",
    "frame": "kb:Frame",
}


def skos_graph(tables: Tables, settings: ExportSettings, language: str) -> Graph:
    """State everything but the build's own identifier and version."""
    graph, tag = Graph(settings.base_iri), pl.lit(language)
    title = text(pl.lit(settings.title), tag)
    declare(graph)
    graph.state(
        graph.own("scheme"),
        ("a", "skos:ConceptScheme"),
        ("dct:title", title),
        ("skos:prefLabel", title),
        ("dct:description", text(pl.lit(settings.description), tag)),
        ("dct:language", text(tag)),
        ("dct:license", iri(pl.lit(settings.license, pl.String))),
        ("vann:preferredNamespaceUri", text(pl.lit(settings.base_iri))),
    )
    _concepts(graph, tables, tag)
    _labels(graph, tables, skos_xl=settings.skos_xl)
    _matches(graph, tables)
    _entities(graph, tables)
    _categories(graph, tables, tag)
    _frames(graph, tables, tag)
    _retired(graph, tables["retired"], tag)
    links.add_relations(graph, tables)
    links.add_documentation(graph, tables, tag, quotes=settings.quotes)
    return graph


def add_provenance(graph: Graph, meta: Mapping[str, str | None]) -> None:
    """State which build and release the graph is, and what made it."""

    def value(key: str, before: str = "") -> pl.Expr:
        return text(pl.lit(before) + pl.lit(meta[key], pl.String))

    build = graph.own(f"build-{meta['build_id']}")
    graph.state(
        graph.own("scheme"),
        ("dct:identifier", value("build_id")),
        ("owl:versionInfo", value("version")),
        ("prov:wasGeneratedBy", build),
    )
    graph.state(
        build,
        ("a", "prov:Activity"),
        ("rdfs:label", text(pl.lit(f"kbbuild {meta['tool_version']}"), pl.lit("en"))),
        ("dct:source", value("corpus_hash", "corpus with the content hash ")),
    )


def _concepts(graph: Graph, tables: Tables, tag: pl.Expr) -> None:
    terms = tables["terms"].select("term_id", "score", "compositionality")
    concepts = tables["concepts"].join(terms, on="term_id", how="left")
    concept, scheme = iri("iri"), graph.own("scheme")
    graph.add(
        concepts,
        concept,
        ("a", "skos:Concept"),
        ("skos:inScheme", scheme),
        ("kb:frequency", integer("frequency")),
        ("kb:score", decimal("score")),
        ("kb:compositionality", decimal("compositionality", 2)),
        ("kb:qualifier", text("qualifier")),
    )
    graph.add(concepts.filter(kind="term"), concept, ("a", "kb:Term"))
    graph.add(concepts.filter("curated"), concept, ("kb:curated", true()))
    senses = concepts.filter(pl.col("qualifier").is_not_null()).explode("context_words")
    graph.add(senses, concept, ("kb:contextWord", text("context_words")))
    narrower = tables["relations"].filter(relation="type_of").select(concept_id="subject_id")
    top = concepts.join(narrower, on="concept_id", how="anti")
    graph.add(top, concept, ("skos:topConceptOf", scheme))
    graph.add(top, scheme, ("skos:hasTopConcept", concept))


def _labels(graph: Graph, tables: Tables, *, skos_xl: bool) -> None:
    labels = links.with_iris(tables["labels"], tables)
    label = text("label", pl.col("language"))
    for role in ("pref", "alt", "hidden"):
        graph.add(labels.filter(role=role), iri("concept"), (f"skos:{role}Label", label))
    for status in ("admitted", "deprecated"):
        graph.add(labels.filter(status=status), iri("concept"), (f"kb:{status}Label", label))
    graph.add(labels.filter("curated"), iri("concept"), ("kb:curatedLabel", label))
    if skos_xl:
        names = links.hashed_names(
            "l", labels["concept"] + labels["language"] + " " + labels["label"]
        )
        labels, node = labels.with_columns(name=names), graph.own(pl.col("name"))
        graph.add(labels, node, ("a", "skosxl:Label"), ("skosxl:literalForm", label))
        for role in ("pref", "alt", "hidden"):
            graph.add(labels.filter(role=role), iri("concept"), (f"skosxl:{role}Label", node))


def _matches(graph: Graph, tables: Tables) -> None:
    matches = links.with_iris(tables["matches"], tables).filter(pl.col("concept") != pl.col("iri"))
    for kind in ("exact", "close"):
        graph.add(matches.filter(match=kind), iri("concept"), (f"skos:{kind}Match", iri("iri")))


def _entities(graph: Graph, tables: Tables) -> None:
    geonames = pl.format("https://sws.geonames.org/{}/", "geonames_id")
    graph.add(
        links.with_iris(tables["entities"], tables),
        iri("concept"),
        ("a", "kb:NamedEntity"),
        ("kb:kind", text("type")),
        ("geo:lat", decimal("latitude", 5)),
        ("geo:long", decimal("longitude", 5)),
        ("foaf:focus", iri(geonames)),
    )


def _categories(graph: Graph, tables: Tables, tag: pl.Expr) -> None:
    graph.add(
        links.with_iris(tables["categories"], tables),
        iri("iri"),
        ("a", "skos:Collection"),
        ("a", "kb:Category"),
        ("skos:prefLabel", text("category", tag)),
        ("dct:isPartOf", graph.own("scheme")),  # SkoHub's shapes refuse inScheme on a collection
        ("kb:kind", text("kind")),
        ("kb:hypernym", iri("hypernym")),
    )
    members = links.with_iris(tables["concept_categories"].filter("assigned"), tables)
    members = members.join(tables["categories"].select("category", "iri"), on="category")
    graph.add(members, iri("iri"), ("skos:member", iri("concept")))
    graph.add(members.filter("curated"), iri("iri"), ("kb:curatedMember", iri("concept")))


def _frames(graph: Graph, tables: Tables, tag: pl.Expr) -> None:
    support = tables["entity_clusters"].group_by("cluster_id").agg(pl.col("au_p").max())
    graph.add(
        tables["frames"].join(support, on="cluster_id", how="left"),
        iri("iri"),
        ("a", "kb:Frame"),
        ("rdfs:label", text("label", tag)),
        ("kb:kind", text("kind")),
        ("kb:support", decimal("au_p")),
    )
    frames = tables["frames"].select("frame_id", "iri")
    elements = links.with_iris(tables["frame_elements"], tables).join(frames, on="frame_id")
    for role in ROLES:
        graph.add(elements.filter(role=role), iri("iri"), (f"kb:{role}", iri("concept")))
    stated = links.statements(tables).select(*links.LINK, "statement")
    within = tables["frame_links"].join(stated, on=links.LINK).join(frames, on="frame_id")
    graph.add(within, iri("iri"), ("kb:statement", graph.own(pl.col("statement"))))


def _retired(graph: Graph, retired: pl.DataFrame, tag: pl.Expr) -> None:
    replacement = ("dct:isReplacedBy", iri("replaced_by"))
    graph.add(retired, iri("iri"), ("owl:deprecated", true()), replacement)
    for kind, its_class in _RETIRED_CLASSES.items():
        rows, label = retired.filter(kind=kind), text("label", tag)
        naming = "rdfs:label" if kind == "frame" else "skos:prefLabel"
        graph.add(rows, iri("iri"), ("a", its_class), (naming, label))
        if its_class == "skos:Concept":
            graph.add(rows, iri("iri"), ("skos:inScheme", graph.own("scheme")))
