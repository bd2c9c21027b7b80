"""List the terms that the user's vocabularies lack, each with a place where it might go."""

from collections.abc import Mapping

import polars as pl

from kbbuild.relations.reach import Ancestors

_NEIGHBOURS = 3
_SCHEMA = {
    "concept_id": pl.UInt32,
    **dict.fromkeys(["label", "suggested_parent", "parent_iri", "reason"], pl.String),
    "frequency": pl.UInt32,
}


def missing_terms(tables: Mapping[str, pl.DataFrame], *, any_vocabulary: bool) -> pl.DataFrame:
    """Give the unmatched term concepts, most frequent first.

    The parent is the nearest ancestor that has a match; failing that, the vocabulary's parent of
    a noun's near neighbour in the term space that has an exact one.
    """
    concepts, matches = tables["concepts"], tables["matches"].sort("match", "iri")
    place = {row["concept_id"]: row for row in matches.to_dicts()}  # an exact match comes last
    broader = tables["relations"].filter(relation="type_of").filter(pl.col("source") != "upper")
    ancestors = Ancestors(
        broader.sort(-pl.col("confidence"), "object_id")
        .select("subject_id", "object_id")
        .iter_rows()
    )
    terms = concepts.filter(pl.col("frequency") > 0, any_vocabulary, kind="term", is_name=False)
    beside = (
        tables["neighbours"]
        .filter(pl.col("rank") <= _NEIGHBOURS)
        .join(terms.filter(pl.col("part_of_speech") != "ADJ"), on="term_id", how="semi")
        .join(terms.select("concept_id", neighbour_id="term_id", like="label"), on="neighbour_id")
        .join(matches.filter(match="exact").drop_nulls("parent_iri"), on="concept_id")
        .sort("rank", "concept_id", "iri", descending=True)
    )
    sibling = {row["term_id"]: row for row in beside.to_dicts()}
    rows = []
    for at, term_id, label, frequency in terms.select(
        "concept_id", "term_id", "label", "frequency"
    ).rows():
        if at in place:
            continue
        suggestion: tuple[str | None, ...] = (None, None, None)
        if above := next((place[up] for up in ancestors.of(at) if up in place), None):
            suggestion = (above["label"], above["iri"], "broader in the corpus")
        elif like := sibling.get(term_id):
            suggestion = (like["parent_label"], like["parent_iri"], f"used like {like['like']}")
        rows.append((at, label, *suggestion, frequency))
    return pl.DataFrame(rows, _SCHEMA, orient="row").sort(
        "frequency", "label", descending=[True, False]
    )
