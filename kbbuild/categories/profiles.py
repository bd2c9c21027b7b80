"""What is known of each term before it is compared: its words, head and mentions."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property

import numpy as np
import polars as pl
from scipy import sparse

from kbbuild.arrays import expand_ranges
from kbbuild.corpus.columns import Corpus, Tag
from kbbuild.relations.hierarchy.phrases import head_index
from kbbuild.spaces.contexts import Spans

_PIECES = re.compile(r"[^\W_]+")


@dataclass(frozen=True, eq=False)
class Profiles:
    """One row a term."""

    labels: pl.Series
    mentions: Spans
    outermost: np.ndarray  # for each mention, whether no longer term contains it
    words: sparse.csr_array  # rows by lemmas: the term's words, head included
    head: np.ndarray  # a row of `heads`
    heads: np.ndarray  # the distinct head lemmas, ascending; -1 stands for terms with no mention

    def __len__(self) -> int:
        return len(self.labels)

    @cached_property
    def frequency(self) -> np.ndarray:
        return np.bincount(self.mentions.row, minlength=len(self))


def profile_terms(
    corpus: Corpus, labels: pl.Series, mentions: Spans, outermost: np.ndarray
) -> Profiles:
    """Read each term's words off one of its mentions.

    A number or letter that ends a name is no head: that of `Landsat 8` is `Landsat`.
    """
    examples = _examples(corpus, labels, mentions)
    example, position = expand_ranges(examples.start, examples.end)
    lemma = corpus.lemma[position].astype(np.int64)
    is_word = corpus.lemmas.str.contains(r"[\p{L}\p{N}]").to_numpy()[lemma]
    # Only a hyphen or a slash can stand glued between two words.
    joined = (corpus.glued[position] & np.roll(~is_word, 1))[is_word].tolist()
    example, position, lemma = example[is_word], position[is_word], lemma[is_word]
    substantial = corpus.lemmas.str.contains(r"\p{L}.|.\p{L}").to_numpy()[lemma].tolist()
    tags = corpus.tag[position].tolist()
    edges = np.searchsorted(example, np.arange(len(examples.row) + 1)).tolist()

    head = np.full(len(labels), -1)
    for row, first, end in zip(examples.row.tolist(), edges, edges[1:], strict=False):
        if first < end:
            ties = {at - first for at in range(first + 1, end) if joined[at]}
            at = first + head_index(tags[first:end], ties, corpus.language)
            while at > first and not substantial[at]:
                at -= 1
            head[row] = lemma[at]
    heads, head_row = np.unique(head, return_inverse=True)
    words = sparse.csr_array(
        (np.ones(len(lemma), dtype=np.float32), (examples.row[example], lemma)),
        shape=(len(labels), len(corpus.lemmas)),
    )
    return Profiles(labels, mentions, outermost, words, head_row, heads)


def _examples(corpus: Corpus, labels: pl.Series, mentions: Spans) -> Spans:
    """Choose a mention as long as each label: `breakwater`, and not the stray `break water`.

    For an acronym it is the longest, which spells it out.
    """
    length = corpus.end_char[mentions.end - 1].astype(np.int32) - corpus.start_char[mentions.start]
    is_word = labels.str.contains(r"\p{Ll}{2}").to_numpy()
    wanted = np.where(is_word, labels.str.len_chars().to_numpy(), np.iinfo(np.int32).max)
    gap = np.abs(length - wanted[mentions.row])
    least = np.full(len(labels), gap.max(initial=0))
    np.minimum.at(least, mentions.row, gap)
    fitting = mentions.where(gap == least[mentions.row])
    return fitting.where(np.unique(fitting.row, return_index=True)[1])


def locate_nouns(corpus: Corpus, words: pl.Series) -> Spans:
    """Find where single words stand as nouns."""
    row_of = dict(zip(words.str.to_lowercase(), range(len(words)), strict=True))
    row = corpus.lemmas.replace_strict(row_of, default=-1, return_dtype=pl.Int32).to_numpy()
    start = np.flatnonzero((row >= 0)[corpus.lemma] & corpus.has_tag(Tag.NOUN, Tag.PROPN))
    return Spans(row[corpus.lemma[start]], start, start + 1)


def locate_phrases(corpus: Corpus, phrases: Sequence[str]) -> Spans:
    """Find phrases in the text, whatever their case, inflection and punctuation.

    This serves seeds that are in the corpus but were not selected as terms.
    """
    is_word = corpus.lemmas.str.contains(r"[\p{L}\p{N}]").to_numpy()
    lemma_of_form = np.zeros(len(corpus.forms), dtype=np.int64)
    lemma_of_form[corpus.form] = corpus.lemma
    wanted = [_PIECES.findall(phrase.lower()) for phrase in phrases]
    needed = {word for words in wanted for word in words}
    readings: dict[str, set[int]] = {word: set() for word in needed}
    for texts, lemmas in (
        (corpus.forms.str.to_lowercase(), lemma_of_form),
        (corpus.lemmas, np.arange(len(corpus.lemmas))),
    ):
        for at in texts.is_in(list(needed)).arg_true():
            readings[texts[at]].add(int(lemmas[at]))

    position = np.flatnonzero(is_word[corpus.lemma])
    text = corpus.lemma[position]
    opens = np.zeros(len(corpus.lemmas), dtype=bool)
    opens[[lemma for words in wanted if words for lemma in readings[words[0]]]] = True
    openings = np.flatnonzero(opens[text])
    found = [np.zeros((3, 0), dtype=np.int64)]
    for row, words in enumerate(wanted):
        first = openings[openings + len(words) <= len(text)] if words else openings[:0]
        for step, word in enumerate(words):
            first = first[np.isin(text[first + step], list(readings[word]))]
        start, last = position[first], position[first + len(words) - 1]
        whole = corpus.sentence[start] == corpus.sentence[last]
        found.append(np.stack([np.full(len(start), row), start, last + 1])[:, whole])
    return Spans(*np.hstack(found))
