"""Find and rank defining sentences, and take a broader concept from their genus."""

import numpy as np
import polars as pl

from kbbuild.relations.definition_signs import plausibility
from kbbuild.relations.grammar.parse import Parse
from kbbuild.relations.grammar.tokens import among
from kbbuild.relations.patterns.model import DEFINES
from kbbuild.relations.statements import with_concepts


def score_definitions(parse: Parse, statements: pl.DataFrame) -> pl.DataFrame:
    """Give the matches of defining patterns, each with its concept and a lowered confidence."""
    found = statements.filter(pl.col("name") == DEFINES, ~pl.col("negated"))
    # The first phrase of a list is the genus; the others may be anything.
    found = found.filter(pl.col("y_unit") == pl.col("y_unit").min().over("trigger", "pattern"))
    found = with_concepts(parse, found, "x")
    left = pl.Series(plausibility(parse, found))
    return found.with_columns(confidence=(pl.col("confidence") * left).round(4))


def _wording(parse: Parse, found: pl.DataFrame) -> pl.Series:
    """Give the sentence, less a heading before the term and all but the apposition in one."""
    corpus, units = parse.corpus, parse.units
    x, trigger, sentence = (found[name].to_numpy() for name in ("x_unit", "trigger", "sentence_id"))
    cut = among(units.symbol[x - 1], ";") | among(units.symbol[trigger], ",")
    start = np.where(cut & (x < trigger), units.start[x], corpus.sentence_start[sentence])
    return corpus.text(start, corpus.sentence_start[sentence + 1])


def definition_table(parse: Parse, scored: pl.DataFrame, min_confidence: float) -> pl.DataFrame:
    """Give concept_id, text, sentence_id and confidence, with each concept's best first."""
    kept = scored.filter(pl.col("confidence") >= min_confidence)
    return (
        kept.with_columns(concept_id="x_concept", text=_wording(parse, kept))
        .select("concept_id", "text", "sentence_id", "confidence", "pattern")
        .sort("concept_id", -pl.col("confidence"), "sentence_id", "pattern", "text")
        .unique(["concept_id", "sentence_id"], keep="first", maintain_order=True)
    )


def genus_evidence(parse: Parse, scored: pl.DataFrame) -> pl.DataFrame:
    """Give type_of from each defined concept to its genus, as `typed_evidence` does."""
    found = with_concepts(parse, scored.filter("x_whole"), "y")
    relational = parse.words["@no_genus"][parse.corpus.form[found["y_head"].to_numpy()]]
    # In "bleaching occurs when corals expel algae", the corals are no genus.
    relational |= among(parse.units.symbol[found["y_unit"].to_numpy() - 1], "c")
    return found.filter(~relational, ~pl.col("y_is_name")).select(
        subject_id="x_concept",
        relation=pl.lit("type_of"),
        object_id="y_concept",
        sentence_id="sentence_id",
        confidence="confidence",
        source=pl.lit("definition"),
        pattern="pattern",
    )
