"""Count how each candidate is used, for rankers and for the test for fragments."""

import numpy as np
import polars as pl

from kbbuild.corpus.columns import Tag
from kbbuild.terms.candidates.nesting import splits_compound
from kbbuild.terms.candidates.text import FORM, Text, after, before
from kbbuild.terms.candidates.words import Words
from kbbuild.terms.variants.case import Casing


def count_occurrences(
    text: Text, words: Words, casing: Casing, spans: pl.DataFrame, n_terms: int
) -> pl.DataFrame:
    """Count each term's occurrences, and those in the settings that tell terms from phrases."""
    term, start, end, opens, closes, acronym = (
        spans[name].to_numpy() for name in ("term_id", "start", "end", "opens", "closes", "acronym")
    )
    corpus, last = text.corpus, end - 1

    def tally(terms: np.ndarray) -> pl.Series:
        return pl.Series(np.bincount(terms, minlength=n_terms), dtype=pl.UInt32)

    def count(marks: np.ndarray) -> pl.Series:
        return tally(np.compress(marks, term))

    def between(left: str, right: str) -> np.ndarray:
        opened = before(text.where(FORM.is_in(list(left))))
        return opened[start] & after(text.where(FORM.is_in(list(right))))[last]

    document = corpus.sentence_document[corpus.sentence[start]]
    pair = np.sort((term.astype(np.int64) << 32) + document)
    first_in_document = pair[np.diff(pair, prepend=-1) > 0] >> 32
    capital = text.where(FORM.str.contains(r"^\p{Lu}"))
    n_hyphens = np.cumsum(text.hyphen, dtype=np.int32)
    running = ~casing.forced[start] & ~acronym
    name_word = casing.own_capital & words.in_phrase
    inside = ~text.opens_sentence
    beside_name = (before(name_word) & inside)[start] & capital[start]
    beside_name |= after(name_word & inside)[last] & capital[last]
    return pl.DataFrame(
        {
            "frequency": tally(term),
            "n_documents": tally(first_in_document),
            "n_whole": count(opens & closes),
            "n_opening": count(opens),
            "n_closing": count(closes),
            "n_split": count(splits_compound(text, words, start, end)),
            "n_in_name": count(beside_name & ~acronym & (not text.profile.capitalises_nouns)),
            "n_mid_sentence": count(running),
            "n_capitalised": count(running & capital[start] & capital[last]),
            "n_proper": count(corpus.tag[last] == Tag.PROPN),
            "n_bracketed": count(between("([", ")]")),
            "n_quoted": count(between("\"'“‘«„", "\"'”’»“")),
            "n_hyphenated": count(n_hyphens[last] > n_hyphens[start]),
            "has_acronym": count(acronym) > 0,
        }
    )
