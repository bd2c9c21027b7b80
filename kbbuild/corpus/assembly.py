"""Make a Corpus from tagged tokens, and one Corpus from many."""

from collections.abc import Sequence

import numpy as np
import polars as pl

from kbbuild.arrays import expand_ranges
from kbbuild.corpus.columns import Corpus
from kbbuild.corpus.tokens import Tokens, encode, spell_out


def assemble(
    language: str,
    tokens: Tokens,
    starts: np.ndarray,
    tag: np.ndarray,
    lemmas: pl.Series,
    lemma: np.ndarray,
) -> Corpus:
    """Make each text a document."""
    sentences, start_char = spell_out(tokens, starts)
    forms, form = _vocabulary(tokens.forms, tokens.form)
    lemmas, lemma = _vocabulary(lemmas, lemma)
    return Corpus(
        language=language,
        form=form,
        lemma=lemma,
        tag=tag.astype(np.uint8, copy=False),
        sentence=np.cumsum(starts, dtype=np.uint32) - np.uint32(1),
        start_char=start_char.astype(np.uint32),
        forms=forms,
        lemmas=lemmas,
        sentence_text=pl.Series(sentences, dtype=pl.String),
        sentence_document=tokens.text[starts].astype(np.uint32),
    )


def merge(language: str, parts: Sequence[Corpus]) -> Corpus:
    """Join corpora end to end under shared vocabularies. Document numbers stay as they are."""
    forms, form = _merge_column([(part.forms, part.form) for part in parts])
    lemmas, lemma = _merge_column([(part.lemmas, part.lemma) for part in parts])
    offsets = np.cumsum([0, *(len(part.sentence_text) for part in parts)], dtype=np.uint32)
    return Corpus(
        language=language,
        form=form,
        lemma=lemma,
        tag=np.concatenate([np.empty(0, np.uint8), *(part.tag for part in parts)]),
        sentence=_join([p.sentence + offset for p, offset in zip(parts, offsets, strict=False)]),
        start_char=_join([part.start_char for part in parts]),
        forms=forms,
        lemmas=lemmas,
        sentence_text=_join_strings([part.sentence_text for part in parts]),
        sentence_document=_join([part.sentence_document for part in parts]),
    )


def rearranged(corpus: Corpus, documents: np.ndarray) -> Corpus:
    """Give these documents in this order, numbered afresh. One may come more than once."""
    first, last = np.searchsorted(corpus.sentence_document, [documents, documents + 1])
    document, sentences = expand_ranges(first, last)
    starts = corpus.sentence_start
    sentence, tokens = expand_ranges(starts[sentences], starts[sentences + 1])
    forms, form = _vocabulary(corpus.forms, corpus.form[tokens])
    lemmas, lemma = _vocabulary(corpus.lemmas, corpus.lemma[tokens])
    return Corpus(
        language=corpus.language,
        form=form,
        lemma=lemma,
        tag=corpus.tag[tokens],
        sentence=sentence.astype(np.uint32),
        start_char=corpus.start_char[tokens],
        forms=forms,
        lemmas=lemmas,
        sentence_text=corpus.sentence_text.gather(sentences),
        sentence_document=document.astype(np.uint32),
    )


def _vocabulary(values: pl.Series, rows: np.ndarray) -> tuple[pl.Series, np.ndarray]:
    """Keep the values that are used, sorted and distinct, and renumber the rows."""
    used = np.zeros(len(values), dtype=bool)
    used[rows] = True
    distinct, ranks = _sorted_distinct(values.filter(used))
    new_row = np.zeros(len(values), dtype=np.uint32)
    new_row[used] = ranks
    return distinct, new_row[rows]


def _sorted_distinct(values: pl.Series) -> tuple[pl.Series, np.ndarray]:
    distinct, rows = encode(values)
    order = distinct.arg_sort().to_numpy()
    rank = np.empty(len(order), dtype=np.uint32)
    rank[order] = np.arange(len(order))
    return distinct.gather(order), rank[rows]


def _merge_column(parts: list[tuple[pl.Series, np.ndarray]]) -> tuple[pl.Series, np.ndarray]:
    distinct, ranks = _sorted_distinct(_join_strings([values for values, _ in parts]))
    offsets = np.cumsum([0, *(len(values) for values, _ in parts)])
    return distinct, _join(
        [ranks[at:][rows] for (_, rows), at in zip(parts, offsets, strict=False)]
    )


def _join(arrays: list[np.ndarray]) -> np.ndarray:
    return np.concatenate([np.empty(0, np.uint32), *arrays])


def _join_strings(columns: list[pl.Series]) -> pl.Series:
    return pl.concat([pl.Series(dtype=pl.String), *columns], rechunk=True)
