"""A category with its members, and the two tables that hold all of them."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Literal

import numpy as np
import polars as pl

# Most terms are far from most categories, and their order must survive rounding.
DECIMALS = 7
_CATEGORIES = pl.Schema(
    {"category": pl.String, "key": pl.String, "kind": pl.String, "hypernym_id": pl.UInt32}
)
_MEMBERS = pl.Schema(
    {"concept_id": pl.UInt32, "category": pl.String, "score": pl.Float64, "assigned": pl.Boolean}
)


@dataclass(frozen=True, eq=False)
class Category:
    """The three arrays have one entry for each concept that has a score in the category."""

    name: str
    key: str
    kind: Literal["seeded", "discovered"]
    hypernym_id: int | None
    concept_id: np.ndarray
    score: np.ndarray
    assigned: np.ndarray


def category_tables(
    categories: Sequence[Category], statements: pl.DataFrame
) -> tuple[pl.DataFrame, pl.DataFrame]:
    """Give the categories and their members, with the user's statements overriding the scores.

    `statements` has concept_id, category and member, with one row for each pair.
    """
    listed = pl.DataFrame(
        [(each.name, each.key, each.kind, each.hypernym_id) for each in categories],
        _CATEGORIES,
        orient="row",
    )
    found = [
        pl.DataFrame(
            {
                "concept_id": each.concept_id,
                "category": pl.repeat(each.name, len(each.score), eager=True),
                "score": each.score.astype(np.float64).round(DECIMALS),
                "assigned": each.assigned,
            },
            _MEMBERS,
        )
        for each in categories
    ]
    stated = statements.select("concept_id", "category", "member").drop_nulls("concept_id")
    members = (
        pl.concat([_MEMBERS.to_frame(), *found])
        .join(stated, on=["concept_id", "category"], how="full", coalesce=True)
        .join(listed, on="category", how="semi")
        .select(
            "concept_id",
            "category",
            score=pl.coalesce(pl.col("member").cast(pl.Float64), "score"),
            assigned=pl.coalesce("member", "assigned"),
            curated=pl.col("member").is_not_null(),
        )
    )
    return listed.sort("category"), members.sort("concept_id", "category")
