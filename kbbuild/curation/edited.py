"""Turn the differences between an export and an edited copy into decisions."""

from collections import Counter
from collections.abc import Collection, Iterator
from dataclasses import dataclass, field

import polars as pl

from kbbuild.curation.actions import REMOVE
from kbbuild.curation.subjects import slug_of
from kbbuild.export.ontology import relation_property
from kbbuild.inputs.rdf import Triples
from kbbuild.relations.inventory import RELATIONS

Decision = dict[str, str]

_ON_ADDITION = {"pref": "prefer", "alt": "label", "hidden": "hide"}
_UNDERSTOOD = """rdf:type skos:prefLabel skos:altLabel skos:hiddenLabel skos:narrower skos:related
    skos:definition skos:scopeNote skos:member skos:inScheme skos:topConceptOf skos:hasTopConcept
    skos:exactMatch skos:closeMatch owl:deprecated dct:isReplacedBy geo:lat geo:long dct:created
    dct:modified skosxl:prefLabel skosxl:altLabel skosxl:hiddenLabel skosxl:literalForm""".split()


@dataclass
class Edits:
    decisions: list[Decision] = field(default_factory=list)
    left_over: list[str] = field(default_factory=list)  # what no decision can say


def edits_between(ours: Triples, theirs: Triples, language: str, by_iri: Collection[str]) -> Edits:
    """Give the decisions that would make a build like the edited copy.

    They name concepts by label, but for those that share one and those in `by_iri`.
    """
    comparison = _Comparison(ours, theirs, language, by_iri)
    found = [*comparison.concepts(), *comparison.texts(), *comparison.links(), *comparison.groups()]
    columns = ("subject", "action", "value", "language")
    decisions = [dict(zip(columns, (*row, "", ""), strict=False)) for row in sorted(set(found))]
    return Edits(decisions, sorted(comparison.left_over()))


