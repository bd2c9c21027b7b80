"""Bring seeds, discovered groups and the curator's decisions together."""

from dataclasses import dataclass, replace

import polars as pl

from kbbuild.categories.category import category_tables
from kbbuild.categories.naming import discovered_categories
from kbbuild.categories.seeded import Namesake, seeded_categories
from kbbuild.categories.seeds import OTHER, folded, report_unusable, tidy_seeds
from kbbuild.categories.settings import CategorySettings
from kbbuild.categories.statements import (
    STATEMENTS,
    concept_finder,
    membership_decisions,
    renamed,
)
from kbbuild.categories.subjects import Subjects, gather_subjects
from kbbuild.categories.synonyms import likely_synonyms
from kbbuild.categories.views import Encode
from kbbuild.corpus.columns import Corpus
from kbbuild.spaces.settings import SpaceSettings
from kbbuild.terms.lookup import TermLookup


@dataclass(frozen=True)
class Concepts:
    """The tables of `space`, `identify` and `links`, and the means to find a term by any form."""

    concepts: pl.DataFrame
    labels: pl.DataFrame
    mentions: pl.DataFrame
    decisions: pl.DataFrame
    relations: pl.DataFrame
    head_links: pl.DataFrame
    neighbours: pl.DataFrame
    known: pl.Series  # the ids of the terms that the user listed
    general: pl.Series  # the ids of the hierarchy's general classes
    lookup: TermLookup


@dataclass(frozen=True)
class Outcome:
    categories: pl.DataFrame
    members: pl.DataFrame
    notes: list[str]
    review: list[pl.DataFrame]


def categorise(
    corpus: Corpus,
    given: Concepts,
    seeds: pl.DataFrame,
    settings: CategorySettings,
    space_settings: SpaceSettings,
    encode: Encode | None = None,
) -> Outcome:
    """Find the seeded and the discovered categories. `seeds` has term, category and place."""
    seeds = tidy_seeds(seeds)
    decided = given.decisions.filter(pl.col("action") == "category")["value"]
    names = sorted({*seeds["category"], *decided} - {OTHER})
    texts = [*seeds["term"], *map(folded, names)]
    subjects, concept_of, row_of = _locate(corpus, given, texts, encode)
    seeds = seeds.with_columns(
        row=pl.Series([row_of.get(term) for term in seeds["term"]], dtype=pl.Int64),
        concept_id=pl.Series([concept_of[term] for term in seeds["term"]], dtype=pl.UInt32),
        member=pl.lit(True),
    )
    notes = report_unusable(seeds, given.lookup.near)
    seeds = seeds.drop_nulls("row").select(STATEMENTS.names())

    subjects.views.prepare("head_vectors", "contexts", *(["topics"] if names else []))
    taken = {folded(name) for name in [*seeds["category"], OTHER]}
    discovered = discovered_categories(subjects, settings.max_discovered, taken)
    found = [category.name for category in discovered]
    curated = membership_decisions(given.decisions, [*seeds["category"], *found], subjects.row_of)
    # The curator has the last word, over a seed too.
    statements = pl.concat([seeds, curated]).unique(
        ["row", "concept_id", "category"], keep="last", maintain_order=True
    )
    namesakes = {
        name: Namesake(row_of.get(folded(name)), concept_of[folded(name)]) for name in names
    }
    seeded, review = seeded_categories(
        subjects,
        statements.filter(~pl.col("category").is_in(found)),
        namesakes,
        settings,
        space_settings,
    )
    final, missed = renamed([*seeded, *discovered], given.decisions)
    categories, members = category_tables(
        [replace(category, name=final[category.name]) for category in [*seeded, *discovered]],
        statements.filter(pl.col("category").is_in(list(final))).with_columns(
            pl.col("category").replace(final)
        ),
    )
    synonyms = likely_synonyms(subjects, given.concepts, given.neighbours, given.decisions)
    return Outcome(categories, members, notes + missed, [*review, synonyms])


def _locate(
    corpus: Corpus, given: Concepts, texts: list[str], encode: Encode | None
) -> tuple[Subjects, dict[str, int | None], dict[str, int]]:
    """Gather the subjects, and give each text's concept and, if the corpus has it, its row."""
    concept_of: dict[str, int | None] = {}
    if texts:
        find = concept_finder(given.concepts, given.labels, given.lookup)
        concept_of = {text: find(text) for text in texts}
    # A concept without mentions, such as a general class, is looked for like any other phrase.
    terms = set(given.concepts.filter(pl.col("frequency") > 0, kind="term")["concept_id"])
    phrases = sorted(text for text, concept in concept_of.items() if concept not in terms)
    subjects = gather_subjects(
        corpus,
        concepts=given.concepts,
        mentions=given.mentions,
        relations=given.relations,
        head_links=given.head_links,
        known=given.known,
        general=given.general,
        phrases=phrases,
        encode=encode,
    )
    frequency = subjects.profiles.frequency
    row_of = {
        text: row for row, text in enumerate(phrases, start=subjects.n_concepts) if frequency[row]
    }
    for text, concept in concept_of.items():
        if concept in subjects.row_of:
            row_of[text] = subjects.row_of[concept]
    return subjects, concept_of, row_of
