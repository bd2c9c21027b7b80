"""Annotate with a spaCy model, for the languages that are not built in."""

from collections.abc import Iterator
from importlib import import_module
from typing import Any

import polars as pl

from kbbuild.corpus.columns import Corpus
from kbbuild.corpus.sentences import layout_blocks
from kbbuild.corpus.tagged import TAGGED_WORDS, corpus_of_words
from kbbuild.errors import BuildError

_PLACE = "annotation.spacy_model"
_SPLITTERS = {"senter", "sentencizer", "parser"}


class SpacyAnnotator:
    """A loaded model. It is not safe to share between threads."""

    def __init__(self, name: str, language: str) -> None:
        try:
            spacy = import_module("spacy")
        except ImportError:
            raise BuildError(
                f"{_PLACE}: spaCy is not installed. Install kbbuild with its `spacy` extra."
            ) from None
        try:
            self._nlp = spacy.load(name, exclude=["ner"])
        except (OSError, ValueError, TypeError, AttributeError):
            raise BuildError(
                f"{_PLACE}: spaCy cannot load `{name}`. Give a model's folder, or install it "
                f"with `python -m spacy download {name}`."
            ) from None
        if self._nlp.lang not in (language, "xx"):
            raise BuildError(
                f"{_PLACE}: `{name}` is for the language {self._nlp.lang}, but `language` is "
                f"{language}. Change one of them."
            )
        if not _SPLITTERS & set(self._nlp.pipe_names):
            self._nlp.add_pipe("sentencizer")
        self._name, self._language = name, language
        self.version = f"{spacy.__version__} {self._nlp.meta['version']}"

    def annotate(self, texts: pl.Series) -> Corpus:
        """Make each text a document."""
        words = pl.DataFrame(self._words(texts), TAGGED_WORDS, orient="row")
        if len(words) and (words["tag"] == "").all():
            raise BuildError(
                f"{_PLACE}: `{self._name}` gives no parts of speech. Use a model with a tagger."
            )
        tag = pl.col("tag").replace(["", "SPACE", "EOL", "CONJ"], ["X", "X", "X", "CCONJ"])
        return corpus_of_words(words.with_columns(tag), self._language)

    def _words(self, texts: pl.Series) -> Iterator[tuple[Any, ...]]:
        # Models run headings into the next sentence, and need much memory for a long text.
        blocks = layout_blocks(texts, self._language)
        for document, text in self._nlp.pipe(blocks, as_tuples=True, batch_size=64):
            spaced = False
            for token in document:
                starts = token.i == 0 or bool(token.is_sent_start)
                yield text, starts, spaced, token.text, token.lemma_ or token.text, token.pos_
                spaced = bool(token.whitespace_)
