"""The annotated corpus: one row a token, every column an integer."""

from collections.abc import Callable
from dataclasses import dataclass
from enum import IntEnum
from functools import cached_property

import numpy as np
import polars as pl


class Tag(IntEnum):
    """The Universal Dependencies parts of speech."""

    ADJ = 0
    ADP = 1
    ADV = 2
    AUX = 3
    CCONJ = 4
    DET = 5
    INTJ = 6
    NOUN = 7
    NUM = 8
    PART = 9
    PRON = 10
    PROPN = 11
    PUNCT = 12
    SCONJ = 13
    SYM = 14
    VERB = 15
    X = 16


@dataclass(frozen=True, eq=False)
class Corpus:
    """Tokens in reading order. A position is a row number; spans are half-open.

    A token's form is exactly the text of its sentence from `start_char` on. Token columns are
    unsigned, so cast before subtracting.
    """

    language: str
    form: np.ndarray  # uint32, a row of `forms`
    lemma: np.ndarray  # uint32, a row of `lemmas`
    tag: np.ndarray  # uint8, a Tag
    sentence: np.ndarray  # uint32, ascending; no sentence is empty
    start_char: np.ndarray  # uint32, characters from the start of the sentence
    forms: pl.Series  # distinct, sorted, as written
    lemmas: pl.Series  # distinct, sorted, lower case
    sentence_text: pl.Series
    sentence_document: np.ndarray  # uint32, ascending, a row of the documents table

    def __len__(self) -> int:
        return len(self.form)

    @cached_property
    def end_char(self) -> np.ndarray:
        """Where each token ends in its sentence."""
        return self.start_char + self.forms.str.len_chars().to_numpy()[self.form]

    @cached_property
    def glued(self) -> np.ndarray:
        """Whether each token follows the one before it without a space."""
        glued = np.zeros(len(self), dtype=bool)
        glued[1:] = (self.start_char[1:] == self.end_char[:-1]) & (
            self.sentence[1:] == self.sentence[:-1]
        )
        return glued

    @cached_property
    def document(self) -> np.ndarray:
        """Each token's row in the documents table."""
        return self.sentence_document[self.sentence]

    @cached_property
    def sentence_start(self) -> np.ndarray:
        """The position of each sentence's first token, then the number of tokens."""
        sentences = np.arange(len(self.sentence_text) + 1, dtype=self.sentence.dtype)
        return np.searchsorted(self.sentence, sentences)

    def has_tag(self, *tags: Tag) -> np.ndarray:
        """Mark the tokens that carry one of the tags."""
        marks = np.zeros(len(self), dtype=bool)
        for tag in tags:
            marks |= self.tag == int(tag)  # a plain int keeps the comparison in 8 bits
        return marks

    def text(self, start: np.ndarray, end: np.ndarray) -> pl.Series:
        """Give the text of spans, each of which lies within a sentence."""
        first = self.start_char[start]
        length = self.end_char[end - 1] - first
        sentences = self.sentence_text.gather(self.sentence[start])
        return sentences.str.slice(pl.Series(first), pl.Series(length))

    def tables(self) -> dict[str, pl.DataFrame]:
        """Give the tables that `from_tables` reads."""
        return {
            "tokens": pl.DataFrame(
                {
                    "form": self.form,
                    "lemma": self.lemma,
                    "tag": self.tag,
                    "sentence_id": self.sentence,
                    "start_char": self.start_char,
                }
            ),
            "forms": self.forms.to_frame("form"),
            "lemmas": self.lemmas.to_frame("lemma"),
            "sentences": pl.DataFrame(
                {"document": self.sentence_document, "text": self.sentence_text}
            ).with_row_index("sentence_id"),
        }

    @classmethod
    def from_tables(cls, language: str, read: Callable[[str], pl.DataFrame]) -> "Corpus":
        """Assemble a corpus from the tables that `tables` gave."""
        tokens, sentences = read("tokens"), read("sentences")
        return cls(
            language=language,
            form=tokens["form"].to_numpy(),
            lemma=tokens["lemma"].to_numpy(),
            tag=tokens["tag"].to_numpy(),
            sentence=tokens["sentence_id"].to_numpy(),
            start_char=tokens["start_char"].to_numpy(),
            forms=read("forms")["form"],
            lemmas=read("lemmas")["lemma"],
            sentence_text=sentences["text"],
            sentence_document=sentences["document"].to_numpy(),
        )
