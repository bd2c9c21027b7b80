"""The review queues: the build's suggestions, and the decisions that answer each."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Any

import polars as pl

from kbbuild.api.browsing.build import Build, Concept
from kbbuild.api.browsing.concordance import Quote, occurrences, quotes
from kbbuild.api.browsing.preview import Preview
from kbbuild.api.browsing.search import search
from kbbuild.curation.actions import ACTIONS, INVERSES, REMOVE, standard_action
from kbbuild.curation.conflicts import affirmed
from kbbuild.errors import BuildError
from kbbuild.files import digest
from kbbuild.relations.inventory import RELATIONS

_IS_TERM = pl.col("kind") == "term"
_DRAWN = 300  # from the tables, after what the stages suggest

QUEUES = {
    "terms": "Terms",
    "synonyms": "Synonyms",
    "categories": "Categories",
    "relations": "Relations",
    "definitions": "Definitions",
    "senses": "Senses",
    "entities": "Entities",
    "matches": "Matches",
}


@dataclass(frozen=True)
class Kind:
    queue: str
    question: str
    yes: str  # an action
    no: str
    claim: str = ""  # what stands between the subject and the value


KINDS = {
    "term": Kind("terms", "Is this a term?", "accept", "reject"),
    "merge": Kind("synonyms", "Are these one concept?", "merge", "keep_apart", "same as"),
    "category": Kind("categories", "Is it in this category?", "category", "remove_category", "in"),
    "define": Kind("definitions", "Does this define it?", "define", "remove_definition", "is"),
    "split": Kind("senses", "Does it have these senses?", "split", "remove_split", "splits into"),
    "place": Kind("entities", "Does it lie here?", "place", "place", "at"),
    "match": Kind("matches", "Is it this concept?", "match", "remove_match", "matches"),
    **{
        name: Kind("relations", "Does this relation hold?", name, REMOVE + name, relation.label)
        for name, relation in RELATIONS.items()
    },
}


@dataclass(frozen=True)
class Item:
    """A suggestion. `concept` and `target` are what its subject and value name in the build."""

    kind: Kind
    subject: str
    value: str
    reason: str
    concept: Concept | None
    target: Concept | None

    @cached_property
    def key(self) -> str:
        """Name the item for its URL, alike in every build."""
        return digest(f"{self.kind.yes}\n{self.subject}\n{self.value}".encode())[:10]

    def answer(self, *, yes: bool) -> dict[str, str]:
        """Give the decision that accepts or rejects the suggestion."""
        action = self.kind.yes if yes else self.kind.no
        value = "none" if action == "place" and not yes else self.value
        takes_value = ACTIONS[action].value != "nothing"
        return {"subject": self.subject, "action": action, "value": value * takes_value}

    def correction(self) -> dict[str, Any]:
        """Give what a corrected answer starts from. Another link or category also rejects this."""
        instead = [] if ACTIONS[self.kind.yes].single else [self.answer(yes=False)]
        return {**self.answer(yes=True), "instead": instead}


def queues(build: Build) -> dict[str, list[Item]]:
    """Sort the suggestions into queues, in the order in which their stages gave them."""
    found: dict[str, dict[str, Item]] = {name: {} for name in QUEUES}
    rows = build["suggestions"].select("kind", "subject", "value", "reason")
    for name, subject, value, reason in [
        *_terms(build),
        *rows.filter(~_IS_TERM).rows(),
        *_relations(build),
        *_definitions(build),
    ]:
        kind = KINDS[name]
        target = build.find_often(value) if ACTIONS[kind.yes].value == "concept" else None
        item = Item(kind, subject, value or "", reason or "", build.find_often(subject), target)
        is_name = item.concept is not None and item.concept.kind == "entity"
        queue = "entities" if is_name and name == "merge" else kind.queue
        found[queue].setdefault(item.key, item)
    return {name: list(items.values()) for name, items in found.items()}


def _terms(build: Build) -> list[tuple[str, str, str, str]]:
    """Give the terms that the ranker would learn most from, then others near the cut-off."""
    asked = build["suggestions"].filter(_IS_TERM).sort(-pl.col("score"), maintain_order=True)
    undecided = build["terms"].filter(~pl.col("curated"), ~pl.col("known"))
    last = undecided.filter("selected")["rank"].max() or 0
    near = undecided.sort((pl.col("rank") - last).abs() // 50, -pl.col("frequency"), "rank")
    rows = asked.select("subject", "reason").rows()
    rows += [(label, "It ranks near the cut-off.") for label in near["label"][:_DRAWN]]
    return [("term", label, "", reason) for label, reason in rows]


def _relations(build: Build) -> list[tuple[str, str, str, str]]:
    """Give the links that rest on sentences."""
    keys = ["subject_id", "relation", "object_id"]
    stated = (
        build["relations"].filter(~pl.col("curated")).join(build["evidence"], on=keys, how="semi")
    )
    reason = pl.format("The build states it, with confidence {}.", pl.col("confidence").round(2))
    frequency = build["concepts"]["frequency"]
    rarer = pl.min_horizontal(pl.lit(frequency).gather(pl.col(end)) for end in keys[::2])
    rows = _most_in_doubt(stated.with_columns(frequency=rarer, reason=reason), keys)
    names = [concept.name for concept in build.concepts]
    return [(name, names[a], names[b], why) for a, name, b, why in rows]


def _definitions(build: Build) -> list[tuple[str, str, str, str]]:
    found = build["definitions"].filter("best", pl.col("sentence_id").is_not_null())
    reason = pl.format("The build found it, with confidence {}.", pl.col("confidence").round(2))
    found = found.join(build["concepts"].select("concept_id", "frequency"), on="concept_id")
    rows = _most_in_doubt(found.with_columns(reason=reason), ["concept_id", "text"])
    return [("define", build.concepts[number].name, text, why) for number, text, why in rows]


def _most_in_doubt(rows: pl.DataFrame, keys: list[str]) -> list[tuple[Any, ...]]:
    """Order by the harm that an error would do: its chance, times the log of the frequency."""
    harm = (1 - pl.col("confidence")) * pl.col("frequency").log1p()
    return rows.sort(-harm, *keys).head(_DRAWN).select(*keys, "reason").rows()


def is_open(preview: Preview, item: Item) -> bool:
    """Say whether no decision answers a suggestion yet, or makes it moot."""
    if item.concept is None or (ACTIONS[item.kind.yes].value == "concept" and not item.target):
        return False
    names = {side.name for side in (item.concept, item.target) if side}
    if item.target and len(names) == 1:
        return False
    for side in filter(None, (item.concept, item.target)):
        for row, subject, target in preview.decisions_on(side):
            is_subject = subject is not None and subject.name == side.name
            if is_subject and row["action"] in ("reject", "merge"):
                return False
            if item.kind.yes == "accept" and len(affirmed(row)) > (not is_subject):
                return False
            if row["action"] in (item.kind.yes, item.kind.no) and (
                {other.name for other in (subject, target) if other} == names
                if item.target
                else ACTIONS[item.kind.yes].single or row["value"].lower() == item.value.lower()
            ):
                return False
    return True


def evidence(preview: Preview, item: Item) -> list[Quote]:
    """Give the sentences that state a suggested link or, failing those, that hold both ends."""
    if item.concept is None or item.target is None:
        return []
    ends = [preview.current(item.concept), preview.current(item.target)]
    link = {"subject_id": ends[0].id, "object_id": ends[1].id}
    found = preview.build["evidence"].filter(**link, relation=item.kind.yes)
    if found.is_empty() and item.kind.yes == "type_of":
        found = preview["dropped_links"].filter(**link).drop_nulls("sentence_id")
    if found.is_empty():
        one, other = (occurrences(preview, end).filter("outermost") for end in ends)
        found = one.join(other, on="sentence_id", how="semi")
    sentences = preview["sentences"][found["sentence_id"].unique().sort()]
    is_cited = pl.lit(item.reason).str.contains(pl.col("text"), literal=True)
    first = sentences.sort(~is_cited, maintain_order=True)["sentence_id"].head(4)
    return quotes(preview, first.to_list(), ends)


def require_known(preview: Preview, decisions: Sequence[Mapping[str, str]]) -> None:
    """Refuse a decision about a mistyped name, which a build would leave unused."""
    for decision in decisions:
        action = standard_action(decision["action"], "the new decision")
        action = INVERSES.get(action, action)
        names = [decision["subject"]] * (action not in ("create", "rename_category"))
        names += [decision.get("value", "")] * (ACTIONS[action].value == "concept")
        for name in (" ".join(name.split()) for name in names):
            if name and preview.find(name) is None:
                near = ", ".join(hit.concept.label for hit in search(preview, name, 3))
                remedy = f"Did you mean: {near}?" if near else "Search for it, and add it there."
                raise BuildError(f"`{name}` is not a term of this knowledge base. {remedy}")
