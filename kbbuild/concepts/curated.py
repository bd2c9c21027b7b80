"""Apply the curator's decisions about which concepts there are."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import Any

import polars as pl

from kbbuild.concepts.drafts import Draft
from kbbuild.curation.actions import REMOVE
from kbbuild.curation.conflicts import Row, affirmed, concepts_named
from kbbuild.curation.subjects import Find, slug_of, unqualified
from kbbuild.relations.inventory import RELATIONS
from kbbuild.store.identity import absent_key, new_slug


class DraftIndex:
    """The drafts, found by any name that a curator might use."""

    def __init__(self, drafts: list[Draft], find_term: Find, entity_of: dict[int, int]) -> None:
        self.drafts = drafts
        self.find_term = find_term
        self._exact: dict[str, Draft] = {}
        self._folded: dict[str, Draft] = {}
        self._added: dict[str | None, Draft] = {}  # by the slug that each has before a release
        self._senses: dict[int | None, list[Draft]] = {}
        entities = {draft.entity_id: draft for draft in drafts if draft.kind == "entity"}
        self._of_term = {term: entities[entity] for term, entity in entity_of.items()}
        for draft in drafts:
            self._index(draft)

    def add(self, draft: Draft) -> Draft:
        self.drafts.append(draft)
        self._index(draft)
        self._added[new_slug(draft.kind, draft.keys[0])] = draft
        return draft

    def also_call(self, draft: Draft, *names: str) -> None:
        """Let more names find a draft, where they find no other."""
        for name in names:
            self._exact.setdefault(name, draft)

    def find_senses(self, name: str) -> list[Draft]:
        """Find a concept and, if it is a sense, the term's other senses."""
        draft = self.find(name)
        return [] if draft is None else self._senses.get(draft.term_id, [draft])

    def find(self, name: str) -> Draft | None:
        """Find a concept as it stands after merges. A bare term means its dominant sense."""
        draft = self._exact.get(name) or self._added.get(slug_of(name))
        if draft is None and (term := self.find_term(name)) is not None:
            draft = self._of_term.get(term)
            if draft and draft.kind == "entity":  # merged names are one term already
                draft = self._folded.get(name.lower(), draft)
        draft = draft or self._folded.get(name.lower())
        if draft is None and (bare := unqualified(name)) != name and (whole := self.find(bare)):
            draft = self._folded.get((unqualified(whole.label) + name[len(bare) :]).lower())
        return draft.final() if draft else None

    def _index(self, draft: Draft) -> None:
        self._exact.setdefault(draft.own_name, draft)
        if draft.kind == "entity":
            self._exact[draft.label] = draft
            self._folded |= dict.fromkeys((form.lower() for form in draft.forms), draft)
        elif draft.term_id is not None and not draft.sense:
            self._of_term[draft.term_id] = draft
        if draft.qualifier:
            self._senses.setdefault(draft.term_id, []).append(draft)
        if draft.qualifier or draft.term_id is None:
            self._folded.setdefault(draft.label.lower(), draft)


@dataclass
class Outcome:
    applied: list[tuple[Row, Draft | None, Draft | None]] = field(default_factory=list)
    unused: list[tuple[Row, str]] = field(default_factory=list)  # with the reason


def apply_decisions(index: DraftIndex, rows: Sequence[Row]) -> Outcome:
    """Create, merge and reject drafts, then tie every decision to the drafts that it names."""
    for row in rows:
        if row["action"] == "create" and index.find(name := row["subject"]) is None:
            index.add(Draft("term", [f"created:{name.lower()}"], name))
    for row in rows:
        subject = index.find(row["subject"])
        if subject and row["action"] == "reject":
            subject.rejected |= not _spared(subject, row)
        elif row["action"] == "merge" and (target := index.find(row["value"])):
            if subject is None:
                # It has left the corpus, but a released IRI may still need its replacement.
                target.forms = [*target.forms, *_as_label(row["subject"])]
                target.keys = [*target.keys, absent_key(row["subject"])]
            elif target is not subject:
                target.absorb(subject)
    outcome = Outcome()
    for row in rows:
        action = row["action"]
        names = concepts_named(row)
        found = [index.find(name) for name in names]
        for name in affirmed(row):
            if draft := index.find(name):
                draft.curated = True
            if action in ("accept", "split") and unqualified(name) == name:
                for sense in index.find_senses(name):
                    sense.curated = True
        missing = [name for name, draft in zip(names, found, strict=True) if draft is None]
        absent = [name for name in missing if index.find_term(name) is None]
        if absent:
            outcome.unused.append((row, f"`{absent[0]}` is not in the corpus"))
        elif action == "reject" and found[0] and _spared(found[0], row):
            if index.find_term(row["subject"]) is None:
                reason = f"the base vocabulary has it; to leave it out, reject {found[0].own_iri}"
                outcome.unused.append((row, reason))
        elif action == "place" and found[0] and found[0].entity_id is None:
            outcome.unused.append((row, f"`{row['subject']}` is not a named entity"))
        elif not missing:
            subject, target = [*found, None, None][:2]
            outcome.applied.append((row, subject, target))
    return outcome


def _spared(draft: Draft, rejection: Row) -> bool:
    """Rejecting a word of the corpus does not take its namesake out of the base vocabulary."""
    return draft.own_iri not in (None, rejection["subject"])


def _as_label(name: str) -> list[str]:
    return [] if "://" in name or slug_of(name) else [name]


def decision_table(outcome: Outcome, ids: dict[Draft, int]) -> pl.DataFrame:
    """Give the decisions in force for later stages, by concept.

    `remove_causes` becomes the action `remove` with the value `causes`, and `remove_category`
    becomes `not_category`.
    """
    rows: list[dict[str, Any]] = []
    for row, subject, target in outcome.applied:
        if any(draft is not None and draft not in ids for draft in (subject, target)):
            continue
        action, value = row["action"], row["value"]
        if action == "remove_category":
            action = "not_category"
        elif action.startswith(REMOVE) and action.removeprefix(REMOVE) in RELATIONS:
            action, value = "remove", action.removeprefix(REMOVE)
        subject_id, object_id = (ids[draft] if draft else None for draft in (subject, target))
        rows.append(
            dict(row, action=action, value=value, subject_id=subject_id, object_id=object_id)
        )
    numbers = dict.fromkeys(["line", "subject_id", "object_id"], pl.UInt32)
    texts = dict.fromkeys(["place", "subject", "action", "value", "language"], pl.String)
    return pl.DataFrame(rows, numbers | texts)
