"""Read text that is already annotated, in the CoNLL-U format of Universal Dependencies."""

from collections.abc import Sequence

import polars as pl

from kbbuild.corpus.columns import Corpus, Tag
from kbbuild.corpus.tagged import TAGGED_WORDS, corpus_of_words
from kbbuild.corpus.tokens import FORM
from kbbuild.errors import BuildError

_FIELDS = {"id": 0, "form": 1, "lemma": 2, "tag": 3, "misc": 9}


def read_conllu(texts: Sequence[str] | pl.Series, language: str, names: Sequence[str]) -> Corpus:
    """Make each text a document. `names` are for error messages."""
    line, identifier = pl.col("line"), pl.col("id")
    fields = line.str.split("\t")
    rows = (
        pl.DataFrame({"line": pl.Series(texts, dtype=pl.String).str.split("\n")})
        .with_row_index("text")
        .explode("line")
        .with_columns(line.str.strip_chars_end("\r"))
        .with_columns(
            sentence=((line.str.strip_chars() == "") | pl.col("text").is_first_distinct()).cum_sum()
        )
        .filter(line.str.strip_chars() != "", ~line.str.starts_with("#"))
        .with_columns(
            n_fields=fields.list.len(),
            **{name: fields.list.get(at, null_on_oob=True) for name, at in _FIELDS.items()},
        )
    )
    _check(rows, names)
    # Empty nodes (8.1) have no text.
    words = _surface_words(rows.filter(~identifier.str.contains(".", literal=True)))
    words = words.with_columns(
        starts=pl.col("sentence").is_first_distinct(),
        spaced=pl.col("space_after").shift(fill_value=True),
        lemma=pl.when(pl.col("lemma").is_in(["_", ""])).then(FORM).otherwise("lemma"),
    )
    return corpus_of_words(words.select(TAGGED_WORDS.names()), language)


def _check(rows: pl.DataFrame, names: Sequence[str]) -> None:
    is_word = pl.col("id").str.contains(r"^[0-9]+$")
    problems = {
        "does not have ten tab-separated fields": pl.col("n_fields") != 10,
        "does not start with a word number": ~pl.col("id").str.contains(
            r"^[0-9]{1,9}([-.][0-9]{1,9})?$"
        ),
        "has no form": FORM.str.strip_chars() == "",
        "has no Universal Dependencies tag (NOUN, ADJ, ...) in its fourth field": is_word
        & ~pl.col("tag").is_in([tag.name for tag in Tag]),
    }
    for problem, condition in problems.items():
        for text, line in rows.filter(condition).select("text", "line").head(1).iter_rows():
            raise BuildError(
                f"{names[text]}: the line {line[:80]!r} {problem}. "
                "Correct it, or supply the document as plain text."
            )


def _surface_words(rows: pl.DataFrame) -> pl.DataFrame:
    """Resolve multiword tokens.

    Words that spell their token (do + n't) stay words. Any other token (du = de + le) stays
    whole, with the tag and lemma of its first word, so that sentences read as they were written.
    """
    number, last = pl.col("number"), pl.col("last")
    rows = rows.with_columns(
        number=pl.col("id").str.extract(r"^(\d+)").cast(pl.Int64),
        last=pl.col("id").str.extract(r"-(\d+)$").cast(pl.Int64),
        space_after=~pl.col("misc").str.contains("SpaceAfter=No", literal=True),
    )
    is_range = last.is_not_null()

    def of_range(name: str) -> pl.Expr:
        return pl.when(is_range).then(name).forward_fill()

    inside = (
        (number <= of_range("last")) & (of_range("sentence") == pl.col("sentence"))
    ).fill_null(False)
    rows = rows.with_columns(
        token=(is_range | ~inside).cum_sum(),
        inside=inside,
        surface=of_range("form"),
        token_space=of_range("space_after"),
    ).filter(~is_range)
    inside, token = pl.col("inside"), pl.col("token")
    spelt = rows.filter(inside).group_by("token").agg(FORM.str.join("") == pl.first("surface"))
    fused = inside & ~token.is_in(spelt.filter("form")["token"].implode())
    return rows.with_columns(
        form=pl.when(fused).then("surface").otherwise(FORM),
        space_after=pl.when(inside)
        .then(pl.col("token_space") & (fused | token.is_last_distinct()))
        .otherwise("space_after"),
    ).filter(~fused | token.is_first_distinct())
