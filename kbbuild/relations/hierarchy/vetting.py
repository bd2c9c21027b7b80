"""Weigh inferred broader links against the lexicon, the contexts and compositionality."""

import numpy as np
import polars as pl

from kbbuild.corpus.columns import Tag
from kbbuild.relations.hierarchy import lexicon
from kbbuild.relations.hierarchy.classes import BINOMIAL, CLASSES
from kbbuild.relations.hierarchy.profiles import Profiles
from kbbuild.relations.hierarchy.proposals import PAIR
from kbbuild.relations.hierarchy.word_classes import word_classes

_CONFIRMED_CONFIDENCE = 0.95
# An English closed compound that the lexicon lacks stands if it is used this much like its head.
_ALIKE, _ALIKE_CONFIDENCE = 0.25, 0.75
# Only for terms this frequent does the lack of any likeness mean something.
_WELL_ATTESTED = 20
_UNLIKE = 0.03
_RARE_SENSE = 0.1


def vet_head_links(
    links: pl.DataFrame, profiles: Profiles, *, min_compositionality: float
) -> pl.DataFrame:
    """Add the `reason` for blocking each head link, or null, and adjust its confidence.

    vague: the head only counts or sorts (`sediment type`). not_a_kind: it is a species' epithet.
    lexicon: the compound is listed, and not under its head (`sea lion`). idiomatic: its
    compositionality is low. contexts: it is frequent, yet used like neither its head nor the
    head's other kinds.
    """
    links = _with_evidence(links, profiles)
    links = links.with_columns(family=_family_likeness(links, profiles))
    closed = pl.col("source") == "compound"
    listed_whole = pl.col("listed") & (closed | pl.col("longer_entry"))
    unlike = (pl.max_horizontal("similarity", "family") < _UNLIKE) & (
        pl.min_horizontal("frequency", "object_frequency") >= _WELL_ATTESTED
    )
    reason = (
        pl.when("vague")
        .then(pl.lit("vague"))
        .when("binomial")
        .then(pl.lit("not_a_kind"))
        .when(pl.col("confirmed") & listed_whole)
        .then(None)
        .when(listed_whole & (closed | _other_class(links, profiles.senses)))
        .then(pl.lit("lexicon"))
        .when(pl.col("compositionality") < min_compositionality)
        .then(pl.lit("idiomatic"))
        .when(unlike)
        .then(pl.lit("contexts"))
    )
    floor = (
        pl.when(pl.col("confirmed") & listed_whole)
        .then(_CONFIRMED_CONFIDENCE)
        .when(closed & (pl.col("similarity") >= _ALIKE))
        .then(_ALIKE_CONFIDENCE)
    )
    # The lexicon and the vectors cannot say which sense of a split head is meant.
    confidence = (
        pl.when("object_split").then("confidence").otherwise(pl.max_horizontal("confidence", floor))
    )
    return links.select(*PAIR, confidence, "source", reason=reason)


def vet_stated_links(
    links: pl.DataFrame, profiles: Profiles, probability: np.ndarray
) -> pl.DataFrame:
    """Revise the confidence of links that sentences state, and block those to what has no kinds.

    Formula:
        logit(confidence) + 2 * confirmed - 2 * contradicted + 2 * (same_class - 0.5)
            + 2 * similarity + (n_documents > 1) - 0.4 * ln(frequency / n_documents)

        same_class is the overlap of the two concepts' class probabilities. The last term allows
        for chance: a term that occurs a thousand times will somewhere stand in a pattern. The
        weights are rounded from a logistic regression on 260 model-labelled links.
    """
    links = _with_evidence(links, profiles)
    subject, broader = (probability[links[end].to_numpy()] for end in PAIR)
    organism = CLASSES.index("organism")
    links = links.with_columns(
        same_class=np.sqrt(subject * broader).sum(axis=1) - 0.5,
        organisms=np.minimum(subject[:, organism], broader[:, organism]) > 0.5,
        classed=subject.any(axis=1) & broader.any(axis=1),
    )
    # Without contexts to choose a sense, two classes that differ are no evidence against a link.
    same_class = (
        pl.when(pl.col("classed") & (pl.col("similarity").is_not_null() | pl.col("is_entity")))
        .then("same_class")
        .otherwise(pl.col("same_class").clip(0))
    )
    contradicted = (
        pl.col("both_whole") & pl.col("reversed")
        | pl.col("whole") & pl.col("listed") & pl.col("organisms")
    ) & ~pl.col("confirmed")
    given = pl.col("confidence").clip(0.01, 0.99)
    logit = (
        (given / (1 - given)).log()
        + pl.col("confirmed") * (1 + pl.col("object_whole"))
        - 2 * contradicted
        + 2 * same_class
        + 2 * pl.col("similarity").fill_null(0).clip(0)
        + (pl.col("n_documents") > 1)
        - 0.4 * (pl.col("frequency") / pl.col("n_documents")).clip(1).log()
    )
    reason = pl.when("vague").then(pl.lit("vague")).when("no_kinds").then(pl.lit("not_a_kind"))
    return links.select(
        *PAIR, "source", confidence=(1 / (1 + (-logit).exp())).round(3), reason=reason
    )


