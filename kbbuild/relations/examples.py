"""Choose sentences that show each concept in use."""

import numpy as np
import polars as pl

from kbbuild.corpus.columns import Tag
from kbbuild.relations.grammar.parse import Parse
from kbbuild.relations.grammar.tokens import among

_IDEAL_LENGTH = 20


def _sentence_quality(parse: Parse) -> np.ndarray:
    """Score each sentence on how well it reads alone; 1 is best."""
    corpus, words, units = parse.corpus, parse.words, parse.units
    start, end = corpus.sentence_start[:-1], corpus.sentence_start[1:]
    length = end - start

    def count(positions: np.ndarray) -> np.ndarray:
        return np.bincount(corpus.sentence[positions], minlength=len(start))

    is_whole = corpus.sentence_text.str.contains(r"(?s)^\p{Lu}.*\.$").to_numpy()
    has_verb = count(units.head[among(units.symbol, "VD")]) > 0
    leaning = words["@speaker"] | words["@deictic"] | words["@plan"]
    clutter = count(corpus.has_tag(Tag.NUM, Tag.SYM, Tag.X, Tag.PUNCT, Tag.PROPN)) / length
    quality: np.ndarray = (
        np.where(is_whole & has_verb, 1, 0.2)
        * np.minimum(length / _IDEAL_LENGTH, _IDEAL_LENGTH / length)
        * 0.8 ** count(leaning[corpus.form])
        * np.where(words["@pronoun"][corpus.form[start]], 0.7, 1)
        * (1 - 0.9 * clutter)
    )
    return quality


def choose_examples(
    parse: Parse, outermost: np.ndarray, definitions: pl.DataFrame, count: int
) -> pl.DataFrame:
    """Give concept_id, sentence_id and score for each concept's best sentences, best first.

    A good example is a whole sentence of about twenty tokens that leans on no other, has few
    figures and names, and uses the concept by itself, not inside a longer term. A sentence that
    defines the concept is the last resort, since it is shown already.
    """
    sentence = parse.corpus.sentence[parse.mentions.start]
    uses = pl.DataFrame(
        {
            "concept_id": parse.mentions.concept,
            "sentence_id": sentence,
            "score": _sentence_quality(parse)[sentence] * np.where(outermost, 1, 0.4),
        }
    )
    key = pl.col("concept_id").cast(pl.UInt64) * 2**32 + pl.col("sentence_id")
    defining = key.is_in(definitions.select(key).to_series().implode())
    uses = uses.with_columns(
        score=(pl.col("score") * pl.when(defining).then(0.01).otherwise(1)).round(4)
    )
    chosen = [uses.clear()]
    for _ in range(count):
        best = (
            uses.filter(pl.col("score") == pl.col("score").max().over("concept_id"))
            .group_by("concept_id")
            .agg(pl.col("sentence_id").min(), pl.col("score").first())
        )
        chosen.append(best)
        if len(chosen) <= count:
            uses = uses.filter(~key.is_in(best.select(key).to_series().implode()))
    return pl.concat(chosen).sort("concept_id", -pl.col("score"), "sentence_id")
