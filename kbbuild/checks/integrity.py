"""The integrity conditions of SKOS, and the rule that a hierarchy has no cycle.

Source:
    Miles and Bechhofer (2009), SKOS Reference. Codes that start with S are its statement numbers.
"""

from collections import defaultdict
from collections.abc import Iterator
from graphlib import CycleError, TopologicalSorter

import polars as pl

from kbbuild.checks.findings import Finding, findings
from kbbuild.inputs.rdf import Triples, reverse
from kbbuild.relations.reach import Ancestors

Faults = Iterator[tuple[str, str]]

_UP = ("skos:broader", "skos:broaderTransitive", "skos:broadMatch")
_DOWN = ("skos:narrower", "skos:narrowerTransitive", "skos:narrowMatch")
_ACROSS = ("skos:related", "skos:relatedMatch")
_MATCHES = ("skos:exactMatch", "skos:closeMatch", "skos:mappingRelation", "skos:semanticRelation")


def violations(triples: Triples) -> list[Finding]:
    """Check what makes a vocabulary inconsistent."""
    labels = triples.labels()
    hierarchy = pl.concat([triples.links(*_UP), reverse(triples.links(*_DOWN))]).unique()
    checks = {
        **_disjoint_classes(triples),
        "S12": _labels_that_are_no_text(triples),
        "S13": _labels_in_two_roles(labels),
        "S14": _several_preferred_labels(labels),
        "S27": _related_along_hierarchy(triples, hierarchy),
        "S46": _exact_and_inexact_matches(triples),
        "S52": _labels_without_one_form(triples),
        "cycle": _cycles(hierarchy),
    }
    return [
        found for code, faults in checks.items() for found in findings("violation", code, faults)
    ]


def _disjoint_classes(triples: Triples) -> dict[str, Faults]:
    """A resource is of a class by statement, or by the domains and ranges of SKOS."""

    def ends(end: str, *predicates: str) -> set[str]:
        return set(triples.links(*predicates)[end])

    semantic = (*_UP, *_DOWN, *_ACROSS, *_MATCHES)
    concepts = triples.instances("skos:Concept") | ends("s", *semantic, "skos:topConceptOf")
    concepts |= ends("o", *semantic, "skos:hasTopConcept")
    schemes = triples.instances("skos:ConceptScheme") | ends("s", "skos:hasTopConcept")
    schemes |= ends("o", "skos:inScheme", "skos:topConceptOf")
    collections = triples.instances("skos:Collection", "skos:OrderedCollection")
    collections |= ends("s", "skos:member", "skos:memberList")
    labels = triples.instances("skosxl:Label") | set(triples.raw("skosxl:literalForm")["s"])

    def both(clashing: set[str], what: str) -> Faults:
        return ((resource, f"is, or is used as, both {what}") for resource in clashing)

    return {
        "S9": both(concepts & schemes, "a concept and a concept scheme"),
        "S37": both(collections & (concepts | schemes), "a collection and a concept or scheme"),
        "S48": both(labels & (concepts | schemes | collections), "a label and something else"),
    }


def _labels_that_are_no_text(triples: Triples) -> Faults:
    labels = triples.raw("skos:prefLabel", "skos:altLabel", "skos:hiddenLabel")
    for resource, value in labels.filter(~pl.col("o").str.contains(r'^".*"(@[\w-]+)?$')).rows():
        yield resource, f"has a label that is not plain text: {value}"


def _labels_in_two_roles(labels: pl.DataFrame) -> Faults:
    clashes = labels.filter(pl.len().over("s", "text", "language") > 1)
    grouped = clashes.group_by("s", "text").agg(pl.col("role").unique().sort(descending=True))
    for resource, text, roles in grouped.rows():
        yield resource, f'has "{text}" as its {" and its ".join(f"{r}Label" for r in roles)}'


def _several_preferred_labels(labels: pl.DataFrame) -> Faults:
    clashes = labels.filter(role="pref").filter(pl.len().over("s", "language") > 1)
    for resource, language, texts in clashes.group_by("s", "language").agg("text").rows():
        yield resource, f"has {len(texts)} prefLabels in `{language}`: {' | '.join(sorted(texts))}"


def _related_along_hierarchy(triples: Triples, hierarchy: pl.DataFrame) -> Faults:
    ancestors = Ancestors(hierarchy.iter_rows())
    related = triples.links(*_ACROSS)
    for lower, upper in pl.concat([related, reverse(related)]).unique().iter_rows():
        if upper in ancestors.of(lower):
            yield lower, f"is related to {upper}, which is also above it in the hierarchy"


def _exact_and_inexact_matches(triples: Triples) -> Faults:
    exact = triples.links("skos:exactMatch")
    equals = Ancestors(pl.concat([exact, reverse(exact)]).iter_rows())  # symmetric and transitive
    for one, other in triples.links(
        "skos:broadMatch", "skos:narrowMatch", "skos:relatedMatch"
    ).rows():
        if other in equals.of(one):
            yield one, f"matches {other} both exactly and inexactly"


def _labels_without_one_form(triples: Triples) -> Faults:
    forms = triples.raw("skosxl:literalForm")
    for label in forms.filter(pl.col("s").is_duplicated())["s"]:
        yield label, "has more than one literalForm"
    for label in triples.instances("skosxl:Label") - set(forms["s"]):
        yield label, "has no literalForm"


def _cycles(hierarchy: pl.DataFrame) -> Faults:
    parents = defaultdict(list)
    for child, parent in hierarchy.iter_rows():
        parents[child].append(parent)
    try:
        TopologicalSorter(parents).prepare()
    except CycleError:
        import networkx as nx  # slow to load, and a sound vocabulary never needs it

        for group in nx.strongly_connected_components(nx.DiGraph(parents)):
            first, *rest = sorted(group)
            if rest or first in parents[first]:
                yield (
                    first,
                    "is broader than itself" + (f", through {', '.join(rest[:5])}" if rest else ""),
                )
