"""Find the candidates' forms in text from outside the corpus, a batch at a time."""

from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass
from typing import TypeVar

import numpy as np
import polars as pl

from kbbuild.terms.measures.trie import Trie
from kbbuild.terms.measures.words import JOINERS, positions_in

T = TypeVar("T")

BATCH_CHARACTERS = 4_000_000

# Punctuation is a token, so that no match crosses it; hyphens and slashes count as spaces.
_TOKEN = rf"[\p{{L}}\p{{M}}\p{{N}}]+|[^\s{''.join(reversed(JOINERS))}]"


def tokens(texts: pl.Series) -> pl.Series:
    """Split each text into a list of lower-case tokens."""
    plain = texts.str.normalize("NFC").str.to_lowercase().str.replace_all("’", "'")
    return plain.str.extract_all(_TOKEN)


def comparable(texts: pl.Series) -> pl.Series:
    """Give phrases in a spelling that ignores case, hyphens and spacing."""
    return tokens(texts).list.join(" ")


@dataclass(frozen=True, eq=False)
class Batch:
    """Some whole documents, and the phrases in them."""

    n_documents: int
    n_words: int
    symbol: np.ndarray  # each token's row in the finder's vocabulary, or -1
    document: np.ndarray  # each token's document, counted within the batch
    matches: pl.DataFrame  # term_id, document, start, end


class PhraseFinder:
    """Matches forms whatever their case and hyphens, nested ones included."""

    def __init__(self, forms: pl.DataFrame) -> None:
        """Index a table of `term_id` and `form`."""
        phrases = tokens(forms["form"])
        words = phrases.explode(empty_as_null=False)
        self.vocabulary = words.unique().sort()
        lengths = phrases.list.len().to_numpy().astype(np.int64)
        self._trie = Trie(positions_in(self.vocabulary, words), lengths, len(self.vocabulary))
        self._terms = forms.select("term_id", node=pl.Series(self._trie.node)).unique()

    def scan(self, documents: Iterable[str]) -> Iterator[Batch]:
        """Search the documents, holding only a few at once."""
        for texts in batches(documents, len):
            # The full stop keeps a match from running on into the next document.
            split = tokens(pl.Series(texts, dtype=pl.String) + " .")
            flat = split.explode(empty_as_null=False)
            symbol = positions_in(self.vocabulary, flat).copy()
            lengths = split.list.len().to_numpy().astype(np.int64)
            symbol[np.cumsum(lengths) - 1] = -1
            document = np.repeat(np.arange(len(texts)), lengths)
            node, start, end = self._trie.find(symbol)
            found = pl.DataFrame(
                {"node": node, "document": document[start], "start": start, "end": end}
            )
            n_words = int(flat.str.contains(r"^[\p{L}\p{N}]").sum())
            yield Batch(len(texts), n_words, symbol, document, found.join(self._terms, on="node"))


def batches(texts: Iterable[T], length: Callable[[T], int]) -> Iterator[list[T]]:
    """Gather texts until they are long enough for array work to pay."""
    batch: list[T] = []
    size = 0
    for text in texts:
        batch.append(text)
        size += length(text)
        if size >= BATCH_CHARACTERS:
            yield batch
            batch, size = [], 0
    if batch:
        yield batch


def count_terms(matches: pl.DataFrame, n_terms: int) -> np.ndarray:
    """Count each candidate's rows."""
    return np.bincount(matches["term_id"].to_numpy(), minlength=n_terms)


def count_hits(matches: pl.DataFrame, n_terms: int) -> np.ndarray:
    """Count the documents that hold each candidate."""
    return count_terms(matches.select("term_id", "document").unique(), n_terms)
