"""What speaks against splitting a term, whatever its contexts show."""

import polars as pl

# What the odds of a second sense are divided by.
DOUBT_OF_PLAIN, _DOUBT_OF_PHRASE = 8, 4
_MIN_USES = 12
_AS_HEAD = 0.15  # the least share of a noun's uses that end their phrase


def with_doubts(found: pl.DataFrame) -> pl.DataFrame:
    """Lower `confidence` by what is known of each term, and add `may_split`.

    Takes the columns of select/terms, `n_listed` (the term's senses in the dictionary) and
    `smallest` (the uses of its rarest sense).
    A phrase is seldom ambiguous, since its words fix one another's sense. A term that the
    dictionary gives one sense, or that is nearly always a modifier (`basal`), is only suggested.
    """
    plain = pl.col("n_listed") == 1
    plain |= pl.col("n_closing") < _AS_HEAD * pl.col("frequency")
    doubt = (
        pl.when(plain)
        .then(DOUBT_OF_PLAIN)
        .when(pl.col("label").str.contains(" "))
        .then(_DOUBT_OF_PHRASE)
        .otherwise(1)
    )
    confidence = pl.col("confidence")
    return found.with_columns(
        confidence=confidence / (confidence + doubt * (1 - confidence)),
        may_split=~plain & (pl.col("smallest") >= _MIN_USES),
    )
