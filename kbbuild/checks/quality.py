"""Faults that SKOS allows, and that trouble the tools and people who use a vocabulary."""

from collections.abc import Iterable

import polars as pl

from kbbuild.checks.findings import Finding, findings
from kbbuild.checks.integrity import Faults
from kbbuild.inputs.rdf import Triples, reverse
from kbbuild.relations.reach import Ancestors

_SKOS_TERMS = frozenset(
    """Collection Concept ConceptScheme OrderedCollection altLabel broadMatch broader
    broaderTransitive changeNote closeMatch definition editorialNote exactMatch example
    hasTopConcept hiddenLabel historyNote inScheme mappingRelation member memberList narrowMatch
    narrower narrowerTransitive notation note prefLabel related relatedMatch scopeNote
    semanticRelation topConceptOf""".split()
)


def warnings(triples: Triples) -> list[Finding]:
    """Check labels, the hierarchy and the scheme."""
    concepts = triples.instances("skos:Concept")
    checks = _labels(triples, concepts) | _structure(triples, concepts) | _scheme(triples, concepts)
    return [found for code, faults in checks.items() for found in findings("warning", code, faults)]


def _each(resources: Iterable[str], message: str) -> Faults:
    return ((resource, message) for resource in resources)


def _labels(triples: Triples, concepts: set[str]) -> dict[str, Faults]:
    labels = triples.labels()
    preferred = labels.filter(pl.col("s").is_in(concepts - triples.deprecated()), role="pref")
    schemes = triples.links("skos:inScheme", "skos:topConceptOf")
    shared = preferred.join(schemes, on="s", how="left").group_by("o", "text", "language").agg("s")
    untidy = labels.filter(pl.col("text").str.contains(r"^$|^\s|\s$|\s\s|\p{Cc}"))
    definitions = triples.texts("skos:definition")
    return {
        "no-preflabel": _each(concepts - set(labels.filter(role="pref")["s"]), "has no prefLabel"),
        "no-language": _each(labels.filter(language="")["s"], "has a label with no language tag"),
        "untidy-label": (
            (s, f"has an empty label, or stray spaces or control characters in one: {text!r}")
            for s, text in untidy.select("s", "text").rows()
        ),
        "shared-preflabel": (
            (min(owners), f'shares the prefLabel "{text}" with {", ".join(sorted(owners)[1:4])}')
            for _, text, _, owners in shared.filter(pl.col("s").list.len() > 1).rows()
        ),
        "several-definitions": _each(
            definitions.filter(pl.len().over("s", "language") > 1)["s"],
            "has more than one definition in a language",
        ),
    }


def _structure(triples: Triples, concepts: set[str]) -> dict[str, Faults]:
    broader, related, retired = (
        triples.broader(),
        triples.links("skos:related"),
        triples.deprecated(),
    )
    tops = set(triples.links("skos:topConceptOf")["s"]) | set(
        triples.links("skos:hasTopConcept")["o"]
    )
    narrower, in_tree = set(broader["s"]), {*broader["s"], *broader["o"], *tops}
    ancestors = Ancestors(broader.iter_rows())
    inverses = {"broader": "narrower", "topConceptOf": "hasTopConcept", "related": "related"}
    inverses |= {inverse: name for name, inverse in inverses.items()}
    return {
        "unreachable": _each(
            concepts - narrower - tops - retired, "has no broader concept, and is not a top concept"
        ),
        "top-with-broader": _each(tops & narrower, "is a top concept, and has a broader one"),
        "redundant-broader": (
            (child, f"has the broader concept {parent}, which its others lead to already")
            for child, parents in ancestors.parents.items()
            for parent in parents
            if any(other != parent and parent in ancestors.of(other) for other in parents)
        ),
        "one-way-link": (
            (s, f"has {name} {o}, which does not state {inverse} in return")
            for name, inverse in inverses.items()
            for s, o in triples.links(f"skos:{name}")
            .join(reverse(triples.links(f"skos:{inverse}")), on=["s", "o"], how="anti")
            .rows()
        ),
        "related-to-itself": _each(
            related.filter(pl.col("s") == pl.col("o"))["s"], "is related to itself"
        ),
        "undefined-concept": _each(
            (in_tree | {*related["s"], *related["o"]}) - concepts,
            "is linked as a concept, but the file does not say that it is one",
        ),
        "deprecated-in-tree": _each(retired & in_tree, "is deprecated, and still in the hierarchy"),
    }


def _scheme(triples: Triples, concepts: set[str]) -> dict[str, Faults]:
    schemes = triples.instances("skos:ConceptScheme")
    members = set(triples.links("skos:inScheme", "skos:topConceptOf")["s"])
    named = set(triples.raw("skos:prefLabel", "dct:title", "dc:title", "rdfs:label")["s"])
    used = map(triples.shortened, [*triples.predicates(), *triples.links("rdf:type")["o"].unique()])
    return {
        "no-scheme": _each([] if schemes else ["the file"], "has no concept scheme"),
        "unnamed-scheme": _each(schemes - named, "is a scheme with no title"),
        "not-in-scheme": _each(concepts - members if schemes else (), "has no inScheme"),
        "blank-concept": _each((c for c in concepts if c.startswith("_:")), "has no IRI"),
        "unknown-skos-term": _each(
            (name for name in used if name.startswith("skos:") and name[5:] not in _SKOS_TERMS),
            "is not a term of SKOS",
        ),
    }
