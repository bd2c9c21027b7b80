"""Reduce text to the string that all its variants share: the stem, from which keys are made.

A phrase's stem is its tokens' stems run together, so `air flow`, `Air-flows` and `airflow` meet.
Spaces remain only where they keep different terms apart: around function words, and after numbers
and some adjectives.
"""

import polars as pl

from kbbuild.terms.languages import Profile

HYPHEN = "[-‐‑–]"
# Too short to trust to case folding when they stand alone: `AIDS`, `US`, `WHO`.
SHORT_ACRONYM = r"^\p{Lu}{2,4}(?:['’]?s)?$"

_PIECE = r"'s\b|[\p{L}\p{M}\p{N}]+|\S"
_TEXT = pl.col("text")


def tidy(text: pl.Expr) -> pl.Expr:
    """Remove the differences that readers do not see, such as ligatures and kinds of apostrophe."""
    return (
        text.str.normalize("NFKC")
        .str.replace_all("[\u00ad\u200b\u2060\ufeff]", "")
        .str.replace_all("[’ʼ]", "'")
        .str.replace_all(HYPHEN, "-")
    )


def stems_of(texts: pl.Series, profile: Profile, lemmas: pl.DataFrame) -> pl.Series:
    """Give the stem of each token or phrase.

    `lemmas` (lower, lemma) serves languages whose plurals do not follow from spelling.
    """
    if texts.is_empty():  # compiling the rules is most of the cost of a small call
        return pl.Series(dtype=pl.String)
    joining = r"(\S)-([\p{L}\p{N}])"
    pieces = (
        texts.to_frame("text")
        .select(
            # Twice, because matches cannot overlap, as they would in `a-b-c`.
            tidy(_TEXT)
            .str.replace_all(joining, "$1 $2")
            .str.replace_all(joining, "$1 $2")
            .str.extract_all(_PIECE)
        )
        .with_row_index()
        .explode("text", empty_as_null=True)
    )
    distinct = pieces.select(_TEXT.drop_nulls().unique())
    return (
        pieces.join(
            _piece_stems(distinct, profile, lemmas), on="text", how="left", maintain_order="left"
        )
        .group_by(pl.col("index").set_sorted(), maintain_order=True)
        .agg("stem")["stem"]
        .list.join("")
    )


def _piece_stems(pieces: pl.DataFrame, profile: Profile, lemmas: pl.DataFrame) -> pl.DataFrame:
    lower, stem = pl.col("lower"), pl.col("stem")
    pieces = pieces.with_columns(lower=_TEXT.str.to_lowercase())
    if profile.plurals:
        singular = _rewritten(lower, profile.plurals)
    else:
        singular = lower.replace(lemmas["lower"], lemmas["lemma"])
    capitals = _TEXT.str.contains(r"^\p{Lu}{2,}$")
    return pieces.with_columns(
        stem=pl.when(_TEXT.str.contains(r"\p{Lu}.*[\p{Lu}\d]s$"))
        .then(lower.str.head(-1))
        .when(capitals | _TEXT.str.ends_with("S") | lower.is_in(profile.invariant))
        .then(lower)
        .otherwise(singular)
    ).select(
        "text",
        stem=pl.when(lower.is_in(profile.function_words) & ~capitals)
        .then(" " + lower + " ")
        .when(lower.str.contains(profile.possessive))
        .then(pl.lit(""))
        .when(stem.is_in(profile.compounding))
        .then(stem + " ")
        .otherwise(_rewritten(stem, profile.spellings).str.replace_all(r"(\d+)", "$1 ")),
    )


def _rewritten(word: pl.Expr, rules: list[list[str]]) -> pl.Expr:
    for pattern, replacement in rules:
        word = word.str.replace_all(pattern, replacement)
    return word
