"""Make the concepts of a build."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass

import polars as pl

from kbbuild.concepts.aligned import Alignment
from kbbuild.concepts.curated import DraftIndex, apply_decisions, decision_table
from kbbuild.concepts.drafts import Draft, entity_drafts, term_drafts
from kbbuild.concepts.general import general_drafts, upper_labels
from kbbuild.concepts.labels import concept_labels
from kbbuild.concepts.mentions import Occurrences, concept_mentions
from kbbuild.concepts.named import Names, entity_table, kept_apart
from kbbuild.corpus.columns import Corpus
from kbbuild.curation.subjects import TermFinder, settled
from kbbuild.inputs.ledger import Entry
from kbbuild.relations.hierarchy.families import shared_heads
from kbbuild.store.identity import Identities, assign_slugs

_OF_DRAFTS: dict[str, type[pl.DataType] | pl.DataType] = {
    "kind": pl.String,
    "keys": pl.List(pl.String),
    "own_iri": pl.String,
    "term_id": pl.UInt32,
    "entity_id": pl.UInt32,
    "sense": pl.UInt32,
    "qualifier": pl.String,
    "context_words": pl.List(pl.String),
    "part_of_speech": pl.String,
    "frequency": pl.UInt32,
    "is_name": pl.Boolean,
    "curated": pl.Boolean,
}


@dataclass(frozen=True)
class Selection:
    """The tables of the `select` and `senses` stages."""

    terms: pl.DataFrame
    forms: pl.DataFrame
    mentions: pl.DataFrame
    senses: pl.DataFrame
    mention_senses: pl.DataFrame


def make_concepts(
    selection: Selection,
    names: Names,
    corpus: Corpus,
    *,
    decisions: pl.DataFrame,
    released: Sequence[Entry],
    alignment: Alignment,
    only_approved: bool,
) -> dict[str, pl.DataFrame]:
    """Give the concepts with their labels and mentions, and what became of each decision."""
    terms = selection.terms
    finder = TermFinder(terms, selection.forms, released, corpus.language)
    released = [entry for entry in released if entry.kind in ("term", "entity")]
    drafts = term_drafts(terms, selection.forms, selection.senses)
    rows = []
    if len(decisions):
        first = drafts + entity_drafts(names.entities, names.forms, terms)
        slugs = _identities(first, released).slugs
        labels = {slug: draft.own_name for slug, draft in zip(slugs, first, strict=True)}
        rows = settled(decisions, finder, labels).to_dicts()
    names = kept_apart(names, rows, corpus)
    drafts += entity_drafts(names.entities, names.forms, terms)
    occurrences = Occurrences(selection.mentions, selection.mention_senses, names.mentions, corpus)

    entity_of = dict(terms.select("term_id", "entity_id").drop_nulls().iter_rows())
    index = DraftIndex(drafts, finder.find, entity_of)
    type_labels = {name: name for name in names.entities["type"].sort()}
    classes = {} if only_approved or alignment.base else upper_labels(drafts, corpus.language)
    finder.prepare([*type_labels, *classes.values()])
    types = general_drafts(index, type_labels, terms)
    alignment.align(index, finder, occurrences, rows)
    upper = general_drafts(index, classes, terms)
    heads = [
        head for head in shared_heads(terms, corpus.language) if classes and not index.find(head)
    ]
    above = general_drafts(index, {head: head for head in heads}, terms)
    outcome = apply_decisions(index, rows)

    kept = _kept(drafts, types, above | upper, only_approved=only_approved)
    ids = {draft: at for at, draft in enumerate(kept)}
    in_force = decision_table(outcome, ids)
    label_table = concept_labels(kept, in_force, corpus)
    identities = _identities(kept, released)
    type_ids = {name: ids.get(draft.final()) for name, draft in types.items()}
    concepts = (
        pl.DataFrame(
            [pl.Series(name, [getattr(d, name) for d in kept], t) for name, t in _OF_DRAFTS.items()]
        )
        .with_columns(
            slug=pl.Series(identities.slugs, dtype=pl.String),
            label=_main_labels(label_table, corpus.language),
            type_id=pl.Series([type_ids.get(d.entity_type or "") for d in kept], dtype=pl.UInt32),
        )
        .with_row_index("concept_id")
    )
    return alignment.tables(ids) | {
        "concepts": concepts,
        "labels": label_table,
        "mentions": concept_mentions(drafts, ids, occurrences),
        "entities": entity_table(names.entities, drafts, concepts, in_force),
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


def _identities(drafts: list[Draft], released: Sequence[Entry]) -> Identities:
    entries = [draft.entry() for draft in drafts]
    # A released bare acronym lives on in its expansion, if it has only one.
    n_expansions = Counter(a for draft in drafts if not draft.sense for a in draft.acronyms)
    for entry, draft in zip(entries, drafts, strict=True):
        entry.labels = [*entry.labels, *(a for a in draft.acronyms if n_expansions[a] == 1)]
    return assign_slugs(entries, released)


def _main_labels(labels: pl.DataFrame, language: str) -> pl.Series:
    """Give each concept its preferred label, in another language if it has none in the corpus's."""
    order = (pl.col("role") != "pref", pl.col("language") != language, "language", "label")
    return labels.sort("concept_id", *order).filter(pl.col("concept_id").is_first_distinct())[
        "label"
    ]
