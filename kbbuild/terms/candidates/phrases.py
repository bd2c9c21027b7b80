"""Find given phrases wherever they occur, whatever their tags."""

import numpy as np
import polars as pl

from kbbuild.terms.candidates.hashing import BASE, Hashes, is_among, prefix_hashes
from kbbuild.terms.candidates.text import ACRONYM_MARK, Text
from kbbuild.terms.variants.stems import SHORT_ACRONYM

_FILTER_BITS = 25


def find_phrases(text: Text, stems: pl.Series) -> tuple[np.ndarray, np.ndarray]:
    """Give the spans whose stem is one of these, within hyphenated words too.

    A span grows while its hash may be that of a prefix, as in a trie, so the time hardly depends
    on the number of phrases.
    """
    may_be_prefix = np.zeros(2**_FILTER_BITS, dtype=bool)
    may_be_prefix[_slot(prefix_hashes(stems))] = True
    wanted = Hashes.of(stems).value
    hashes, stem = text.hashes, text.stem
    visible = (text.stems != "").to_numpy()
    ends_sentence = np.append(text.opens_sentence[1:], True)

    start = np.flatnonzero((may_be_prefix[_slot(hashes.value)] & visible)[stem]).astype(np.int32)
    last = start
    value, shift = hashes.value[stem[start]], hashes.shift[stem[start]]
    starts, ends = [start[:0]], [start[:0]]
    while len(start):
        found = is_among(value, wanted) & visible[stem[last]]
        starts.append(start[found])
        ends.append(last[found] + 1)
        following = stem[np.minimum(last + 1, len(stem) - 1)]
        value = value + shift * hashes.value[following]
        going = np.flatnonzero(may_be_prefix[_slot(value)] & ~ends_sentence[last])
        start, last, value = start[going], last[going] + 1, value[going]
        shift = shift[going] * hashes.shift[following[going]]
    return np.concatenate(starts), np.concatenate(ends)


def known_stems(text: Text, terms: pl.Series) -> pl.DataFrame:
    """Give listed terms their `stem`, and the `variant` hash that their occurrences have."""
    # A list wholly in capitals, as old thesauri are, says nothing about acronyms.
    shouted = not terms.str.contains(r"\p{Ll}").any() and terms.str.contains(r"\p{Lu}{6}").any()
    spelt = terms.str.to_lowercase() if shouted else terms
    stems = text.stems_of(spelt)
    mark = spelt.str.contains(SHORT_ACRONYM).to_numpy() * ACRONYM_MARK
    return pl.DataFrame(
        {
            "term": terms,
            "stem": stems,
            "variant": Hashes.of(stems).value + mark,
            "lower_case": spelt == spelt.str.to_lowercase(),
        }
    )


def with_acronym_readings(known: pl.DataFrame, occurring: np.ndarray) -> pl.DataFrame:
    """Let a term listed in lower case (`dna`) mean the acronym, if it never occurs as written."""
    variant = known["variant"].to_numpy()
    absent = ~is_among(variant, occurring) & known["lower_case"].to_numpy()
    return known.with_columns(variant=variant + absent * ACRONYM_MARK)


def _slot(value: np.ndarray) -> np.ndarray:
    return ((value * BASE) >> np.uint64(64 - _FILTER_BITS)).astype(np.int32)
