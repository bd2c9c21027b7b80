"""How the corpus writes each term."""

from collections import defaultdict
from dataclasses import dataclass

import numpy as np
import polars as pl

from kbbuild.corpus.columns import Corpus, Tag
from kbbuild.relations.hierarchy.phrases import HEAD_FIRST_LANGUAGES

_HYPHENS = ("-", "\u2010", "\u2011", "\u2013")
_HASH_BASE = np.uint64(0x9E3779B97F4A7C15)


@dataclass(frozen=True)
class Phrase:
    """One way in which a term is written. `joined` holds the words that follow a hyphen."""

    words: tuple[str, ...]
    tags: tuple[int, ...]
    joined: frozenset[int]


def free_terms(mentions: pl.DataFrame, language: str) -> set[int]:
    """Give the terms that somewhere have no other term running into them on the modifier's side."""
    start, end = pl.col("start").cast(pl.Int64), pl.col("end").cast(pl.Int64)
    edge, far = (-end, -start) if language in HEAD_FIRST_LANGUAGES else (start, end)
    spans = mentions.select("term_id", edge=edge, far=far).sort("edge", "far")
    # Spans that share an edge all take the reach of those before the first of them.
    reach = pl.when(pl.col("edge").diff() > 0).then(pl.col("far").cum_max().shift()).forward_fill()
    return set(spans.filter(reach.is_null() | (reach <= pl.col("edge")))["term_id"].unique())


def term_phrases(mentions: pl.DataFrame, corpus: Corpus) -> dict[int, list[Phrase]]:
    """Give each term's distinct tagged lemma sequences, the most frequent first."""
    start = mentions["start"].to_numpy().astype(np.int64)
    end = mentions["end"].to_numpy().astype(np.int64)
    signature = np.zeros(len(start), dtype=np.uint64)
    rows, position = np.arange(len(start)), start
    while len(rows):
        token = (
            corpus.lemma[position].astype(np.uint64) * np.uint64(len(Tag)) + corpus.tag[position]
        )
        signature[rows] = (signature[rows] + token + np.uint64(1)) * _HASH_BASE
        longer = position + 1 < end[rows]
        rows, position = rows[longer], position[longer] + 1
    distinct = (
        mentions.with_columns(signature=signature)
        .group_by("term_id", "signature")
        .agg(pl.col("start", "end").min(), pl.len())
        .sort("len", "start", "end", "term_id", descending=[True, False, False, False])
    )
    lemmas = corpus.lemmas.to_list()
    phrases = defaultdict(list)
    for term, first, last in distinct.select("term_id", "start", "end").iter_rows():
        words: list[str] = []
        tags, joined = [], set()
        tokens = corpus.lemma[first:last].tolist(), corpus.tag[first:last].tolist()
        for lemma, tag in zip(*tokens, strict=True):
            if lemmas[lemma] in _HYPHENS:
                joined.add(len(words))
            else:
                words.append(lemmas[lemma])
                tags.append(Tag.CCONJ if lemmas[lemma] == "/" else tag)
        if words:
            phrases[term].append(Phrase(tuple(words), tuple(tags), frozenset(joined)))
    return phrases


def content_words(corpus: Corpus) -> set[str]:
    """Give the lemmas that could be the first part of a compound."""
    used = np.zeros(len(corpus.lemmas), dtype=bool)
    used[corpus.lemma[corpus.has_tag(Tag.NOUN, Tag.ADJ, Tag.VERB)]] = True
    return set(corpus.lemmas.filter(used))
