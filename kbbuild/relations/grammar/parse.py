"""The shallow parse of a whole corpus, and the concepts that its phrases name."""

from dataclasses import dataclass

import numpy as np
import polars as pl

from kbbuild.arrays import expand_ranges
from kbbuild.corpus.columns import Corpus
from kbbuild.relations.grammar.clauses import Clauses
from kbbuild.relations.grammar.repairs import repaired
from kbbuild.relations.grammar.tokens import structural_tokens
from kbbuild.relations.grammar.units import Units, find_units
from kbbuild.relations.grammar.words import Words
from kbbuild.relations.patterns.model import PatternSet

_HEAD_FIRST = ("fr", "es")


@dataclass(frozen=True)
class Mentions:
    """Mentions of concepts, nested ones included, in order of their start."""

    concept: np.ndarray
    start: np.ndarray
    end: np.ndarray
    known: np.ndarray  # of a term that the user listed
    name: np.ndarray  # of an entity or another proper name


@dataclass(frozen=True)
class Parse:
    """All that patterns are matched against."""

    corpus: Corpus
    words: Words
    units: Units
    clauses: Clauses
    mentions: Mentions
    holds: np.ndarray  # marks the units in which a mention starts
    known_ends: np.ndarray  # marks the last token of each mention of a known term

    def has(self, mask: np.ndarray, start: np.ndarray, end: np.ndarray) -> np.ndarray:
        """Mark the token spans that hold one of the marked forms."""
        row, position = expand_ranges(start, end)
        return np.bincount(row[mask[self.corpus.form[position]]], minlength=len(start)) > 0

    def named_by(self, start: np.ndarray, head: np.ndarray, limit: np.ndarray) -> pl.DataFrame:
        """List the mentions that hold each phrase's head, from `start` and up to `limit`.

        Gives row, concept_id, start, end, known and name, with each row's longest mention first.
        """
        mentions = self.mentions
        row, found = expand_ranges(
            np.searchsorted(mentions.start, start), np.searchsorted(mentions.start, head, "right")
        )
        fits = (mentions.end[found] > head[row]) & (mentions.end[found] <= limit[row])
        row, found = row[fits], found[fits]
        return pl.DataFrame(
            {
                "row": row,
                "concept_id": mentions.concept[found],
                "start": mentions.start[found],
                "end": mentions.end[found],
                "known": mentions.known[found],
                "name": mentions.name[found],
            }
        ).sort("row", pl.col("start") - pl.col("end"), "start", "concept_id")


def parse_corpus(corpus: Corpus, mentions: Mentions, patterns: PatternSet) -> Parse:
    """Chunk the corpus. Names and known terms stay in one piece, whatever their tags."""
    single = corpus.form[mentions.start[mentions.end - mentions.start == 1]]
    words, head_first = Words(corpus, patterns, single), corpus.language in _HEAD_FIRST
    whole = (mentions.known | mentions.name) & (mentions.end - mentions.start > 1)
    tokens = structural_tokens(corpus, words, (mentions.start[whole], mentions.end[whole]))
    known_ends = np.zeros(len(corpus), dtype=bool)
    known_ends[mentions.end[mentions.known] - 1] = True
    symbol = repaired(tokens, words, known_ends=known_ends, head_first=head_first)
    units = find_units(corpus, words, tokens, symbol, head_first=head_first)
    holds = np.zeros(len(units.end) + 1, dtype=bool)
    holds[np.searchsorted(units.end, mentions.start.astype(units.end.dtype), "right")] = True
    return Parse(corpus, words, units, Clauses(units, words), mentions, holds, known_ends)