def _with_evidence(links: pl.DataFrame, profiles: Profiles) -> pl.DataFrame:
    """Add what the profiles say about the two ends of each link."""
    table = profiles.table
    # Another language's words are only guesses at English ones: enough for a class, not a link.
    senses = profiles.senses if profiles.language == "en" else profiles.senses.clear()
    entries = senses.select("concept_id", "whole", length=pl.col("word").str.len_chars()).unique()
    ends = table.join(entries, on="concept_id", how="left", maintain_order="left")
    subject, broader = (ends[links[end]] for end in PAIR)
    vague = broader["label"].str.to_lowercase().is_in(list(word_classes(profiles.language).vague))
    vague |= broader["head"].is_in(list(word_classes(profiles.language).vague)) & (
        broader["n_words"] == 1
    )
    not_noun = broader["head_tag"].is_in([Tag.ADJ, Tag.ADV]) & ~broader["known"]
    not_noun &= broader["length"].is_null()
    return links.with_columns(
        subject["frequency"],
        subject["compositionality"],
        similarity=profiles.similarity(*links[PAIR]),
        object_frequency=broader["frequency"],
        object_split=broader["sense"].is_not_null(),
        binomial=subject["label"].str.contains(BINOMIAL)
        & broader["length"].is_null()
        & (profiles.language == "en"),
        is_entity=subject["kind"] == "entity",
        vague=(vague & ~broader["known"]).fill_null(False),
        no_kinds=(broader["is_name"] | not_noun).fill_null(False),
        listed=subject["length"].is_not_null() & broader["length"].is_not_null(),
        longer_entry=(subject["length"] > broader["length"]).fill_null(False),
        object_whole=broader["whole"].fill_null(False),
        whole=subject["whole"].fill_null(False),
        both_whole=(subject["whole"] & broader["whole"]).fill_null(False),
        confirmed=_is_under(links["subject_id"], links["object_id"], senses),
        reversed=_is_under(links["object_id"], links["subject_id"], senses),
    )


def _is_under(below: pl.Series, above: pl.Series, senses: pl.DataFrame) -> np.ndarray:
    """Mark the pairs in which some sense of the first is, or is under, a sense of the second."""
    pairs = pl.DataFrame({"concept_id": below, "above": above}).with_row_index("row")
    pairs = pairs.join(senses.select("concept_id", "synset"), on="concept_id")
    found = (
        pairs.join(lexicon.lineage(pairs["synset"]), on="synset")
        .join(
            senses.select("share", above="concept_id", ancestor="synset"), on=["above", "ancestor"]
        )
        # `dog` can be short for `hot dog`, but that is not what the concept `dog` means.
        .filter((pl.col("synset") != pl.col("ancestor")) | (pl.col("share") >= _RARE_SENSE))
    )
    return np.isin(np.arange(len(below)), found["row"].to_numpy())


def _other_class(links: pl.DataFrame, senses: pl.DataFrame) -> pl.Series:
    """Mark the subjects that are living things, or of a class that their head is rarely of.

    The lexicon's tree of living things is complete enough for its silence to count. Elsewhere it
    often files a compound beside its head: an amino acid is an organic compound there.
    """
    shares = senses.group_by("concept_id", "class").agg(pl.col("share").sum())
    shared = (
        links.select(PAIR)
        .with_row_index("row")
        .join(shares.select("class", subject_id="concept_id"), on="subject_id")
        .join(shares.rename({"concept_id": "object_id"}), on=["object_id", "class"])
        .filter(pl.col("class") != "organism", pl.col("share") >= 2 * _RARE_SENSE)
    )
    return pl.Series(~np.isin(np.arange(len(links)), shared["row"].to_numpy()))


def _family_likeness(links: pl.DataFrame, profiles: Profiles) -> pl.Series:
    """Give each subject's cosine with the sum of the other terms that have its head."""
    own = profiles.vectors[links["subject_id"].to_numpy()]
    heads, family = np.unique(links["object_id"].to_numpy(), return_inverse=True)
    sums = np.zeros((len(heads), own.shape[1]))
    np.add.at(sums, family, own)
    others = sums[family] - own
    length = np.linalg.norm(others, axis=1)
    known = own.any(axis=1) & (length > 1e-3)
    cosine = np.divide(
        (own * others).sum(axis=1), length, out=np.full(len(own), np.nan), where=known
    )
    return pl.Series(cosine.round(3), nan_to_null=True)
