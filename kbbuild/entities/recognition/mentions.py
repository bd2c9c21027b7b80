"""Combine the names that patterns find with those that the gazetteer lists."""

from collections.abc import Mapping, Sequence

import numpy as np
import polars as pl

from kbbuild.corpus.columns import Tag
from kbbuild.entities.gazetteer import TOWN
from kbbuild.entities.recognition.patterns import MENTIONS, pattern_mentions
from kbbuild.entities.recognition.phrases import count_in, covered, find_phrases, without_overlaps
from kbbuild.entities.recognition.short_forms import short_forms
from kbbuild.entities.recognition.surroundings import misread
from kbbuild.entities.recognition.word_lists import INDEFINITE, OTHER_FEATURES
from kbbuild.entities.recognition.words import Kind, Words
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
    own = _own_types(words, entries.filter(~pl.col("type").is_in(list(LANDFORMS))))
    taken = region_keys | set(gazetteer.filter(type=TOWN)["key"])
    bare = _bare_landforms(words, generics, entries, found, taken)
    others = [bare, _closed_compounds(words, generics), short_forms(words, found, taken)]
    mentions = without_overlaps(pl.concat([own, found, *others], how="diagonal"))
    landforms = entries.filter(pl.col("type").is_in(list(LANDFORMS)))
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


def _own_types(words: Words, entries: pl.DataFrame) -> pl.DataFrame:
    """Match the user's own list, such as drugs or companies, as it stands.

    A name listed with a capital needs one, unless it is no ordinary word: `Shell` is not a shell,
    while `Warfarin` is warfarin.
    """
    if entries.is_empty():
        return MENTIONS.to_frame()
    entries = entries.with_columns(small=pl.col("form").str.contains(r"^[^\p{Lu}]"))
    entries = entries.sort("small", descending=True, maintain_order=True).unique(
        "key", keep="first"
    )
    spans = find_phrases(words, entries["key"], np.ones(len(words.corpus), dtype=bool))
    spans = spans.join(entries.select("key", "type", "small"), on="key", maintain_order="left")
    start, end = spans["start"].to_numpy(), spans["end"].to_numpy()
    text = words.corpus.text(start, end)
    rare = pl.Series([words.zipf(phrase) < 3.5 for phrase in text], dtype=pl.Boolean)
    telling = words.capitalised[start] & ~(words.initial & words.ordinary)[start]
    written = telling | (words.capitalised[start] & (end - start > 1))
    return spans.filter(pl.col("small") | rare | written).drop("small")


def _bare_landforms(
    words: Words,
    generics: Mapping[str, Generic],
    entries: pl.DataFrame,
    found: pl.DataFrame,
    taken: set[str],
) -> pl.DataFrame:
    """Match listed landforms that no pattern describes: `Port Phillip`, `Scapa Flow`, `Thames`.

    A large gazetteer has a stream or an island named like almost any person or town. So such a
    name must stand alone, and its document must name the place in full or use its generic word.
    """
    corpus = words.corpus
    entries = entries.filter(pl.col("type").is_in(list(LANDFORMS)) & ~pl.col("key").is_in(taken))
    if entries.is_empty():
        return found.clear()
    name = words.kind == Kind.NAME
    follows = np.roll(name | (words.kind == Kind.JOIN), 1) & ~words.initial
    spans = find_phrases(words, entries["key"], name & ~follows)
    start, end = spans["start"].to_numpy(), spans["end"].to_numpy()
    generic = words.having(frozenset(generics))
    goes_on = np.append((name & ~words.initial) | (words.kind == Kind.JOIN), False)[end]
    n_names = count_in(name, start, end)
    telling = count_in(name & ~words.ordinary & ~generic, start, end) > 0
    free = count_in(covered(found, len(corpus)), start, end) == 0
    # Alone, `Thames` is the river after an article and before no noun, and `Bengal` is no bay.
    noun_next = np.append(corpus.has_tag(Tag.NOUN), False)[end]
    free &= (n_names > 1) | (np.roll(corpus.has_tag(Tag.DET), 1)[start] & ~noun_next)
    free &= count_in(words.having(OTHER_FEATURES), start, end) == 0
    document = corpus.document
    spans = (
        spans.with_columns(document=document[start])
        .filter(~goes_on & free & telling & name[end - 1])
        .join(entries.select("key", "entry", "type", "geonames_id"), on="key")
    )
    in_full = (
        found.with_columns(document=document[found["start"].to_numpy()])
        .join(entries.select("key", "entry"), on="key")
        .select("document", "entry")
    )
    at = np.flatnonzero(generic)
    word_types = {key: word.type for key, word in generics.items()}
    used = pl.DataFrame(
        {"sentence": corpus.sentence[at], "type": words.keys.gather(corpus.form[at])}
    ).with_columns(pl.col("type").replace(word_types))
    spans = spans.with_columns(sentence=corpus.sentence[spans["start"].to_numpy()])
    text = corpus.text(spans["start"].to_numpy(), spans["end"].to_numpy())
    # Somewhere there is an island called Pacific, and a stream called PI.
    rare = pl.Series([words.zipf(one) < 4 and not one.isupper() for one in text], dtype=pl.Boolean)
    return (
        pl.concat(
            [
                spans.join(in_full, on=["document", "entry"], how="semi"),
                spans.filter(rare).join(used, on=["sentence", "type"], how="semi"),
                spans.filter(pl.col("geonames_id").is_null()),
            ]
        )
        .sort("start", "entry")
        .unique("start", keep="first", maintain_order=True)
        .select("start", "end", "key", "type")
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
