"""The words of the candidates, and their counts in the corpus."""

from functools import cached_property
from typing import TYPE_CHECKING

import numpy as np
import polars as pl

from kbbuild.corpus.columns import Corpus, Tag
from kbbuild.terms.measures.trie import Trie

if TYPE_CHECKING:
    from scipy import sparse

CONTENT_TAGS = (Tag.NOUN, Tag.PROPN, Tag.ADJ, Tag.VERB)
JOINERS = ("-", "‐", "‑", "–", "/")


class Words:
    """One row for each word of each candidate, in order."""

    def __init__(self, candidates: pl.DataFrame, corpus: Corpus) -> None:
        self._corpus = corpus
        self._term_frequency = candidates["frequency"].to_numpy()
        self.n_words = candidates["words"].list.len().to_numpy().astype(np.int64)
        self.term_id = np.repeat(np.arange(len(candidates)), self.n_words)
        self.text = candidates["words"].explode(empty_as_null=False)
        unseen = self.text.filter(~self.text.is_in(corpus.lemmas.implode())).unique().sort()
        self.vocabulary = pl.concat([corpus.lemmas, unseen])
        self.word = positions_in(self.vocabulary, self.text)  # a lemma, where the corpus has it

    @cached_property
    def frequency(self) -> np.ndarray:
        """How often each word occurs in the corpus: no less often than its candidate."""
        counts = np.bincount(self._corpus.lemma, minlength=len(self.vocabulary))
        return np.maximum(counts[self.word], self._term_frequency[self.term_id]).astype(float)

    @cached_property
    def is_content(self) -> np.ndarray:
        """Whether each word is mostly a noun, adjective or verb."""
        vote = np.where(self._corpus.has_tag(*CONTENT_TAGS), 1, -1)
        return np.bincount(self._corpus.lemma, vote, len(self.vocabulary))[self.word] >= 0

    @cached_property
    def spellings(self) -> pl.DataFrame:
        """Each distinct `word` beside each lower-case `form` of it, itself included."""
        corpus = self._corpus
        used = np.zeros(len(self.vocabulary), dtype=bool)
        used[self.word] = True
        # Most forms have one lemma, so only the exceptions need a search for distinct pairs.
        usual = np.zeros(len(corpus.forms), dtype=np.int64)
        usual[corpus.form] = corpus.lemma
        other = usual[corpus.form] != corpus.lemma
        seen = np.flatnonzero(np.bincount(corpus.form))
        pairs = pl.DataFrame(
            {
                "word": np.concatenate([usual[seen], corpus.lemma[other]]),
                "form": np.concatenate([seen, corpus.form[other]]),
            }
        ).unique()
        attested = pairs.with_columns(form=corpus.forms.str.to_lowercase().gather(pairs["form"]))
        own = pl.DataFrame({"word": np.arange(len(used)), "form": self.vocabulary})
        both = pl.concat([attested, own])
        return both.filter(used[both["word"].to_numpy()]).unique().sort("word", "form")

    def over_spellings(self, values: np.ndarray) -> np.ndarray:
        """Sum, for each row, values given for the rows of `spellings`."""
        word = self.spellings["word"].to_numpy()
        return np.bincount(word, values, len(self.vocabulary))[self.word]

    def sum(self, values: np.ndarray) -> np.ndarray:
        """Sum the rows' values over each candidate."""
        return np.bincount(self.term_id, values, len(self.n_words))

    def mean(self, values: np.ndarray) -> np.ndarray:
        """Average the rows' values over each candidate."""
        return self.sum(values) / np.maximum(self.n_words, 1)

    def min(self, values: np.ndarray) -> np.ndarray:
        """Give the least of each candidate's values."""
        least = np.full(len(self.n_words), np.inf)
        np.minimum.at(least, self.term_id, values)
        return least

    def prefix_frequency(self) -> np.ndarray:
        """Count, for each candidate, the run of all its words but the last, hyphens aside."""
        corpus = self._corpus
        kept = ~corpus.lemmas.is_in(JOINERS).to_numpy()[corpus.lemma]
        breaks = np.flatnonzero(np.diff(corpus.sentence[kept])) + 1
        text = np.insert(corpus.lemma[kept].astype(np.int64), breaks, -1)
        trie = Trie(self.word, self.n_words, len(self.vocabulary))
        return np.bincount(trie.find(text)[0], minlength=trie.n_nodes)[trie.parent]


def document_word_counts(corpus: Corpus) -> "sparse.csr_array":
    """Count each lemma's uses as a noun, adjective or verb in each document."""
    from scipy import sparse

    content = corpus.has_tag(*CONTENT_TAGS)
    cells = (corpus.document[content], corpus.lemma[content])
    shape = (int(corpus.document.max(initial=0)) + 1, len(corpus.lemmas))
    return sparse.csr_array((np.ones(len(cells[0])), cells), shape=shape)


def positions_in(vocabulary: pl.Series, words: pl.Series) -> np.ndarray:
    """Give each word's row in a list of distinct words, or -1."""
    rows = pl.int_range(len(vocabulary), eager=True)
    return words.replace_strict(vocabulary, rows, default=-1).cast(pl.Int64).to_numpy()
