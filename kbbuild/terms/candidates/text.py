"""The corpus as extraction sees it: each token's spelling, stem and hash."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np
import polars as pl

from kbbuild.arrays import expand_ranges
from kbbuild.corpus.columns import Corpus, Tag
from kbbuild.terms.candidates.hashing import Hashes
from kbbuild.terms.languages import Profile
from kbbuild.terms.variants.stems import SHORT_ACRONYM, stems_of, tidy

FORM, LOWER = pl.col("form"), pl.col("lower")
# Added to the hash of a short acronym that stands alone, to part `AIDS` from `aids`.
ACRONYM_MARK = np.uint64(0xC2B2AE3D27D4EB4F)


def before(marks: np.ndarray) -> np.ndarray:
    """Give each item the mark of the one before it."""
    return np.concatenate([[False], marks])[:-1]


def after(marks: np.ndarray) -> np.ndarray:
    """Give each item the mark of the one after it."""
    return np.concatenate([marks, [False]])[1:]


@dataclass(frozen=True, eq=False)
class Text:
    """A corpus with its language's profile. String work is done on `types`, once a form."""

    corpus: Corpus
    profile: Profile

    @cached_property
    def types(self) -> pl.DataFrame:
        """A row for each of the corpus's forms: form, lower, and the row of `lower` in `lemmas`."""
        return (
            self.corpus.forms.to_frame("form")
            .with_columns(lower=tidy(FORM).str.to_lowercase())
            .with_columns(word=LOWER.rank("dense").cast(pl.Int32) - 1)
        )

    def of_types(self, expression: pl.Expr) -> np.ndarray:
        """Evaluate an expression on `types`."""
        return self.types.select(expression).to_series().to_numpy()

    def where(self, condition: pl.Expr) -> np.ndarray:
        """Evaluate an expression on `types`, and give it for each token."""
        return self.of_types(condition).take(self._form_index)

    @cached_property
    def _form_index(self) -> np.ndarray:
        return self.form.astype(np.intp)  # or NumPy would convert it at every look-up

    def count_by_word(self, marks: np.ndarray) -> np.ndarray:
        """Count marked tokens for each form, together with the forms that differ only in case."""
        word = self.of_types(pl.col("word"))
        counts = np.bincount(self.corpus.form.compress(marks), minlength=len(word))
        return np.bincount(word, counts)[word]

    @cached_property
    def opens_sentence(self) -> np.ndarray:
        """Whether each token is the first of its sentence."""
        opens = np.ones(len(self.corpus), dtype=bool)
        opens[1:] = self.corpus.sentence[1:] != self.corpus.sentence[:-1]
        return opens

    def sentence_counts(self, marks: np.ndarray) -> np.ndarray:
        """Count the marked tokens of each sentence."""
        return np.bincount(
            self.corpus.sentence.compress(marks), minlength=len(self.corpus.sentence_text)
        )

    @cached_property
    def form(self) -> np.ndarray:
        """Each token's row in `types`, with words in an ALL-CAPITAL passage spelt as elsewhere."""
        form, n_types = self.corpus.form, len(self.types)
        capitals = self.of_types(FORM.str.contains(r"^\p{Lu}{2,}$"))[form]
        has_small = self.of_types(FORM.str.contains(r"\p{Ll}"))
        shouting = (self.sentence_counts(has_small[form]) == 0) & (
            self.sentence_counts(capitals) > 1
        )
        long = capitals & self.of_types(FORM.str.len_chars() > 4)[form]
        # Acronyms stand in pairs too (`US EPA`), but seldom beside a long word in capitals.
        paired = capitals & before(capitals) & ~self.opens_sentence & (long | before(long))
        shouted = (capitals & shouting[self.corpus.sentence]) | paired | after(paired)
        usual = (
            self.types.with_row_index()
            .with_columns(count=np.bincount(form[~shouted], minlength=n_types))
            .select(pl.col("index").get(pl.col("count").arg_max()).over("word"))
        )
        spelt = form.copy()
        spelt[shouted] = usual["index"].to_numpy()[form[shouted]]
        return spelt

    @cached_property
    def lemmas(self) -> pl.DataFrame:
        """Each lower-case word with its commonest lemma as a noun or inflecting adjective.

        Other readings are left out: the verb `bear` says nothing of the noun `bearing`. A word
        that is mostly a participle only loses its ending: `geïnstalleerde`.
        """
        corpus = self.corpus
        tags = [Tag.NOUN, Tag.PROPN, *([Tag.ADJ] if self.profile.inflects_adjectives else [])]
        nominal = corpus.has_tag(*tags) & ~self.where(FORM.str.contains(r"\p{Lu}{2}"))
        word = self.of_types(pl.col("word"))[self.form[nominal]]
        best = (
            pl.DataFrame({"word": word, "lemma": corpus.lemma[nominal]})
            .group_by("word", "lemma")
            .len()
            .sort("len", "lemma", descending=[True, False])
            .unique("word", keep="first")
        )
        best = best.select("word", lemma=corpus.lemmas.gather(best["lemma"]))
        verbal = self.count_by_word(corpus.tag == Tag.VERB) > self.count_by_word(nominal)
        bare = LOWER.str.replace(self.profile.participle_ending, "${1}")
        return (
            self.types.select("word", "lower", verbal=pl.Series(verbal))
            .unique("word")
            .join(best, on="word", how="left")
            .sort("word")
            .select(
                "lower",
                lemma=pl.when(LOWER.is_in(self.profile.invariant))
                .then(LOWER)
                .when("verbal", bare != LOWER, LOWER.str.contains(self.profile.participle))
                .then(bare)
                .otherwise(pl.coalesce("lemma", "lower")),
            )
        )

    @cached_property
    def lemma_of_type(self) -> pl.Series:
        """The lemma of each row of `types`. An acronym is its own, but for a plural s."""
        own = FORM.str.replace(r"(\p{Lu})'?s$", "$1").str.to_lowercase()
        lemma = self.lemmas["lemma"].gather(self.types["word"])
        acronym = FORM.str.contains(r"\p{Lu}{2}")
        return self.types.select(pl.when(acronym).then(own).otherwise(lemma)).to_series()

    @cached_property
    def hyphen(self) -> np.ndarray:
        """Whether each token is a hyphen within a word."""
        glued = self.corpus.glued
        letter_follows = after(glued & self.where(FORM.str.contains(r"^[\p{L}\p{N}]")))
        return self.where(LOWER == "-") & glued & letter_follows

    def stems_of(self, texts: pl.Series) -> pl.Series:
        """Give the stems of any words or phrases."""
        return stems_of(texts, self.profile, self.lemmas)

    @cached_property
    def stems(self) -> pl.Series:
        """The stem of each row of `types`, then the empty stem of a hyphen."""
        return pl.concat([self.stems_of(self.types["form"]), pl.Series([""])])

    @cached_property
    def stem(self) -> np.ndarray:
        """Each token's row in `stems`."""
        return np.where(self.hyphen, np.uint32(len(self.types)), self.form)

    @cached_property
    def hashes(self) -> Hashes:
        """The hashes of `stems`."""
        return Hashes.of(self.stems)

    @cached_property
    def _short_acronym(self) -> np.ndarray:
        return self.where(FORM.str.contains(SHORT_ACRONYM))

    def is_lone_acronym(self, start: np.ndarray, end: np.ndarray) -> np.ndarray:
        """Mark the spans that are one short word in capitals."""
        return self._short_acronym[start] & (end - start == 1)

    def variant_hashes(self, start: np.ndarray, end: np.ndarray) -> np.ndarray:
        """Give spans a hash that their inflections and spellings share."""
        value = self.hashes.of_spans(self.stem, start, end)
        value[self.is_lone_acronym(start, end)] += ACRONYM_MARK
        return value

    def span_stems(self, start: np.ndarray, end: np.ndarray) -> pl.Series:
        """Give the stems of spans."""
        row, position = expand_ranges(start, end)
        return join_rows(self.stems.gather(self.stem[position]), row)

    def keys(self, start: np.ndarray, end: np.ndarray) -> pl.Series:
        """Give the text that `variant_hashes` stands for."""
        key = self.span_stems(start, end).str.strip_chars()
        return key.str.to_uppercase().zip_with(pl.Series(self.is_lone_acronym(start, end)), key)


def lists_of(items: pl.Series, row: np.ndarray) -> pl.Series:
    """Gather items into one list for each run of equal, ascending rows."""
    table = pl.DataFrame({"row": pl.Series(row).set_sorted(), "item": items})
    return table.group_by("row", maintain_order=True).agg("item")["item"]


def join_rows(strings: pl.Series, row: np.ndarray, separator: str = "") -> pl.Series:
    """Join the strings of each run of equal, ascending rows."""
    return lists_of(strings, row).list.join(separator)
