"""Broader links that entity types, categories and vocabularies propose, and their pooling."""

from collections.abc import Iterable

import networkx as nx
import polars as pl

PAIR = ["subject_id", "object_id"]
PROPOSALS = pl.Schema(
    {"subject_id": pl.UInt32, "object_id": pl.UInt32, "confidence": pl.Float64, "source": pl.String}
)
# The user's own data is trusted above anything inferred from the corpus, and below the curator.
_GIVEN_CONFIDENCE = 0.95
_MAX_INFERRED = 0.99


def entity_type_links(concepts: pl.DataFrame) -> pl.DataFrame:
    """Put each named entity under the concept of its type."""
    typed = concepts.drop_nulls("type_id").select(subject_id="concept_id", object_id="type_id")
    return _proposals(typed, pl.lit(_GIVEN_CONFIDENCE), "entity_type")


def category_links(categories: pl.DataFrame, members: pl.DataFrame) -> pl.DataFrame:
    """Put the members that the user vouched for under their category's hypernym."""
    pairs = (
        members.filter("assigned", "curated")
        .join(categories.drop_nulls("hypernym_id").select("category", "hypernym_id"), on="category")
        .select(subject_id="concept_id", object_id="hypernym_id")
    )
    return _proposals(pairs, pl.lit(0.8), "category")


def vocabulary_links(
    labels: pl.DataFrame, vocabulary_labels: pl.DataFrame, broader: pl.DataFrame
) -> pl.DataFrame:
    """Link each concept that a vocabulary has to its nearest ancestors that the corpus has too.

    A label that several concepts share, on either side, says nothing about which is meant, so it
    matches only where just one of them prefers it.
    """
    ours, theirs = _unambiguous(labels, "concept_id"), _unambiguous(vocabulary_labels, "iri")
    matches = (
        ours.join(theirs, on="text")
        .sort("rank_right", "rank", "concept_id", "iri")
        .unique("iri", keep="first", maintain_order=True)
        .unique("concept_id", keep="first", maintain_order=True)
    )
    concept = dict(matches.select("iri", "concept_id").iter_rows())
    # Edges that leave a matched concept start from a node of their own, so that a walk upwards
    # ends at the first match that it meets.
    graph = nx.DiGraph([(concept.get(iri, iri), above) for iri, above in broader.iter_rows()])
    pairs = [
        (subject, concept[above])
        for subject in concept.values()
        if subject in graph
        for above in nx.descendants(graph, subject)
        if above in concept
    ]
    table = pl.DataFrame(pairs, schema=dict.fromkeys(PAIR, pl.UInt32), orient="row")
    return _proposals(table, pl.lit(_GIVEN_CONFIDENCE), "vocabulary")


def pool(proposals: Iterable[pl.DataFrame]) -> pl.DataFrame:
    """Give one row a pair, named after its strongest source.

    Formula:
        1 - product(1 - confidence) over the sources, each counted once
    """
    return (
        pl.concat([table.select(PROPOSALS.names()).cast(PROPOSALS) for table in proposals])
        .filter(pl.col("subject_id") != pl.col("object_id"))
        .sort("confidence", "source", descending=[True, False])
        .unique([*PAIR, "source"], keep="first", maintain_order=True)
        .group_by(PAIR)
        .agg(
            (1 - (1 - pl.col("confidence")).product())
            .clip(0, _MAX_INFERRED)
            .round(3)
            .alias("confidence"),
            pl.col("source").first(),
        )
        .sort(PAIR)
    )


def _proposals(pairs: pl.DataFrame, confidence: pl.Expr, source: str) -> pl.DataFrame:
    return pairs.select(*PAIR, confidence=confidence, source=pl.lit(source)).cast(PROPOSALS)


def _unambiguous(labels: pl.DataFrame, owner: str) -> pl.DataFrame:
    text = pl.col("label").str.to_lowercase().str.replace_all(r"[\s-]+", " ")
    return (
        labels.select(owner, text=text, rank=(pl.col("role") != "pref").cast(pl.UInt8))
        .filter(pl.col("rank") == pl.col("rank").min().over("text"))
        .unique()
        .filter(pl.col("text").is_unique())
    )
