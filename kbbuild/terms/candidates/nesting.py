"""Which candidates lie within which, and which are mere fragments of others."""

import numpy as np
import polars as pl

from kbbuild.arrays import expand_ranges
from kbbuild.corpus.columns import Tag
from kbbuild.terms.candidates.hashing import is_among
from kbbuild.terms.candidates.text import Text, after, before
from kbbuild.terms.candidates.words import Words

_NEARLY_ALWAYS = 0.9
_MANY_DOCUMENTS = 8


def find_nesting(spans: pl.DataFrame, usages: pl.DataFrame) -> pl.DataFrame:
    """Give term_id, longer_id and the `frequency` with which the first is within the second.

    `spans` is sorted by start. Occurrences of one usage hold the same terms, so one is examined.
    """
    start, end, term = (spans[name].to_numpy() for name in ("start", "end", "term_id"))
    longer = usages.filter(pl.col("end") - pl.col("start") > 1).sort("start")
    outer_start, outer_end = longer["start"].to_numpy(), longer["end"].to_numpy()
    row, inner = expand_ranges(
        np.searchsorted(start, outer_start), np.searchsorted(start, outer_end)
    )
    within = end[inner] <= outer_end[row]
    row, inner = row[within], inner[within]
    return (
        pl.DataFrame(
            {
                "term_id": term[inner],
                "longer_id": longer["term_id"].gather(row),
                "frequency": longer["frequency"].gather(row),
            }
        )
        .filter(pl.col("term_id") != pl.col("longer_id"))
        .group_by("term_id", "longer_id")
        .agg(pl.sum("frequency"))
        .sort("term_id", "longer_id")
    )


def splits_compound(text: Text, words: Words, start: np.ndarray, end: np.ndarray) -> np.ndarray:
    """Mark phrases that begin inside a pair of words that is hyphenated elsewhere.

    With `horizontal-axis` in the corpus, `horizontal axis wind turbine` does not hold an
    `axis wind turbine`.
    """
    value, shift, stem = text.hashes.value, text.hashes.shift, text.stem

    def pairs(left: np.ndarray, right: np.ndarray) -> np.ndarray:
        return value[stem[left]] + shift[stem[left]] * value[stem[right]]

    hyphen = np.flatnonzero(text.hyphen & after(words.in_phrase))
    continued = before(words.in_phrase) & ~text.opens_sentence
    row = np.flatnonzero(continued[start] & (end - start > 1))
    split = np.zeros(len(start), dtype=bool)
    split[row] = is_among(pairs(start[row] - 1, start[row]), pairs(hyphen - 1, hyphen + 1))
    return split | (before(text.hyphen)[start] & (end - start > 1))


def find_fragments(candidates: pl.DataFrame, nesting: pl.DataFrame) -> np.ndarray:
    """Mark the candidates that have no life outside longer ones.

    A fragment is nearly always within one and the same longer term (`level rise`), or within
    names (`San`), or splits a compound; or it is a long phrase that something always precedes.
    """
    frequency = candidates["frequency"].to_numpy()
    n_words = candidates["n_words"].to_numpy()
    # Being in `new turbine` or `cost of turbines` takes nothing from `turbine`.
    absorbing = ~(candidates["is_general"] | candidates["has_preposition"]).to_numpy()
    most = _most_within(nesting, absorbing)
    never_whole = candidates["n_whole"].to_numpy() <= (1 - _NEARLY_ALWAYS) * frequency
    # One sighting shows no habit.
    absorbed = (most >= _NEARLY_ALWAYS * frequency) & (frequency > 1)
    # A common noun's neighbour may be a mistagged verb, so it takes many documents: `dioxide`.
    widespread = candidates["n_documents"].to_numpy() >= _MANY_DOCUMENTS
    absorbed &= (n_words > 1) | (candidates["head_tag"] != Tag.NOUN).to_numpy() | widespread
    split = candidates["n_split"].to_numpy() >= _NEARLY_ALWAYS * frequency
    # One that starts within a name, `Horizon oil spill`, may have a stray opening.
    capital = candidates["label"].str.contains(r"^\p{Lu}\p{Ll}").to_numpy()
    never_opens = candidates["n_opening"].to_numpy() <= capital * (1 - _NEARLY_ALWAYS) * frequency
    tail = (n_words > 2) & never_opens & (most > 0)
    in_names = (candidates["n_in_name"].to_numpy() >= _NEARLY_ALWAYS * frequency) & (frequency > 2)
    # `U.S. Fish` looks whole, since `and Wildlife Service` starts a new phrase.
    is_name = candidates["is_name"].to_numpy()
    in_one_name = _most_within(nesting, is_name) >= _NEARLY_ALWAYS * frequency
    cut_name = is_name & in_one_name & (frequency > 2)
    return cut_name | (never_whole & (absorbed | split | tail | in_names))


def _most_within(nesting: pl.DataFrame, marked: np.ndarray) -> np.ndarray:
    """Count each candidate's occurrences in the marked candidate that holds it most often."""
    pairs = nesting.filter(marked[nesting["longer_id"].to_numpy()])
    most = np.zeros(len(marked), dtype=np.uint32)
    np.maximum.at(most, pairs["term_id"].to_numpy(), pairs["frequency"].to_numpy())
    return most
