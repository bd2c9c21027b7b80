"""Tell a word's own capitals from those that a sentence start or a heading gave it."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np
import polars as pl

from kbbuild.arrays import expand_ranges
from kbbuild.corpus.columns import Tag
from kbbuild.terms.candidates.text import FORM, Text, before, join_rows


@dataclass(frozen=True, eq=False)
class Casing:
    """Evidence on capitals, for each token."""

    text: Text

    @cached_property
    def titled(self) -> np.ndarray:
        """Whether the token is written like `Turbine`."""
        return self.text.where(FORM.str.contains(r"^\p{Lu}[\p{Ll}\p{M}]+$"))

    @cached_property
    def _small(self) -> np.ndarray:
        return self.text.where(FORM.str.contains(r"^[\p{Ll}\p{M}]+$"))

    @cached_property
    def forced(self) -> np.ndarray:
        """Whether the token's place would give it a capital, whatever the word."""
        text, corpus = self.text, self.text.corpus
        has_letter = text.where(FORM.str.contains(r"\p{L}"))
        opening = text.opens_sentence | before(text.where(FORM.str.contains(r"^[:•*|>.!?]+$")))
        for _ in range(3):  # past a bullet, a number or a quotation mark
            opening |= before(opening & ~has_letter)
        content = corpus.has_tag(Tag.NOUN, Tag.ADJ, Tag.VERB, Tag.AUX, Tag.ADV)
        heading = text.sentence_counts(self._small & content) == 0
        return opening | heading[corpus.sentence]

    @cached_property
    def own_capital(self) -> np.ndarray:
        """Whether the token is a word that has a capital in running text."""
        text = self.text
        capital = text.count_by_word(self.titled & ~self.forced)
        lead = np.sign(capital - text.count_by_word(self._small)).astype(np.int8)[text.form]
        tags = [Tag.PROPN, *([Tag.NOUN] if text.profile.capitalises_nouns else [])]
        return self.titled & ((lead > 0) | ((lead == 0) & text.corpus.has_tag(*tags)))

    def spellings(self, start: np.ndarray, end: np.ndarray) -> pl.DataFrame:
        """Give spans as `written`, as they would be in running text (`natural`), and whether
        their capitals are `doubtful`.

        A span with any capital of its own is a name, and keeps them all: `Long Island`.
        """
        text = self.text
        row, position = expand_ranges(start, end)
        form = text.form[position]
        space = ~text.corpus.glued[position] & (position > start[row])
        n_types = len(text.types)
        pieces = pl.concat([text.types["form"], text.types["form"].str.to_lowercase()])
        pieces = pl.concat([pieces, " " + pieces])
        piece = form + 2 * n_types * space

        def anywhere(marks: np.ndarray) -> np.ndarray:
            return np.bincount(row[marks], minlength=len(start)) > 0

        titled, own = self.titled[position], self.own_capital[position]
        doubtful = titled & self.forced[position]
        lowered = doubtful & ~own
        named = titled & ~lowered
        if text.profile.capitalises_nouns:
            named &= text.corpus.tag[position] == Tag.PROPN
        lowered &= ~anywhere(named)[row]
        written = join_rows(pieces.gather(piece), row)
        changed = anywhere(lowered)
        redo = changed[row]
        natural = join_rows(pieces.gather((piece + n_types * lowered)[redo]), row[redo])
        return pl.DataFrame(
            {
                "written": written,
                "natural": written.clone().scatter(np.flatnonzero(changed), natural),
                "doubtful": anywhere(doubtful),
            }
        )
