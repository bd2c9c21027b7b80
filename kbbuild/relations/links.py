"""Everything that knowledge patterns find in a corpus, as tables."""

import numpy as np
import polars as pl

from kbbuild.corpus.columns import Corpus
from kbbuild.relations.causal import learned_causes
from kbbuild.relations.definitions import definition_table, genus_evidence, score_definitions
from kbbuild.relations.examples import choose_examples
from kbbuild.relations.grammar.parse import Mentions, parse_corpus
from kbbuild.relations.patterns.model import PatternSet
from kbbuild.relations.roles import event_roles
from kbbuild.relations.settings import LinkSettings
from kbbuild.relations.statements import find_statements
from kbbuild.relations.typed import doubtful, pool, typed_evidence


def mention_columns(
    mentions: pl.DataFrame, concepts: pl.DataFrame, terms: pl.DataFrame
) -> Mentions:
    """Give identify/mentions as arrays, marking those of known terms and of names."""
    concept = mentions["concept_id"].to_numpy()
    listed = terms.filter("known")["term_id"].implode()
    kinds = concepts.sort("concept_id").select(
        known=pl.col("term_id").is_in(listed).fill_null(False),
        name=(pl.col("kind") == "entity") | pl.col("is_name"),
    )
    return Mentions(
        concept=concept,
        start=mentions["start"].to_numpy().astype(np.int64),
        end=mentions["end"].to_numpy().astype(np.int64),
        known=kinds["known"].to_numpy()[concept],
        name=kinds["name"].to_numpy()[concept],
    )


def find_links(
    *,
    corpus: Corpus,
    concepts: pl.DataFrame,
    mentions: pl.DataFrame,
    terms: pl.DataFrame,
    patterns: PatternSet,
    settings: LinkSettings,
) -> dict[str, pl.DataFrame]:
    """Give relations, evidence, doubtful, definitions, examples and event_roles."""
    parse = parse_corpus(corpus, mention_columns(mentions, concepts, terms), patterns)
    statements = find_statements(parse, patterns.patterns)
    statements = pl.concat([statements, learned_causes(parse, statements)])
    scored = score_definitions(parse, statements)
    definitions = definition_table(parse, scored, settings.min_definition_confidence)
    stated = pl.concat([typed_evidence(parse, statements), genus_evidence(parse, scored)])
    relations, evidence = pool(stated, pl.Series(corpus.sentence_document), settings.min_confidence)
    outermost = mentions["outermost"].to_numpy()
    return {
        "relations": relations,
        "evidence": evidence,
        "doubtful": doubtful(stated, relations),
        "definitions": definitions,
        "examples": choose_examples(parse, outermost, definitions, settings.examples),
        "event_roles": event_roles(parse, statements, settings.min_confidence),
    }
