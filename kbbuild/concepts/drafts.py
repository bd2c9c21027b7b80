"""Draft one concept for each selected term, sense and named entity."""

from collections import defaultdict
from dataclasses import dataclass, field, replace

import polars as pl

from kbbuild.corpus.columns import Tag
from kbbuild.inputs.ledger import Entry, Kind


@dataclass(eq=False)
class Draft:
    """A concept before the curator's last word, and before it has a number."""

    kind: Kind
    keys: list[str]
    label: str
    frequency: int = 0
    forms: list[str] = field(default_factory=list)  # most frequent first
    acronyms: list[str] = field(default_factory=list)
    term_id: int | None = None
    entity_id: int | None = None
    entity_type: str | None = None
    sense: int | None = None
    qualifier: str | None = None
    context_words: list[str] = field(default_factory=list)
    part_of_speech: str = Tag.NOUN.name
    own_iri: str | None = None  # of a concept of the base vocabulary
    given_labels: list[tuple[str, str, str]] = field(default_factory=list)  # label, role, language
    is_name: bool = False
    known: bool = False
    curated: bool = False
    rejected: bool = False
    merged_into: "Draft | None" = None

    @property
    def own_name(self) -> str:
        """The label or, where the curator gave one that the corpus may use otherwise, a form."""
        given = self.forms and not self.qualifier and self.label not in self.forms + self.acronyms
        return self.forms[0] if given else self.label

    def is_written(self, acronym: str) -> bool:
        """Say whether a form has these very letters and capitals, in either number."""
        forms = (self.label, *self.forms, *self.acronyms)
        return acronym.removesuffix("s") in (f.replace(".", "").removesuffix("s") for f in forms)

    def final(self) -> "Draft":
        """Give the concept that this one is part of, after merges."""
        return self.merged_into.final() if self.merged_into else self

    def absorb(self, other: "Draft") -> None:
        """Take over another concept's keys, forms and occurrences."""
        other.merged_into = self
        self.keys = list(dict.fromkeys(self.keys + other.keys))
        self.forms = list(dict.fromkeys([*self.forms, *(other.forms or [other.label])]))
        self.acronyms = list(dict.fromkeys(self.acronyms + other.acronyms))
        self.frequency += other.frequency

    def entry(self) -> Entry:
        """Describe the concept as the ledger does, for matching with released ones."""
        return Entry.model_construct(
            slug="",
            kind=self.kind,
            label=self.label,
            keys=self.keys,
            iri=self.own_iri,
            labels=self.forms,
            sense=self.sense,
            qualifier=self.qualifier,
            traits=self.context_words,
        )


def term_drafts(terms: pl.DataFrame, forms: pl.DataFrame, senses: pl.DataFrame) -> list[Draft]:
    """Draft the selected terms that are not an entity's name, a concept for each sense."""
    terms = terms.filter(pl.col("selected") & pl.col("entity_id").is_null())
    forms = forms.join(terms, on="term_id", how="semi")
    spelt_out = _forms_by(forms.filter(~pl.col("is_acronym")), "term_id")
    acronyms = _forms_by(forms.filter("is_acronym"), "term_id")
    split = defaultdict(list)
    for sense in senses.sort("term_id", "sense").iter_rows(named=True):
        split[sense["term_id"]].append(sense)
    columns = "term_id key merged_keys label frequency head_tag is_name known".split()
    drafts = []
    for term_id, key, merged, label, frequency, tag, is_name, known in terms.select(columns).rows():
        whole = Draft(
            "term",
            [key, *(merged or ())],
            label,
            frequency,
            spelt_out[term_id],
            acronyms[term_id],
            term_id,
            part_of_speech=Tag(tag).name,
            is_name=is_name,
            known=known,
        )
        drafts += [
            replace(
                whole,
                label=f"{label} ({sense['qualifier']})",
                frequency=sense["frequency"],
                sense=sense["sense"],
                qualifier=sense["qualifier"],
                context_words=sense["context_words"],
            )
            for sense in split.get(term_id, ())
        ] or [whole]
    return drafts


def entity_drafts(entities: pl.DataFrame, forms: pl.DataFrame, terms: pl.DataFrame) -> list[Draft]:
    """Draft the named entities, each with the commonest term that is its name."""
    names = terms.filter(pl.col("entity_id").is_not_null()).sort("selected", "frequency", "key")
    term_of = dict(names.select("entity_id", "term_id").iter_rows())
    known = set(names.filter("known")["entity_id"])
    forms_of = _forms_by(forms, "entity_id")
    rows = entities.select("entity_id", "key", "label", "frequency", "type").iter_rows()
    return [
        Draft(
            "entity",
            [key],
            label,
            frequency,
            forms_of[entity_id],
            term_id=term_of.get(entity_id),
            entity_id=entity_id,
            entity_type=entity_type,
            is_name=True,
            known=entity_id in known,
        )
        for entity_id, key, label, frequency, entity_type in rows
    ]


def _forms_by(forms: pl.DataFrame, owner: str) -> dict[int, list[str]]:
    found = defaultdict(list)
    ordered = forms.sort("frequency", "form", descending=[True, False])
    for owner_id, form in ordered.select(owner, "form").iter_rows():
        found[owner_id].append(form)
    return found
