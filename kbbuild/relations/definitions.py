"""Find and rank defining sentences, and take a broader concept from their genus."""

import numpy as np
import polars as pl

from kbbuild.relations.grammar.parse import Parse
from kbbuild.relations.grammar.tokens import among
from kbbuild.relations.patterns.model import DEFINES
from kbbuild.relations.statements import with_concepts

# What each sign of a non-definition leaves of a pattern's confidence.
_PENALTIES = {
    "particular": 0.3,  # "this method is", "our goal is"
    "topic_word": 0.3,  # "the result is"
    "definite": 0.6,  # "the bay is": some one bay, unless the term is a name or listed
    "partial": 0.3,  # "fine sand is" does not define sand
    "embedded": 0.5,  # the term does not open the sentence
    "past": 0.5,  # of anything but a name
    "no_differentia": 0.5,  # "is a mess"
    "evaluative": 0.5,  # "is a major threat"
    "predicate": 0.7,  # "is the ...", which more often identifies than classifies
    "anchored": 0.6,  # "we", "here"
    "rambling": 0.8,
}
_LONG = 70


def _signs(parse: Parse, found: pl.DataFrame) -> dict[str, np.ndarray]:
    corpus, words, units = parse.corpus, parse.words, parse.units
    x, y, trigger = (found[name].to_numpy() for name in ("x_unit", "y_unit", "trigger"))
    sentence = found["sentence_id"].to_numpy()
    opening, closing = corpus.sentence_start[sentence], corpus.sentence_start[sentence + 1]

    def phrase_has(name: str, unit: np.ndarray) -> np.ndarray:
        return parse.has(words[name], units.start[unit], units.end[unit])

    known = found["x_known"].to_numpy()
    name = found["x_is_name"].to_numpy() | (
        words["@capitalised"][units.form[x]] & ((units.head[x] > opening) | known)
    )
    copular = words["@copula"][units.form[trigger]] & among(units.symbol[trigger], "V")
    bare_genus = (units.end[y] - units.content[y] == 1) & among(units.symbol[y + 1], ".;")
    ends = np.flatnonzero(units.symbol == ord("."))
    verbs = np.flatnonzero(among(units.symbol, "Vc"))
    clause_before = np.searchsorted(verbs, x) > np.searchsorted(verbs, np.append(0, ends)[sentence])
    return {
        "particular": phrase_has("@deictic", x) | phrase_has("@anaphoric", y),
        "topic_word": words["@topic"][units.form[x]] & ~known & ~name,
        "definite": phrase_has("@definite", x) & ~name & ~known & copular,
        "partial": ~found["x_whole"].to_numpy() & ~(known & name),
        "embedded": clause_before & copular,
        "past": words["@past"][units.form[trigger]] & ~name,
        "no_differentia": bare_genus & ~phrase_has("@kind", y) & ~(known & name) & copular,
        "evaluative": (phrase_has("@evaluative", y) & ~name) | words["@verdict"][units.form[y]],
        "predicate": phrase_has("@definite", y) & copular & ~name & ~known,
        "anchored": parse.has(words["@speaker"], opening, closing),
        "rambling": closing - opening > _LONG,
    }


def score_definitions(parse: Parse, statements: pl.DataFrame) -> pl.DataFrame:
    """Give the matches of defining patterns, each with its concept and a lowered confidence."""
    found = statements.filter(pl.col("name") == DEFINES, ~pl.col("negated"))
    found = with_concepts(parse, found, "x")
    confidence = found["confidence"].to_numpy()
    for sign, present in _signs(parse, found).items():
        confidence = confidence * np.where(present, _PENALTIES[sign], 1)
    return found.with_columns(confidence=pl.Series(confidence).round(4))


def definition_table(parse: Parse, scored: pl.DataFrame, min_confidence: float) -> pl.DataFrame:
    """Give concept_id, text, sentence_id and confidence, with each concept's best first."""
    kept = scored.filter(pl.col("confidence") >= min_confidence)
    return (
        kept.select(
            concept_id="x_concept",
            text=parse.corpus.sentence_text.gather(kept["sentence_id"]).str.replace_all(
                r"\s+", " "
            ),
            sentence_id="sentence_id",
            confidence="confidence",
            pattern="pattern",
        )
        .sort("concept_id", -pl.col("confidence"), "sentence_id", "pattern")
        .unique(["concept_id", "sentence_id"], keep="first", maintain_order=True)
    )


def genus_evidence(parse: Parse, scored: pl.DataFrame) -> pl.DataFrame:
    """Give type_of from each defined concept to its genus, as `typed_evidence` does."""
    found = with_concepts(parse, scored.filter("x_whole"), "y")
    relational = parse.words["@no_genus"][parse.corpus.form[found["y_head"].to_numpy()]]
    return found.filter(~relational, ~pl.col("y_is_name")).select(
        subject_id="x_concept",
        relation=pl.lit("type_of"),
        object_id="y_concept",
        sentence_id="sentence_id",
        confidence="confidence",
        source=pl.lit("definition"),
        pattern="pattern",
    )
