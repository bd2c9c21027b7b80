"""Decide which concepts of a vocabulary the drafts are."""

from collections.abc import Callable

import polars as pl

from kbbuild.alignment.support import context_support
from kbbuild.corpus.columns import Corpus
from kbbuild.inputs.vocabulary import Vocabulary

Resolve = Callable[[pl.Series], pl.DataFrame]  # labels to rows of `matched` and `draft`

MATCHES = pl.Schema(
    {"draft": pl.UInt32, "iri": pl.String, "match": pl.String, "support": pl.Float64}
)

_MARGIN = 1.5  # how many times the support of its rivals a homonym needs
_QUALIFIER = r"^(.+?)\s*\([^()]+\)$"
_ACRONYM = r"^[\p{Lu}\d]{1,6}s?$"


def match_vocabulary(
    vocabulary: Vocabulary, resolve: Resolve, mentions: pl.DataFrame, corpus: Corpus
) -> pl.DataFrame:
    """Give at most one row a draft. `match` is `exact`, `close`, or `doubtful` for no link.

    A label that is an acronym or has a qualifier announces that it is ambiguous, and needs the
    contexts' support. So does the choice between homonyms. One word that is only an alternative
    label, and has no support, is a close match. A concept has at most one exact match.
    """
    labels = vocabulary.labels_in(corpus.language)
    bare = labels.with_columns(matched=pl.col("label").str.extract(_QUALIFIER)).drop_nulls()
    labels = pl.concat([labels.with_columns(matched="label"), bare])
    risky = (pl.col("matched") != pl.col("label")) | pl.col("matched").str.contains(_ACRONYM)
    pairs = (
        labels.join(resolve(labels["matched"].unique().sort()), on="matched")
        .with_columns(risky=risky, preferred=pl.col("role") == "pref")
        .sort("draft", "iri", "risky", ~pl.col("preferred"), "matched")
        .unique(["draft", "iri"], keep="first", maintain_order=True)
    )
    if pairs.is_empty():
        return MATCHES.to_frame()
    pairs = pairs.with_columns(support=context_support(pairs, mentions, corpus, vocabulary))

    # Where a label is one concept's name and another's synonym, the name has a head start.
    plain = pl.col("preferred") & ~pl.col("risky")
    pairs = pairs.with_columns(strength=pl.col("support") * (1 + 2 * plain) + plain)
    pairs = pairs.sort("draft", -pl.col("strength"), "iri")
    rival = pl.col("strength").shift(-1).over("draft")
    best = pairs.with_columns(rival=rival).filter(pl.col("draft").is_first_distinct())
    supported = pl.col("support") > 0
    wins = pl.col("rival").is_null() | (pl.col("strength") > _MARGIN * pl.col("rival"))
    sure = supported | pl.col("preferred") | pl.col("matched").str.contains(r"\w\W+\w")
    best = best.with_columns(linked=wins & (supported | ~pl.col("risky")), sure=sure)
    best = best.sort(
        "iri", ~(pl.col("linked") & pl.col("sure")), ~plain, -pl.col("strength"), "draft"
    )
    match = (
        pl.when(~pl.col("linked"))
        .then(pl.lit("doubtful"))
        .when(pl.col("sure") & pl.col("iri").is_first_distinct())
        .then(pl.lit("exact"))
        .otherwise(pl.lit("close"))
    )
    return best.with_columns(match=match).select(MATCHES.names()).cast(MATCHES).sort("draft")
