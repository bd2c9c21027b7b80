"""Clean each text. A fast search of the whole column picks the few that need each step."""

from collections.abc import Callable
from functools import partial

import polars as pl

from kbbuild.corpus.cleaning.characters import ODD_CHARACTER, STRAY_HTML, normalised, without_html
from kbbuild.corpus.cleaning.citations import MAY_CITE, without_citations
from kbbuild.corpus.cleaning.hyphens import BROKEN, rejoined
from kbbuild.corpus.cleaning.references import MAY_LIST, without_reference_lists
from kbbuild.corpus.readers.superscripts import DIGITS, without_marks


def cleaned(texts: pl.Series, language: str, *, drop_references: bool = True) -> pl.Series:
    """Give the texts as terms should be sought in them. A null stays null."""
    texts = _each(texts, STRAY_HTML, without_html)
    texts = _each(texts, ODD_CHARACTER, normalised)
    texts = _all(texts, BROKEN, partial(rejoined, corpus=texts, language=language))
    if drop_references:
        texts = _each(texts, MAY_LIST, without_reference_lists)
        texts = _each(texts, MAY_CITE, without_citations)
        texts = _each(texts, f"[{DIGITS}]", without_marks)
    return texts


def _each(texts: pl.Series, pattern: str, clean: Callable[[str], str]) -> pl.Series:
    return _all(texts, pattern, lambda found: list(map(clean, found)))


def _all(texts: pl.Series, pattern: str, clean: Callable[[list[str]], list[str]]) -> pl.Series:
    rows = texts.str.contains(pattern).arg_true()
    return texts.clone().scatter(rows, clean(texts.gather(rows).to_list())) if len(rows) else texts
