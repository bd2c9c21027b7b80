"""Combine the names that patterns find with those that the gazetteer lists."""

from collections.abc import Mapping, Sequence

import numpy as np
import polars as pl

from kbbuild.corpus.columns import Tag
from kbbuild.entities.gazetteer import TOWN
from kbbuild.entities.recognition.listed import bare_landforms, lower_case_landforms, own_types
from kbbuild.entities.recognition.patterns import MENTIONS, pattern_mentions
from kbbuild.entities.recognition.phrases import without_overlaps
from kbbuild.entities.recognition.short_forms import short_forms
from kbbuild.entities.recognition.surroundings import misread
from kbbuild.entities.recognition.word_lists import INDEFINITE
from kbbuild.entities.recognition.words import Words
from kbbuild.entities.types import LANDFORMS, Generic

# `Rhode Island` and `Western Cape` are divisions, but a region named for a bay still has the bay.
_LAND = ("island", "cape")
# Dutch and German close some names up: `Hudsonbaai`, `Mekongdelta`.
_CLOSING_LANGUAGES = ("nl", "de")


def find_mentions(
    words: Words,
    generics: Mapping[str, Generic],
    gazetteer: pl.DataFrame,
    *,
    types: Sequence[str],
    regions: pl.DataFrame,
) -> pl.DataFrame:
    """Find the mentions of every landform, asked for or not, and of the user's other types.

    `regions` has the `key` of each country and division, and says which is a `division`.
    Mentions do not overlap.
    """
    entries = gazetteer.filter(pl.col("type").is_in([*LANDFORMS, *types]))
    region_keys = set(regions["key"])
    found = pattern_mentions(words, generics, listed=set(entries["key"]), regions=region_keys)
    divisions = regions.filter("division")["key"].implode()
    found = found.filter(~(pl.col("type").is_in(_LAND) & pl.col("key").is_in(divisions)))
    # `a NASA mission` is one of many.
    first = found["start"].to_numpy()
    indefinite = words.key_at(first - 1, first).is_in(sorted(INDEFINITE))
    found = found.filter(pl.col("type").is_in(list(LANDFORMS)) | ~indefinite)
    own = own_types(words, entries.filter(~pl.col("type").is_in(list(LANDFORMS))))
    taken = region_keys | set(gazetteer.filter(type=TOWN)["key"])
    bare = bare_landforms(words, generics, entries, found, taken)
    others = [bare, _closed_compounds(words, generics), short_forms(words, found, taken)]
    landforms = entries.filter(pl.col("type").is_in(list(LANDFORMS)))
    others.append(lower_case_landforms(words, landforms))
    mentions = without_overlaps(pl.concat([own, found, *others], how="diagonal"))
    mentions = mentions.filter(~misread(words, mentions, landforms["key"]))
    start, end = mentions["start"].to_numpy(), mentions["end"].to_numpy()
    text = words.corpus.text(start, end).str.replace_all(r"\s+", " ")
    # Where only bays are asked for, a sound that the gazetteer calls a bay is one.
    listed_as = entries.filter(pl.col("type").is_in(types)).unique("key", keep="first")
    retyped = pl.col("key").replace_strict(
        listed_as["key"], listed_as["type"], default=pl.col("type"), return_dtype=pl.String
    )
    return mentions.select(
        *MENTIONS.names()[:2],
        "key",
        type=pl.when(pl.col("type").is_in([*types, "creek"])).then("type").otherwise(retyped),
        specific=pl.col("specific").fill_null(pl.col("key")),
        shape=pl.col("shape").fill_null("bare"),
        form=pl.col("form").fill_null(text),
        elliptical=pl.col("form").is_not_null(),
    )


def _closed_compounds(words: Words, generics: Mapping[str, Generic]) -> pl.DataFrame:
    corpus = words.corpus
    if corpus.language not in _CLOSING_LANGUAGES:
        return MENTIONS.to_frame()
    endings = {key: word.type for key, word in generics.items() if "after" in word.shapes}
    parts = words.keys.str.extract_groups(
        rf"^(\w{{3,}}?)({'|'.join(filter(str.isalpha, endings))})$"
    )
    specific, ending = parts.struct[0], parts.struct[1]
    if corpus.language == "de":
        named = corpus.has_tag(Tag.PROPN)
    else:
        # `het IJsselmeer` has an article, unlike the town of Aalsmeer and the painter Vermeer.
        with_article = corpus.form[np.roll(corpus.has_tag(Tag.DET), 1)]
        named = np.isin(corpus.form, with_article) & ~words.ordinary
    start = np.flatnonzero(ending.is_not_null().to_numpy()[corpus.form] & named & words.capitalised)
    form = corpus.form[start]
    return pl.DataFrame(
        {
            "start": start,
            "end": start + 1,
            "key": words.keys.gather(form),
            "type": ending.gather(form).replace(endings),
            "specific": specific.gather(form),
        }
    ).with_columns(shape=pl.lit("after"))
