"""List the forms in which each term is written, and choose its label among them."""

import numpy as np
import polars as pl

from kbbuild.arrays import expand_ranges
from kbbuild.corpus.columns import Tag
from kbbuild.counting import count_keys
from kbbuild.terms.candidates.hashing import BASE, first_rows, rows_among, sequence_hashes
from kbbuild.terms.candidates.text import Text
from kbbuild.terms.variants.case import Casing

# A plural must be this much commoner than the singular to be the label (`natural resources`),
# a capitalised form than one in lower case, and `X of Y` than `Y X` or a poor label than any other.
_SINGULAR_WEIGHT = 32
_SINGULAR_NAME_WEIGHT = 2  # a name keeps its usual number: `Marshall Islands`
_COMPOUND_WEIGHT = 16
_LOWER_CASE_WEIGHT = 3
# A term before a noun is hyphenated and singular by rule (`sea-level rise`), which says little.
_MODIFIER_WEIGHT = 1 / 16
# Nor does the capital of `Bay` in `Tampa Bay`. Powers of two, so that sums are exact in any order.
_IN_NAME_WEIGHT = 1 / 256


def find_usages(text: Text, casing: Casing, spans: pl.DataFrame) -> tuple[pl.DataFrame, np.ndarray]:
    """Group occurrences that are alike in term, spelling, tags and place, so that strings are
    built once a group.

    Gives the groups, each with one example's start and end, its `form`, `frequency` and `weight`
    as evidence for the label; and the group of each occurrence.
    """
    start, end = spans["start"].to_numpy(), spans["end"].to_numpy()
    corpus = text.corpus
    detail = corpus.tag * np.uint8(4) + casing.forced * np.uint8(2) + corpus.glued
    likeness = sequence_hashes(text.form, start, end) * BASE + spans["term_id"].to_numpy()
    likeness = (likeness * BASE) ^ sequence_hashes(detail, start, end)
    distinct = count_keys([likeness])[0]
    usage = rows_among(likeness, distinct)
    first = first_rows(usage, len(distinct))
    frequency = np.bincount(usage, minlength=len(first))
    n_closing = np.bincount(usage[spans["closes"].to_numpy()], minlength=len(first))
    n_whole = np.bincount(
        usage[(spans["opens"] & spans["closes"]).to_numpy()], minlength=len(first)
    )

    row, position = expand_ranges(start[first], end[first])
    inflected = (text.lemma_of_type != text.types["lower"]).to_numpy()[text.form[position]]
    # What follows a preposition keeps its number: `law of large numbers`.
    n_prepositions = np.cumsum(corpus.tag[position] == Tag.ADP)
    inflected &= n_prepositions == n_prepositions[position == start[first][row]][row]
    usages = spans.select("term_id", "start", "end", "variant", "acronym", "turned")[
        first
    ].with_columns(
        *casing.spellings(start[first], end[first]),
        frequency=pl.Series(frequency, dtype=pl.UInt32),
        weight=np.where(
            casing.titled[start[first]] & ~casing.forced[start[first]],
            n_whole + _IN_NAME_WEIGHT * (frequency - n_whole),
            n_closing + _MODIFIER_WEIGHT * (frequency - n_closing),
        ),
        n_inflected=np.bincount(row[inflected], minlength=len(first)),
    )
    return _with_natural_case(usages), usage


def _with_natural_case(usages: pl.DataFrame) -> pl.DataFrame:
    """Spell a form at a sentence start or in a heading as the same term is spelt elsewhere."""
    usages = usages.with_columns(lower=pl.col("written").str.to_lowercase())
    same = ["term_id", "lower"]
    attested = (
        usages.filter(~pl.col("doubtful"))
        .join(usages.filter("doubtful"), on=same, how="semi")
        .group_by(*same, "written")
        .agg(pl.sum("frequency"))
        .sort("frequency", "written", descending=True)
        .unique(same, keep="first")
        .select(*same, attested="written")
    )
    return (
        usages.join(attested, on=same, how="left", maintain_order="left")
        .with_columns(
            form=pl.when("doubtful").then(pl.coalesce("attested", "natural")).otherwise("written")
        )
        .drop("lower", "attested", "natural", "written", "doubtful")
    )


def gather_forms(usages: pl.DataFrame, poor_label: str) -> pl.DataFrame:
    """Give each term's forms, most frequent first, with a `preference` for each as the label."""
    form = pl.col("form")
    spelt_out = pl.when(~pl.col("is_acronym")).then("n_inflected")
    singular = pl.col("n_inflected") == spelt_out.min().over("term_id")
    capitalised = form.str.contains(r"\b\p{Lu}\p{Ll}|\p{Lu}{5}")
    is_name = (capitalised * pl.col("weight")).sum() > _LOWER_CASE_WEIGHT * (
        (~capitalised & ~pl.col("is_acronym")) * pl.col("weight")
    ).sum()
    singular_weight = (
        pl.when(is_name.over("term_id")).then(_SINGULAR_NAME_WEIGHT).otherwise(_SINGULAR_WEIGHT)
    )
    return (
        usages.group_by("term_id", "form")
        .agg(
            pl.sum("frequency", "weight"),
            pl.min("n_inflected", "turned"),
            is_acronym=pl.col("acronym").any(),
        )
        .with_columns(
            preference=pl.col("weight")
            * pl.when(singular).then(singular_weight).otherwise(1)
            * pl.when(capitalised).then(1).otherwise(_LOWER_CASE_WEIGHT)
            * pl.when(pl.col("turned") | form.str.contains(poor_label))
            .then(1)
            .otherwise(_COMPOUND_WEIGHT)
        )
        .sort("term_id", "frequency", "form", descending=[False, True, False])
        .with_row_index("form_id")
        .drop("weight", "n_inflected", "turned")
    )


def choose_labels(forms: pl.DataFrame) -> pl.DataFrame:
    """Give each term's best form, in order of term. An acronym never beats its expansion."""
    return forms.sort(
        "term_id",
        "is_acronym",
        "listed",
        "preference",
        "form",
        descending=[False, False, True, True, False],
    ).filter(pl.col("term_id").is_first_distinct())
