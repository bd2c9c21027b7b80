"""Decide which concepts of a vocabulary the drafts are."""

from collections.abc import Callable

import polars as pl

from kbbuild.alignment.support import context_support
from kbbuild.corpus.columns import Corpus
from kbbuild.inputs.vocabulary import Vocabulary

Resolve = Callable[[pl.Series], pl.DataFrame]

# What a `Resolve` gives for labels. `as_written` is whether the corpus has that very spelling.
RESOLVED = pl.Schema(
    {"matched": pl.String, "draft": pl.UInt32, "as_written": pl.Boolean, "is_noun": pl.Boolean}
)
MATCHES = pl.Schema(
    {"draft": pl.UInt32, "iri": pl.String, "match": pl.String, "support": pl.Float64}
)

_MARGIN = 1.5  # how many times the support of its rivals a homonym needs
_SAME_FIELD = 0.03  # the share of the vocabulary, or of the drafts, that then has a namesake
_QUALIFIER = r"^(.+?)\s*\([^()]+\)$"
_ACRONYM = r"^[\p{Lu}\d]{1,6}s?$"


def match_vocabulary(
    vocabulary: Vocabulary, resolve: Resolve, mentions: pl.DataFrame, corpus: Corpus
) -> pl.DataFrame:
    """Give at most one row a draft. `match` is `exact`, `close`, or `doubtful` for no link;
    or `second`, which would be exact but for another draft.

    A label that is an acronym or has a qualifier announces that it is ambiguous, and needs the
    contexts' support. So do a word clipped from the preferred label (`debris` for `space
    debris`), and the choice between homonyms. A concept has at most one exact match.

    One word that a vocabulary of another field has needs support too, and is then a close match.
    So is an alternative label of one word that is clipped, is no noun, or has no support.
    """
    labels = vocabulary.labels_in(corpus.language)
    bare = labels.with_columns(matched=pl.col("label").str.extract(_QUALIFIER)).drop_nulls()
    labels = pl.concat([labels.with_columns(matched="label"), bare])
    # Some vocabularies write everything in capitals. In the others, `DAM` is not `dam`.
    n_capitals = (labels["label"] == labels["label"].str.to_uppercase()).sum()
    in_capitals = 2 * n_capitals > len(labels) and labels["label"].str.contains(r"\p{Lu}{7}").any()
    acronym = pl.col("matched").str.contains(_ACRONYM) & (not in_capitals)
    name = labels.filter(role="pref").group_by("iri").agg(name=pl.col("label").min())
    words = pl.col("name").str.to_lowercase().str.extract_all(r"\w+")
    clipped = words.list.contains(pl.col("matched").str.to_lowercase()) & (pl.col("role") != "pref")
    risky = (pl.col("matched") != pl.col("label")) | acronym | pl.col("clipped")
    pairs = (
        labels.join(resolve(labels["matched"].unique().sort()), on="matched")
        .filter(~acronym | pl.col("as_written"))
        .join(name, on="iri", how="left")
        .with_columns(clipped=clipped.fill_null(False))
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
    smaller = min(labels["iri"].n_unique(), mentions["draft"].n_unique())
    same_field = len(best) >= _SAME_FIELD * smaller
    synonym = supported & pl.col("is_noun") & ~pl.col("clipped")
    phrase = pl.col("matched").str.contains(r"\S\s+\S")
    sure = phrase | ((pl.col("preferred") | synonym) & same_field)
    safe = ~pl.col("risky") & (phrase | same_field)
    best = best.with_columns(linked=wins & (supported | safe), sure=sure)
    best = best.sort(
        "iri", ~(pl.col("linked") & pl.col("sure")), ~plain, -pl.col("strength"), "draft"
    )
    match = (
        pl.when(~pl.col("linked"))
        .then(pl.lit("doubtful"))
        .when(pl.col("sure") & pl.col("iri").is_first_distinct())
        .then(pl.lit("exact"))
        .when("sure")
        .then(pl.lit("second"))
        .otherwise(pl.lit("close"))
    )
    return best.with_columns(match=match).select(MATCHES.names()).cast(MATCHES).sort("draft")