class _Comparison:
    def __init__(
        self, ours: Triples, theirs: Triples, language: str, by_iri: Collection[str]
    ) -> None:
        self.ours, self.theirs, self.language, self._by_iri = ours, theirs, language, by_iri
        self.before = ours.instances("skos:Concept") - ours.deprecated()
        self.after = theirs.instances("skos:Concept") - theirs.deprecated()
        self.old_labels, self.new_labels = self._preferred(ours), self._preferred(theirs)
        self._uses = Counter(self.old_labels.get(iri) for iri in self.before)

    def concepts(self) -> Iterator[tuple[str, ...]]:
        replacements = dict(self.theirs.links("dct:isReplacedBy").iter_rows())
        for iri in self.before - self.after:
            if replacements.get(iri) in self.after:
                yield self._name(iri), "merge", self._name(replacements[iri])
            else:
                # Only its IRI takes a concept out of the base vocabulary.
                yield self._name(iri) if slug_of(iri) else iri, "reject"
        yield from ((self._name(iri), "create") for iri in self.after - self.before)
        positions = [self._positions(triples) for triples in (self.ours, self.theirs)]
        for iri in self.before & self.after:
            if positions[0].get(iri) != positions[1].get(iri):
                yield self._name(iri), "place", positions[1].get(iri, "none")

    def texts(self) -> Iterator[tuple[str, ...]]:
        added, removed = self._changed(self.ours.labels(), self._edited_labels())
        kept = {(iri, text, language) for iri, text, language, _ in added}
        for iri, text, language, role in added:
            if iri in self.before or text != self._name(iri):
                yield self._name(iri), _ON_ADDITION[role], text, language
        for iri, text, language, _ in removed:
            if (iri, text, language) not in kept:
                yield self._name(iri), "remove_label", text, language
        for predicate, action in (("skos:definition", "define"), ("skos:scopeNote", "scope_note")):
            added, removed = self._changed(self.ours.texts(predicate), self.theirs.texts(predicate))
            yield from ((self._name(iri), action, text, language) for iri, text, language in added)
            rewritten = {(iri, language) for iri, _, language in added}
            for iri, _, language in removed:
                if action == "define" and (iri, language) not in rewritten:
                    yield self._name(iri), "remove_definition", "", language

    def links(self) -> Iterator[tuple[str, ...]]:
        for relation in RELATIONS:
            before, after = (t.links(relation_property(relation)) for t in (self.ours, self.theirs))
            if relation == "type_of":
                # An editor may change either direction of a link, and leave the other as it was.
                before, both = self.ours.broader(), self.theirs.broader()
                lost = self._lost("skos:broader") | {(b, a) for a, b in self._lost("skos:narrower")}
                after = pl.DataFrame(
                    sorted(set(both.iter_rows()) - lost), before.schema, orient="row"
                )
            for prefix, links in zip(("", REMOVE), self._changed(before, after), strict=True):
                for subject, target in (link for link in links if link[1] in self.after):
                    yield self._name(subject), prefix + relation, self._name(target)
        matches = (t.links("skos:exactMatch", "skos:closeMatch") for t in (self.ours, self.theirs))
        for action, links in zip(("match", "remove_match"), self._changed(*matches), strict=True):
            yield from ((self._name(subject), action, target) for subject, target in links)

    def groups(self) -> Iterator[tuple[str, ...]]:
        collections = [t.instances("skos:Collection") for t in (self.ours, self.theirs)]
        for iri in (
            collections[0] & collections[1] & self.old_labels.keys() & self.new_labels.keys()
        ):
            if self.old_labels[iri] != self.new_labels[iri]:
                yield self.old_labels[iri], "rename_category", self.new_labels[iri]
        members = (t.links("skos:member").select(s="o", o="s") for t in (self.ours, self.theirs))
        for prefix, links in zip(("", REMOVE), self._changed(*members), strict=True):
            for concept, collection in links:
                yield self._name(concept), f"{prefix}category", self._name(collection)

    def left_over(self) -> Iterator[str]:
        understood = {*_UNDERSTOOD, *map(relation_property, RELATIONS)}
        for predicate in map(self.theirs.shortened, self.theirs.predicates()):
            if predicate not in understood:
                stated = (t.texts(predicate) for t in (self.ours, self.theirs))
                # Editors rewrite numbers, and the build computes its own in any case.
                added = [] if predicate.startswith("kb:") else self._changed(*stated)[0]
                added += self._changed(*(t.links(predicate) for t in (self.ours, self.theirs)))[0]
                yield from (f"{self._name(row[0])}: {predicate} {row[1]}" for row in added)
        added, _ = self._changed(*(t.links("skos:related") for t in (self.ours, self.theirs)))
        yield from (f"{self._name(a)}: skos:related {self._name(b)}" for a, b in added)
        _, removed = self._changed(*(t.texts("skos:scopeNote") for t in (self.ours, self.theirs)))
        yield from (f"{self._name(iri)}: scope note removed ({text})" for iri, text, _ in removed)

    def _name(self, iri: str) -> str:
        """Name a concept as the curation file would: by the label that the build knows."""
        label = self.old_labels.get(iri) or self.new_labels.get(iri, iri)
        ambiguous = iri in self._by_iri or (iri in self.before and self._uses[label] > 1)
        return iri if ambiguous else label

    def _edited_labels(self) -> pl.DataFrame:
        """An editor changes the plain labels or the SKOS-XL ones, and leaves the others."""
        labels = self.theirs.labels()
        for kind in (Triples.plain_labels, Triples.xl_labels):
            if len(kept := kind(self.theirs)):
                lost = kind(self.ours).join(kept, on=kept.columns, how="anti")
                labels = labels.join(lost, on=labels.columns, how="anti")
        return labels

    def _preferred(self, triples: Triples) -> dict[str, str]:
        labels = triples.labels().filter(role="pref")
        ordered = labels.sort(pl.col("language") == self.language, "language", "text")
        return dict(ordered.select("s", "text").iter_rows())

    def _changed(
        self, before: pl.DataFrame, after: pl.DataFrame
    ) -> tuple[list[tuple[str, ...]], list[tuple[str, ...]]]:
        """Give the rows added and removed, for the concepts that remain."""
        old, new = ({row for row in t.iter_rows() if row[0] in self.after} for t in (before, after))
        return sorted(new - old), sorted(old - new)

    def _lost(self, predicate: str) -> set[tuple[str, ...]]:
        kept = set(self.theirs.links(predicate).iter_rows())
        if not kept and predicate == "skos:narrower":
            return set()  # the editor writes one direction only
        return set(self.ours.links(predicate).iter_rows()) - kept

    @staticmethod
    def _positions(triples: Triples) -> dict[str, str]:
        both = triples.texts("geo:lat").join(triples.texts("geo:long"), on="s")
        numbers = both.select("s", pl.col("text", "text_right").cast(pl.Float64, strict=False))
        return {iri: f"{latitude} {longitude}" for iri, latitude, longitude in numbers.iter_rows()}
