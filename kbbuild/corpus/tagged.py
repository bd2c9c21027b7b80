"""Make a Corpus from words that something else has tagged: CoNLL-U files, or spaCy."""

import numpy as np
import polars as pl

from kbbuild.corpus.assembly import assemble, merge
from kbbuild.corpus.columns import Corpus, Tag
from kbbuild.corpus.sentences import cap_length, previous
from kbbuild.corpus.tokens import ADDRESS, FORM, Tokens, encode
from kbbuild.corpus.words import lower_case

# One row a word. `starts` marks the first of a sentence, `spaced` a word with a space before it.
TAGGED_WORDS = pl.Schema(
    {
        "text": pl.UInt32(),
        "starts": pl.Boolean(),
        "spaced": pl.Boolean(),
        "form": pl.String(),
        "lemma": pl.String(),
        "tag": pl.String(),
    }
)

_PIECE = r"[-‐‑/]|[^-‐‑/]+"


def corpus_of_words(words: pl.DataFrame, language: str) -> Corpus:
    """Give tagged words the conventions of every corpus: hyphens and slashes stand alone."""
    if words.is_empty():
        return merge(language, [])
    words = _split_joined(words)
    forms, form = encode(words["form"])
    lemmas, lemma = encode(words["lemma"])
    gap = words["spaced"].cast(pl.UInt8).to_numpy()
    tokens = Tokens(forms, form, gap, words["text"].to_numpy())
    tag = words["tag"].cast(pl.Enum([each.name for each in Tag])).to_physical().to_numpy()
    starts = cap_length(words["starts"].to_numpy(), previous(tag == Tag.PUNCT) & (gap > 0))
    return assemble(language, tokens, starts, tag.astype(np.uint8), lower_case(lemmas), lemma)


def _split_joined(words: pl.DataFrame) -> pl.DataFrame:
    lemma, size = pl.col("lemma"), FORM.list.len()
    whole = FORM.str.contains(ADDRESS) | ~FORM.str.contains(r"\w")
    first = pl.col("piece") == 0
    return (
        words.with_columns(
            pl.when(whole)
            .then(pl.concat_list(name))
            .otherwise(pl.col(name).str.extract_all(_PIECE))
            .alias(name)
            for name in ("form", "lemma")
        )
        .with_columns(
            lemma=pl.when(lemma.list.len() == size).then(lemma).otherwise(FORM),
            piece=pl.int_ranges(size),
        )
        .explode("form", "lemma", "piece")
        .with_columns(
            pl.col("starts", "spaced") & first,
            tag=pl.when(FORM.is_in(["-", "‐", "‑"]))
            .then(pl.lit("PUNCT"))
            .when(FORM == "/")
            .then(pl.lit("SYM"))
            .otherwise("tag"),
        )
    )
