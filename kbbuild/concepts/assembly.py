"""Make the concepts of a build."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property

import polars as pl

from kbbuild.concepts.curated import DraftIndex, apply_decisions, decision_table
from kbbuild.concepts.drafts import Draft, entity_drafts, term_drafts
from kbbuild.concepts.general import general_drafts, upper_labels
from kbbuild.concepts.labels import concept_labels
from kbbuild.concepts.mentions import concept_mentions
from kbbuild.concepts.named import Names, entity_table, kept_apart
from kbbuild.corpus.columns import Corpus
from kbbuild.curation.subjects import TermFinder, settled
from kbbuild.inputs.ledger import Entry
from kbbuild.store.identity import assign_slugs

_COLUMNS = pl.Schema(
    {
        "slug": pl.String,
        "kind": pl.String,
        "keys": pl.List(pl.String),
        "term_id": pl.UInt32,
        "entity_id": pl.UInt32,
        "sense": pl.UInt32,
        "qualifier": pl.String,
        "context_words": pl.List(pl.String),
        "frequency": pl.UInt32,
        "is_name": pl.Boolean,
        "curated": pl.Boolean,
        "type_id": pl.UInt32,
    }
)


@dataclass(frozen=True)
class Selection:
    """The tables of the `select` and `senses` stages."""

    terms: pl.DataFrame
    forms: pl.DataFrame
    mentions: pl.DataFrame
    senses: pl.DataFrame
    mention_senses: pl.DataFrame

    @cached_property
    def drafts(self) -> list[Draft]:
        return term_drafts(self.terms, self.forms, self.senses)


def make_concepts(
    selection: Selection,
    names: Names,
    corpus: Corpus,
    *,
    decisions: pl.DataFrame,
    released: Sequence[Entry],
    only_approved: bool,
) -> dict[str, pl.DataFrame]:
    """Give the concepts with their labels and mentions, and what became of each decision."""
    terms = selection.terms
    released = [entry for entry in released if entry.kind in ("term", "entity")]
    finder = TermFinder(terms, selection.forms, released, corpus.language)
    rows = []
    if len(decisions):
        first = selection.drafts + entity_drafts(names.entities, names.forms, terms)
        labels = dict(zip(_slugs(first, released), (d.label for d in first), strict=True))
        rows = settled(decisions, finder, labels).to_dicts()
    names = kept_apart(names, rows, corpus)
    named = terms.filter(pl.col("entity_id").is_not_null()).select("term_id", "entity_id")
    drafts = selection.drafts + entity_drafts(names.entities, names.forms, terms)
    index = DraftIndex(drafts, finder.find if rows else finder.by_label, dict(named.iter_rows()))
    type_names = names.entities["type"].unique().sort()
    types = general_drafts(index, {name: name for name in type_names}, terms)
    classes = {} if only_approved else upper_labels(drafts, corpus.language)
    upper = general_drafts(index, classes, terms)
    outcome = apply_decisions(index, rows)
    kept = _kept(drafts, types, upper, only_approved=only_approved)
    ids = {draft: at for at, draft in enumerate(kept)}

    in_force = decision_table(outcome, ids)
    labels_table = concept_labels(kept, in_force, corpus)
    preferred = labels_table.filter(role="pref", language=corpus.language)["label"]
    identities = assign_slugs([draft.entry() for draft in kept], released)
    type_ids = {name: ids.get(draft.final()) for name, draft in types.items()}
    columns = {name: [getattr(d, name) for d in kept] for name in _COLUMNS.names()[1:-1]}
    columns |= {
        "slug": identities.slugs,
        "type_id": [type_ids.get(draft.entity_type or "") for draft in kept],
    }
    concepts = pl.DataFrame(columns, _COLUMNS).with_columns(preferred).with_row_index("concept_id")
    return {
        "concepts": concepts,
        "labels": labels_table,
        "mentions": concept_mentions(
            drafts,
            ids,
            term_mentions=selection.mentions,
            mention_senses=selection.mention_senses,
            entity_mentions=names.mentions,
            corpus=corpus,
        ),
        "entities": entity_table(names.entities, concepts, in_force),
        "upper_classes": pl.DataFrame(
            [(name, ids[draft.final()]) for name, draft in upper.items() if draft.final() in ids],
            {"name": pl.String, "concept_id": pl.UInt32},
            orient="row",
        ),
        "decisions": in_force,
        "unused_decisions": pl.DataFrame(
            [(row["line"], reason) for row, reason in outcome.unused],
            {"line": pl.UInt32, "reason": pl.String},
            orient="row",
        ),
        "retired": pl.DataFrame(
            {"entry": [entry.model_dump_json() for entry in identities.retired]},
            {"entry": pl.String},
        ),
    }


def _kept(
    drafts: list[Draft], types: dict[str, Draft], upper: dict[str, Draft], *, only_approved: bool
) -> list[Draft]:
    """Give the drafts that become concepts, in order of key."""
    standing = [draft for draft in drafts if not (draft.merged_into or draft.rejected)]
    chosen = {d for d in standing if d.curated or d.known or (d.frequency and not only_approved)}
    general = [types[d.entity_type] for d in chosen if d.entity_type in types] + [*upper.values()]
    chosen.update(draft.final() for draft in general)
    kept = [draft for draft in standing if draft in chosen]
    return sorted(kept, key=lambda draft: (draft.keys[0], draft.kind, draft.sense or 0))


def _slugs(drafts: list[Draft], released: Sequence[Entry]) -> list[str]:
    return assign_slugs([draft.entry() for draft in drafts], released).slugs
