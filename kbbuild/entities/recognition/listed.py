"""Match the gazetteer's names where no pattern would find them."""

from collections.abc import Mapping

import numpy as np
import polars as pl

from kbbuild.corpus.columns import Tag
from kbbuild.entities.recognition.patterns import MENTIONS
from kbbuild.entities.recognition.phrases import count_in, covered, find_phrases
from kbbuild.entities.recognition.word_lists import OTHER_FEATURES
from kbbuild.entities.recognition.words import Kind, Words
from kbbuild.entities.types import LANDFORMS, Generic

UNCASED = 0.002  # a corpus with a smaller share of capitalised words was put in lower case


def own_types(words: Words, entries: pl.DataFrame) -> pl.DataFrame:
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


def bare_landforms(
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


def lower_case_landforms(words: Words, entries: pl.DataFrame) -> pl.DataFrame:
    """Match listed names that have a generic word but no capital: `chesapeake bay`.

    The first word must usually have one, unless the corpus has none. Then `a shallow bay` is kept
    out by its article.
    """
    uncased = words.capitalised.mean() < UNCASED
    spans = find_phrases(words, entries["key"], words.lower_case & (uncased | ~words.ordinary))
    start, end = spans["start"].to_numpy(), spans["end"].to_numpy()
    n_generic = count_in(words.generic, start, end)
    determined = words.corpus.tag[start - 1] == Tag.DET
    described = determined & np.isin(words.corpus.tag[start], [Tag.ADJ, Tag.VERB])
    goes_on = np.append(words.capitalised & ~words.initial, False)[end]
    spans = spans.filter((n_generic > 0) & (n_generic < end - start) & ~described & ~goes_on)
    types = entries.unique("key", keep="first").select("key", "type")
    return spans.join(types, on="key", maintain_order="left")
