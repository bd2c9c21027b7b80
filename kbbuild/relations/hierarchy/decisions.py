"""The curator's decisions about relations, which outrank everything inferred."""

import polars as pl

from kbbuild.errors import BuildError
from kbbuild.relations.hierarchy.graph import cycle_closing_links
from kbbuild.relations.inventory import RELATIONS

TRIPLE = ["subject_id", "relation", "object_id"]


def relation_decisions(decisions: pl.DataFrame) -> pl.DataFrame:
    """Give the last word on each triple: line, subject_id, relation, object_id and `wanted`."""
    removal = pl.col("action") == "remove"
    return (
        decisions.select(
            "line",
            "place",
            "subject_id",
            pl.when(removal).then("value").otherwise("action").alias("relation"),
            "object_id",
            wanted=~removal,
        )
        .filter(pl.col("relation").is_in(list(RELATIONS)))
        .drop_nulls()
        .sort("line", *TRIPLE)
        .unique(TRIPLE, keep="last", maintain_order=True)
    )


def apply_decisions(relations: pl.DataFrame, decided: pl.DataFrame) -> pl.DataFrame:
    """Take out the removed relations, put in the stated ones, and mark those as `curated`."""
    stated = decided.filter("wanted").select(
        *TRIPLE, confidence=pl.lit(1.0), source=pl.lit("curator"), curated=pl.lit(True)
    )
    inferred = relations.join(decided, on=TRIPLE, how="anti").with_columns(curated=pl.lit(False))
    return pl.concat([inferred.select(stated.columns).cast(stated.schema), stated])


def require_acyclic(decided: pl.DataFrame, labels: pl.Series) -> None:
    """Refuse a cycle of stated `type_of` links: nothing could settle which of them is wrong."""
    stated = decided.filter("wanted", pl.col("relation") == "type_of")
    line = {(row[0], row[1]): row[2] for row in stated["subject_id", "object_id", "line"].rows()}
    for (subject, _), path in cycle_closing_links(list(line)).items():
        cycle = [subject, *path]
        lines = sorted(line[link] for link in zip(cycle, path, strict=False))
        place = stated["place"][0].rpartition(", ")[0]
        raise BuildError(
            f"{place}, line{'s' if len(lines) > 1 else ''} {', '.join(map(str, lines))}: `type_of` "
            f"goes round in a cycle ({' > '.join(labels[concept] for concept in cycle)}). "
            "Delete or reverse one of these decisions."
        )
