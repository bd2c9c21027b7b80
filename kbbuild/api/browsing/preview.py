"""A build as the decisions made since will change it.

Only what a decision says is applied. What follows from it, such as a new ranking, needs a build.
"""

from collections import defaultdict
from collections.abc import Callable, Hashable
from typing import Any, NamedTuple, TypeVar

import polars as pl

from kbbuild.api.browsing.amendments import AMENDMENTS, Amendment
from kbbuild.api.browsing.build import UNLISTED, Build, Concept
from kbbuild.curation.actions import ACTIONS
from kbbuild.curation.conflicts import affirmed

T = TypeVar("T")

SAME = ["subject", "action", "value", "language"]


class Decision(NamedTuple):
    row: dict[str, Any]  # the columns of the curation file, `pending`, and `reason` if unused
    subject: Concept | None
    target: Concept | None  # the value, where that is a concept


class Preview:
    """The concepts and tables of a build, amended. Each table is amended when first read."""

    def __init__(self, build: Build, curation: pl.DataFrame) -> None:
        self.build, self.language = build, build.language
        self.concepts = list(build.concepts)
        self.merged: dict[int, int] = {}
        self.rejected: set[int] = set()
        self._added: dict[str, int] = {}  # the ids given to candidates, by name
        self._coined: dict[str, int] = {}  # names that only decisions use, in lower case
        self._changed: set[int] = set()
        self._cache: dict[Hashable, Any] = {}
        built = build["decisions"].unique(SAME, keep="first", maintain_order=True)
        self.withdrawn = built.join(curation, on=SAME, how="anti", maintain_order="left").to_dicts()
        rows = curation.join(
            built.select(*SAME, "reason", pending=False), on=SAME, how="left", maintain_order="left"
        ).with_columns(pl.col("pending").fill_null(True))
        self.decisions = [self._resolve(row) for row in rows.to_dicts()]
        self.pending = [decision for decision in self.decisions if decision.row["pending"]]
        for decision in self.pending:
            self._apply(decision)

    def __getitem__(self, name: str) -> pl.DataFrame:
        if name not in AMENDMENTS:
            return self.build[name]
        return self.cached(name, lambda: AMENDMENTS[name](self.build[name], self._amendment()))

    def cached(self, key: Hashable, compute: Callable[[], T]) -> T:
        """Compute something once for this state of the build and the decisions."""
        if key not in self._cache:
            self._cache[key] = compute()
        return self._cache[key]

    @property
    def live(self) -> pl.DataFrame:
        """The concept_id, label, kind, frequency and term_id of each concept, commonest first."""

        def make() -> pl.DataFrame:
            built = self.build.commonest
            changed = [self.concepts[number] for number in sorted(self._changed)]
            rows = [(c.id, c.label, c.kind, c.frequency, c.term_id) for c in changed if c.is_live]
            kept = built.filter(~pl.col("concept_id").is_in(list(self._changed)))
            table = pl.concat([kept, pl.DataFrame(rows, built.schema, orient="row")])
            return table.sort(-pl.col("frequency"), maintain_order=True)

        return self.cached("live", make)

    def find(self, name: str) -> Concept | None:
        """Find a concept or candidate by any name, one that a pending decision gave included."""
        found = self.build.find(name)
        number = self._coined.get(name.lower()) if found is None else None
        return self.concepts[number] if number is not None else found and self.current(found)

    def current(self, concept: Concept) -> Concept:
        """Give a concept of the build as it stands now."""
        number = concept.id if concept.id != UNLISTED else self._added.get(concept.name)
        return concept if number is None else self.concepts[number]

    def final(self, number: int) -> int:
        """Follow merges to the concept that remains."""
        while number in self.merged:
            number = self.merged[number]
        return number

    def parts(self, concept: Concept) -> list[Concept]:
        """Give a concept and those that are being merged into it."""
        return [concept, *(self.concepts[n] for n in self.merged if self.final(n) == concept.id)]

    def decisions_on(self, concept: Concept) -> list[Decision]:
        """Give the decisions that name a concept, on either side."""

        def index() -> dict[str, list[Decision]]:
            about = defaultdict(list)
            for decision in self.decisions:
                for name in {side.name for side in decision[1:] if side}:
                    about[name].append(decision)
            return about

        return self.cached("decisions_on", index).get(concept.name, [])

    def _resolve(self, row: dict[str, Any]) -> Decision:
        if row["action"] == "rename_category":
            return Decision(row, None, None)
        takes = ACTIONS[row["action"]].value
        subject = self._listed(row["subject"], create=row["action"] == "create" and row["pending"])
        if subject and takes == "label" and affirmed(row):
            self._coined.setdefault(row["value"].lower(), subject.id)
        return Decision(row, subject, self._listed(row["value"]) if takes == "concept" else None)

    def _listed(self, name: str, *, create: bool = False) -> Concept | None:
        """Find what a decision names, and give it an id if it has none."""
        found = self.build.find_often(name)
        if found is None and name.lower() in self._coined:
            return self.concepts[self._coined[name.lower()]]
        if found is None and create:
            found = Concept(UNLISTED, name, name, "term", 0, None, state="candidate")
            self._coined[name.lower()] = len(self.concepts)
        if found and (found := self.current(found)).id == UNLISTED:
            self._added[found.name] = len(self.concepts)
            self.concepts.append(found := found._replace(id=len(self.concepts)))
        return found

    def _apply(self, decision: Decision) -> None:
        row, subject, target = decision
        if subject is None:
            return
        for side in (subject, target)[: len(affirmed(row))]:
            if side and self.concepts[side.id].state == "candidate":
                self._change(side.id, state="new")
        if row["action"] == "reject":
            self.rejected.add(subject.id)
            self._change(subject.id, state="rejected")
        elif row["action"] == "merge" and target and self.final(target.id) != subject.id:
            self.merged[subject.id] = target.id
            self._change(subject.id, state="merged")
        elif row["action"] == "prefer" and row["language"] in ("", self.language):
            self._change(self.final(subject.id), label=row["value"])

    def _change(self, number: int, **fields: Any) -> None:
        self.concepts[number] = self.concepts[number]._replace(**fields)
        self._changed.add(number)

    def _amendment(self) -> Amendment:
        def make() -> Amendment:
            rows = [
                (
                    row["action"],
                    row["subject"],
                    row["value"],
                    row["language"] or self.language,
                    *(side and self.final(side.id) for side in sides),
                )
                for row, *sides in self.pending
            ]
            added = self.concepts[len(self.build.concepts) :]
            return Amendment.of(
                rows,
                merged={number: self.final(number) for number in self.merged},
                rejected=self.rejected,
                new={c.id: c.name for c in added if c.state in ("new", "merged")},
                language=self.language,
            )

        return self.cached("amendment", make)
