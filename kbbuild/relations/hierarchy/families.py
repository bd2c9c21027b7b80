"""Families of terms and names that share a head which was not selected itself.

`temperature` is too common a word to be a term, but twenty kinds of temperature need it above them.
"""

import polars as pl

from kbbuild.relations.hierarchy.phrases import NOMINAL, PRIVATIVE
from kbbuild.relations.hierarchy.word_classes import word_classes

_MIN_FAMILY = 4
_CONFIDENCE = 0.88
_NO_KIND = [*PRIVATIVE, "and", "or", "et", "ou", "y", "o", "und", "oder", "en", "/"]


def family_head(language: str) -> pl.Expr:
    """Give the noun that a row of select/terms is a kind or an instance of, or null.

    A name has one only if it is a designator: Duke University is a university, but Ann Hill is no
    hill.
    """
    lists = word_classes(language)
    words, head = pl.col("words"), pl.col("head")
    is_phrase = (words.list.len() > 1) & pl.col("head_tag").is_in([int(tag) for tag in NOMINAL])
    is_plain = ~words.list.eval(pl.element().is_in(_NO_KIND)).list.any()
    return (
        pl.when(is_phrase & pl.col("is_name") & head.is_in(list(lists.designators)))
        .then(head)
        .when(is_phrase & pl.col("is_name") & words.list.first().is_in(list(lists.titles)))
        .then(words.list.first())
        .when(is_phrase & ~pl.col("is_name") & is_plain & ~head.is_in(list(lists.vague)))
        .then(head)
    )


def shared_heads(terms: pl.DataFrame, language: str) -> list[str]:
    """Give the labels of the everyday nouns that head several of the selected terms."""
    chosen = terms.filter("selected", pl.col("entity_id").is_null())
    sizes = chosen.select(head=family_head(language)).drop_nulls().group_by("head").len()
    # `Pacific` heads many terms, but is a name, and `CO2` must keep its capitals.
    is_common = ~pl.col("is_name") & (
        pl.col("label").str.slice(1) == pl.col("label").str.slice(1).str.to_lowercase()
    )
    is_designator = pl.col("head").is_in(list(word_classes(language).designators))
    nouns = terms.filter(pl.col("n_words") == 1, is_common | is_designator)
    heads = sizes.filter(pl.col("len") >= _MIN_FAMILY).join(nouns, on="head", how="semi")["head"]
    return sorted(head.capitalize() if language == "de" else head for head in heads)


def family_links(concepts: pl.DataFrame, head_links: pl.DataFrame, language: str) -> pl.DataFrame:
    """Link the terms that have no head link yet, and names, to the concept of their head.

    `concepts` is `Profiles.table`. The columns are those of `head_links`.
    """
    terms = concepts.filter(kind="term")
    members = terms.select(subject_id="concept_id", is_name="is_name", head=family_head(language))
    members = members.join(head_links, on="subject_id", how="anti")
    added = pl.col("term_id").is_null()
    heads = terms.filter(~pl.col("is_name"), added | (pl.col("words").list.len() == 1))
    heads = heads.filter(pl.col("sense").is_null()).select(
        object_id="concept_id",
        added=added,
        head=pl.coalesce("head", pl.col("label").str.to_lowercase()),
    )
    return (
        members.join(heads.sort("object_id").unique("head", keep="first"), on="head")
        .filter(pl.col("added") | pl.col("is_name"))
        .select("subject_id", "object_id", confidence=_CONFIDENCE, source=pl.lit("head"))
        .sort("subject_id")
    )
