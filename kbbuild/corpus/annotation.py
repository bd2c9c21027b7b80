"""Turn raw text into sentences, tokens, tags and lemmas."""

from collections.abc import Sequence

import numpy as np
import polars as pl

from kbbuild.corpus.assembly import assemble, merge
from kbbuild.corpus.columns import Corpus, Tag
from kbbuild.corpus.features import Features
from kbbuild.corpus.languages import built_in
from kbbuild.corpus.lemmas import lemmatise
from kbbuild.corpus.model import Model, load_model
from kbbuild.corpus.sentences import split_sentences
from kbbuild.corpus.tagger import decode
from kbbuild.corpus.tokens import ADDRESS, FORM, Tokens, tokenise
from kbbuild.corpus.words import Shape, describe


def annotate_texts(texts: Sequence[str] | pl.Series, language: str = "en") -> Corpus:
    """Annotate texts in a built-in language. Each is a document, and none affects another."""
    built_in(language)
    column = pl.Series(texts, dtype=pl.String)
    if column.is_empty():
        return merge(language, [])
    tokens, starts = split_sentences(tokenise(column, language), language)
    return annotate_tokens(tokens, starts, language, load_model(language))


def annotate_tokens(tokens: Tokens, starts: np.ndarray, language: str, model: Model) -> Corpus:
    """Tag and lemmatise tokens; `starts` marks the first of each sentence."""
    if not len(tokens):
        return merge(language, [])
    words, word = describe(tokens, starts, model)
    tag = decode(Features(words, word, starts), starts, model.weights)
    # Whatever the context suggests, these must never become part of a term.
    tag[tokens.where(FORM.str.contains(ADDRESS))] = Tag.X
    tag[tokens.where(FORM.str.contains(r"^[\p{P}--[%&/#@§‰'’]]+$"))] = Tag.PUNCT
    # Nor may a formula or a code (Na+, C#, CD28) be anything but a noun or a name.
    tag[(words.shape[word] == Shape.CODE) & (tag != Tag.PROPN) & (tag != Tag.X)] = Tag.NOUN
    symbol = tokens.where(FORM.str.contains(r"^[\p{S}/#@§]+$"))
    tag[symbol & (tag != Tag.PUNCT)] = Tag.SYM
    return assemble(language, tokens, starts, tag, *lemmatise(words, word, tag, model))
