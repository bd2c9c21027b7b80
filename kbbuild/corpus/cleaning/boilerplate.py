"""Find long passages that many documents repeat, and leave each in one of them."""

from collections import Counter
from collections.abc import Sequence

import numpy as np
import polars as pl

from kbbuild.arrays import expand_ranges
from kbbuild.corpus.cleaning.prints import Prints

MIN_WORDS = 20


class Passages:
    """The shortest runs of whole sentences, on and back from each one, that are long enough."""

    def __init__(self, prints: Prints, min_documents: int) -> None:
        self._prints, self._min_documents = prints, min_documents
        word, document = prints.sentence_word, prints.sentence_document
        # Only a sentence that is frequent itself can be in a frequent run.
        _, kind, counts = np.unique(prints.sentence_hash, return_inverse=True, return_counts=True)
        at = np.flatnonzero(counts[kind] >= min_documents)
        ends = np.searchsorted(word, word[at] + MIN_WORDS)
        starts = np.searchsorted(word, word[at + 1] - MIN_WORDS, side="right") - 1
        start, end = np.concatenate([at, starts]), np.concatenate([ends, at + 1])
        inside = (start >= 0) & (end < len(word))
        inside[inside] = document[start[inside]] == document[end[inside] - 1]
        start, end = start[inside], end[inside]
        # Each sentence's hash times its place in the run, from two running sums.
        place = np.arange(len(document), dtype=np.uint64)
        plain, weighted = (
            np.concatenate([np.zeros(1, np.uint64), np.cumsum(values)])
            for values in (prints.sentence_hash, prints.sentence_hash * place)
        )
        key = (
            weighted[end]
            - weighted[start]
            - (plain[end] - plain[start]) * (place[start] - np.uint64(1))
        )
        self._runs = pl.DataFrame(
            {"key": key, "start": start, "end": end, "document": document[start]}
        )

    def repeated(self, counted: np.ndarray) -> np.ndarray:
        """Mark the sentences in passages that enough of the counted documents have."""
        runs = self._runs.filter(counted[self._runs["document"].to_numpy()])
        runs = runs.filter(pl.col("document").n_unique().over("key") >= self._min_documents)
        marks = np.zeros(len(self._prints.sentence_hash), dtype=bool)
        marks[expand_ranges(runs["start"].to_numpy(), runs["end"].to_numpy())[1]] = True
        return marks


def without_repeats(
    documents: Sequence[bytes], prints: Prints, is_boilerplate: np.ndarray
) -> tuple[dict[int, str], Counter[str]]:
    """Keep each sentence of boilerplate in the first document that has it.

    Gives the documents that change, and how many documents lost each passage.
    """
    document, byte = prints.sentence_document, prints.sentence_byte
    at = np.flatnonzero(is_boilerplate)
    runs = (
        pl.DataFrame({"at": at, "document": document[at], "key": prints.sentence_hash[at]})
        .filter(pl.col("document") > pl.col("document").min().over("key"))
        .group_by("document", run=pl.col("at") - pl.int_range(pl.len()), maintain_order=True)
        .agg(start=pl.first("at"), end=pl.last("at") + 1)
        .group_by("document", maintain_order=True)
        .agg("start", "end")
    )
    changed, dropped = {}, Counter[str]()
    for number, starts, ends in runs.iter_rows():
        data, kept, done, lost = documents[number], [], 0, set()
        for first, last in zip(starts, ends, strict=True):
            start = _opening(data, byte[first])
            is_inside = last < len(document) and document[last] == number
            end = _opening(data, byte[last]) if is_inside else len(data)
            kept += [data[done:start], b"\n\n" + b"\f" * data.count(b"\f", start, end)]
            lost.add(" ".join(data[start:end].decode().split()))
            done = end
        changed[number] = b"".join([*kept, data[done:]]).decode()
        dropped.update(lost)
    return changed, dropped


def _opening(data: bytes, word: int) -> int:
    """Go back from a sentence's first word over the quotes and brackets that open it."""
    while word and data[word - 1] in b"\"'([":
        word -= 1
    return word
