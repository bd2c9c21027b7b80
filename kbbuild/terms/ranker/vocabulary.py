"""The words that candidates are made of, and what the corpus and general language say of each."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np
import polars as pl
from scipy import sparse

from kbbuild.corpus.columns import Corpus, Tag
from kbbuild.spaces.weighting import unit_rows
from kbbuild.terms.measures.scaling import best_rows
from kbbuild.terms.measures.words import Words, positions_in
from kbbuild.terms.ranker.lexicon import Lexicon

Columns = dict[str, np.ndarray]

_UNLISTED = 1e-8  # wordfreq's floor, as a share of general text
_KEYWORDS = 300


@dataclass(frozen=True, eq=False)
class Vocabulary:
    """The distinct content words of the candidates, numbered from 0."""

    text: pl.Series
    lemma: np.ndarray  # each word's row in `Words.vocabulary`
    count: np.ndarray
    general: np.ndarray  # its share of general text
    vectors: np.ndarray
    recognised: np.ndarray  # how much of the word the lexicon knew
    head: np.ndarray  # each candidate's head
    members: sparse.csr_array  # candidates by words: 1 for each content word, the head included
    n_tokens: int

    @cached_property
    def modifiers(self) -> sparse.csr_array:
        """Candidates by words, to average over each candidate's words but its head."""
        rows = np.repeat(np.arange(len(self.head)), self.n_members)
        modifies = self.members.indices != self.head[rows]
        weight = modifies / np.maximum(np.bincount(rows, modifies), 1)[rows]
        layout = (self.members.indices, self.members.indptr)
        return sparse.csr_array((weight.astype(np.float32), *layout), self.members.shape)

    @cached_property
    def n_members(self) -> np.ndarray:
        return np.diff(self.members.indptr)

    @cached_property
    def log_ratio(self) -> np.ndarray:
        """How much commoner each word is here than in general text, shrunk where counts are low."""
        return np.log(self.count / (self.general * self.n_tokens + 0.02))

    @cached_property
    def keyness(self) -> np.ndarray:
        """Weights that let the corpus's typical words stand for its subject."""
        return np.sqrt(self.count) * np.clip(self.log_ratio - 1, 0, 4) * (self.recognised > 0.7)

    def extremes(self, values: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
        """Give the least and the greatest of each candidate's words' values."""
        flat, first = values[self.members.indices], self.members.indptr[:-1]
        return np.minimum.reduceat(flat, first), np.maximum.reduceat(flat, first)


def find_vocabulary(
    words: Words, heads: pl.Series, general: np.ndarray, lexicon: Lexicon, n_tokens: int
) -> Vocabulary:
    """`general` gives, for each row of `words`, the word's share of general text."""
    is_head = words.word == positions_in(words.vocabulary, heads)[words.term_id]
    head_row = np.cumsum(words.n_words) - 1
    head_row[words.term_id[is_head]] = np.flatnonzero(is_head)
    kept = words.is_content.copy()
    kept[head_row] = True
    example = np.full(len(words.vocabulary), -1)
    example[words.word[kept]] = np.flatnonzero(kept)
    lemma, number = np.flatnonzero(example >= 0), np.cumsum(example >= 0) - 1
    count = np.zeros(len(lemma))
    np.maximum.at(count, number[words.word[kept]], words.frequency[kept])
    boundaries = np.append(0, np.cumsum(np.bincount(words.term_id[kept])))
    layout = (np.ones(boundaries[-1], np.float32), number[words.word[kept]], boundaries)
    text = words.vocabulary.gather(lemma)
    return Vocabulary(
        text,
        lemma,
        count,
        np.maximum(general[example[lemma]], _UNLISTED),
        *lexicon.look_up(text),
        head=number[words.word[head_row]],
        members=sparse.csr_array(layout, shape=(len(heads), len(lemma))),
        n_tokens=n_tokens,
    )


def closeness(vectors: np.ndarray, weight: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """Give each unit vector's cosine with the weighted centre, and its nearness to the heaviest.

    The second figure is a soft maximum of the cosines with the heaviest others, so it also finds
    the members of a small subtopic that the centre misses.
    """
    centre = unit_rows(weight[None].astype(np.float32) @ vectors)[0]
    keys = best_rows(weight, _KEYWORDS)
    share = np.sqrt(weight[keys]).astype(np.float32)
    share /= max(share.sum(), 1e-9)
    near = np.empty(len(vectors), dtype=np.float32)
    for first in range(0, len(vectors), 4096):
        cosine = vectors[first : first + 4096] @ vectors[keys].T
        cosine[cosine > 0.97] = 0  # the word itself, or an inflection of it
        near[first : first + 4096] = np.exp(8 * cosine) @ share
    return vectors @ centre, np.log(np.maximum(near, 0.1)) / 8


def word_features(vocabulary: Vocabulary, corpus: Corpus, frequency: np.ndarray) -> Columns:
    """Describe each word. `frequency` is that of each candidate."""
    count, n_words = vocabulary.count, len(vocabulary.count)
    size = max(len(corpus.lemmas), int(vocabulary.lemma.max()) + 1)
    tags = np.bincount(corpus.lemma * np.int64(len(Tag)) + corpus.tag, minlength=size * len(Tag))
    tags = tags.reshape(size, -1)[vocabulary.lemma] / count[:, None]
    central, near = closeness(vocabulary.vectors, vocabulary.keyness)
    recurring = (frequency > 1) & (vocabulary.n_members == 2)
    heads = np.bincount(vocabulary.head[recurring], minlength=n_words)
    modifies = vocabulary.modifiers.T @ recurring.astype(np.float32)
    return {
        "count": np.log(count),
        "general": np.log(vocabulary.general),
        "log_ratio": vocabulary.log_ratio,
        "central": central,
        "near": near,
        "recognised": vocabulary.recognised,
        "length": np.log(np.maximum(vocabulary.text.str.len_chars().to_numpy(), 1)),
        "noun": tags[:, Tag.NOUN],
        "proper": tags[:, Tag.PROPN],
        "adjective": tags[:, Tag.ADJ],
        "verb": tags[:, Tag.VERB],
        "heads": np.log1p(heads) - np.log1p(count) / 2,
        "modifies": np.log1p(modifies) - np.log1p(count) / 2,
    }
