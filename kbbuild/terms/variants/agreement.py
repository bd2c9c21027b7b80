"""Merge the genders of an adjective that stands alone: `côtière` into `côtier`."""

import polars as pl

from kbbuild.corpus.columns import Tag
from kbbuild.terms.candidates.hashing import Hashes
from kbbuild.terms.candidates.text import Text


def find_genders(text: Text, spans: pl.DataFrame) -> pl.DataFrame:
    """Give pairs of variant hashes: `variant`, and the `target` that is its attested lemma.

    Stems made by spelling rules keep gender, since it tells nouns apart (`port`, `porte`), and
    in a phrase the noun fixes it. So only words that are nearly always adjectives are merged:
    `éolienne` is a noun as well.
    """
    if not (text.profile.inflects_adjectives and text.profile.plurals):
        return pl.DataFrame(schema={"variant": pl.UInt64, "target": pl.UInt64})
    lone = spans.filter(pl.col("end") - pl.col("start") == 1)
    at = lone["start"].to_numpy()
    adjectives = (
        lone.with_columns(adjective=text.corpus.tag[at] != Tag.NOUN, form=text.form[at])
        .filter(text.corpus.tag[at] != Tag.PROPN)
        .group_by("variant")
        .agg(pl.mean("adjective"), pl.col("form").mode().min())
        .filter(pl.col("adjective") >= 0.8)
    )
    lemmas = text.stems_of(text.lemma_of_type.gather(adjectives["form"]))
    pairs = adjectives.select("variant", target=Hashes.of(lemmas).value).filter(
        pl.col("variant") != pl.col("target"), pl.col("target").is_in(lone["variant"].implode())
    )
    return pairs.filter(~pl.col("target").is_in(pl.col("variant").implode()))
