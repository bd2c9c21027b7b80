"""One build, held in memory so that it outlasts its files and answers in milliseconds."""

import json
from collections import Counter
from copy import copy
from functools import cached_property
from pathlib import Path
from typing import Literal, NamedTuple, Self

import polars as pl

from kbbuild.api.knowledge_base import KnowledgeBase
from kbbuild.export.settings import ExportSettings
from kbbuild.terms.lookup import TermLookup

State = Literal["built", "new", "candidate", "rejected", "merged"]

UNLISTED = -1  # the id of a candidate that no decision is about
_ORDERS = {"concepts": "concept_id", "sentences": "sentence_id", "terms": "rank"}
_QUOTING = ("sentences", "mentions", "evidence", "frame_evidence", "examples")


class Concept(NamedTuple):
    """A concept, or a candidate that might become one."""

    id: int
    name: str  # what data/curation.csv calls it: its label in the build, or its IRI
    label: str
    kind: str
    frequency: int
    term_id: int | None
    slug: str | None = None
    iri: str | None = None
    state: State = "built"

    @property
    def is_live(self) -> bool:
        return self.state in ("built", "new")


class Build:
    """The tables of `kb.duckdb`, and indexes over them. Nothing here changes."""

    def __init__(self, path: Path) -> None:
        with KnowledgeBase(path) as base:
            self.meta = base.meta
            names = set(base.sql("SHOW TABLES")["name"]) - {"vectors"}
            self.tables = {name: base.table(name).rechunk() for name in names}
        for name, column in _ORDERS.items():
            self.tables[name] = self.tables[name].sort(column)
        # Addresses number a sentence within its document, which other documents cannot change.
        within = pl.int_range(1, pl.len() + 1).over("document_id")
        self.tables["sentences"] = self["sentences"].with_columns(number=within)
        self.language = self.meta["language"]
        self.settings = ExportSettings.model_construct(**json.loads(self.meta["params"])["export"])
        table = self.tables["concepts"]
        shared = {label for label, n in Counter(table["label"].to_list()).items() if n > 1}
        rows = table.select("concept_id", "label", "kind", "frequency", "term_id", "slug", "iri")
        self.concepts = [
            Concept(number, rest[-1] if label in shared else label, label, *rest)
            for number, label, *rest in rows.iter_rows()
        ]
        self.commonest = rows.drop("slug", "iri").sort(-pl.col("frequency"), "label", "concept_id")
        self.by_slug = {concept.slug: concept.id for concept in self.concepts}
        self.by_name = {name: c.id for c in self.concepts for name in (c.iri, c.label)}
        main = table.filter(pl.col("sense").fill_null(0) == 0).drop_nulls("term_id")
        self.by_term: dict[int, int] = dict(main.select("term_id", "concept_id").iter_rows())
        self._found: dict[str, Concept | None] = {}

    def __getitem__(self, name: str) -> pl.DataFrame:
        return self.tables[name]

    def find(self, name: str) -> Concept | None:
        """Find a concept or candidate by its IRI, a label or any form."""
        if (number := self.by_name.get(name, self._by_label.get(name))) is not None:
            return self.concepts[number]
        if (term_id := self._lookup.find(name)) is None:
            number = self._by_label.get(name.lower())
            return None if number is None else self.concepts[number]
        return self.of_term(term_id)

    def find_often(self, name: str) -> Concept | None:
        """Find a name of a decision or suggestion, which will be asked for again."""
        if name not in self._found:
            self._found[name] = self.find(name)
        return self._found[name]

    def of_term(self, term_id: int) -> Concept:
        """Give a term's concept, in its main sense, or else the term as a candidate."""
        if term_id in self.by_term:
            return self.concepts[self.by_term[term_id]]
        row = self._term_rows[term_id]
        label, frequency = self["terms"]["label"][row], self["terms"]["frequency"][row]
        if (number := self._by_label.get(label)) is not None:  # a name's form, or merged
            return self.concepts[number]
        return Concept(UNLISTED, label, label, "term", frequency, term_id, state="candidate")

    @cached_property
    def published(self) -> Self:
        """The build as visitors may see it: without the corpus, if that is not to be quoted."""
        if self.settings.quotes:
            return self
        public = copy(self)
        public.tables = self.tables | {name: self[name].clear() for name in _QUOTING}
        public.tables["definitions"] = self["definitions"].filter(pl.col("sentence_id").is_null())
        return public

    @cached_property
    def lower_case_terms(self) -> pl.DataFrame:
        return self["terms"].select("term_id", "selected", pl.col("label").str.to_lowercase())

    @cached_property
    def _by_label(self) -> dict[str, int]:
        labels = self["labels"].filter(language=self.language).reverse()
        pairs = labels.select("label", "concept_id").rows()
        names = {c.label.lower(): c.id for c in self.concepts if c.kind == "entity"}
        return names | dict(pairs)

    @cached_property
    def _term_rows(self) -> dict[int, int]:
        return {term_id: row for row, term_id in enumerate(self["terms"]["term_id"].to_list())}

    @cached_property
    def _lookup(self) -> TermLookup:
        return TermLookup(self["terms"], self["term_forms"], self.language)
