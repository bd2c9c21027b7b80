"""English nouns with the kinds of thing that they can name, cut from WordNet 3.0.

`training/category_kinds.py` makes the tables. In other languages, every look-up finds nothing.
"""

from dataclasses import dataclass
from functools import cache
from importlib.resources import files

import numpy as np
import polars as pl
from scipy import sparse


@dataclass(frozen=True, eq=False)
class Kinds:
    """One entry a kind, such as `bird`. Each realm, such as organisms, also has a vague kind."""

    names: list[str | None]  # None for a vague kind
    within: np.ndarray  # whether the row's kind is the column's, or lies under it
    same_realm: np.ndarray
    named_by_head: np.ndarray  # whether a proper name is of its head's kind: `Duke University`

    @property
    def is_named(self) -> np.ndarray:
        return np.array([name is not None for name in self.names])


@cache
def kinds() -> Kinds:
    """Give the list of kinds."""
    table = _table("kinds")
    within, broader = np.eye(len(table), dtype=np.float32), table["broader"].to_list()
    for kind, up in enumerate(broader):
        while up is not None:
            within[kind, up], up = 1, broader[up]
    realm = table["realm"].to_numpy()
    return Kinds(
        names=table["name"].to_list(),
        within=within,
        same_realm=(realm[:, None] == realm).astype(np.float32),
        named_by_head=table["named_by_head"].to_numpy(),
    )


def kind_shares(words: pl.Series, language: str, *, proper: bool = False) -> sparse.csr_array:
    """Give how each noun's use in general text is shared among the kinds: a row a noun."""
    nouns = _table("nouns").filter(pl.col("proper") == proper, pl.lit(language == "en"))
    found = closed(words).to_frame("word").with_row_index().join(nouns, on="word")
    share = found.select(pl.col("weight") / pl.col("weight").sum().over("index")).to_series()
    return sparse.csr_array(
        (
            share.to_numpy().astype(np.float32),
            (found["index"].to_numpy(), found["kind"].to_numpy()),
        ),
        shape=(len(words), len(kinds().names)),
    )


def sharing_a_sense(words: pl.Series, language: str) -> pl.DataFrame:
    """Give the positions, `one` and `other`, of nouns that share one of their first senses."""
    rows = closed(words).to_frame("word").with_row_index("one").filter(pl.lit(language == "en"))
    return (
        _table("synonyms")
        .join(rows, on="word")
        .join(rows, left_on="other", right_on="word")
        .select("one", other="one_right")
    )


def closed(words: pl.Series) -> pl.Series:
    """Close compounds up, as the tables do, so that `ground water` finds `groundwater`."""
    return words.str.to_lowercase().str.replace_all(r"[\s_-]", "")


@cache
def _table(name: str) -> pl.DataFrame:
    return pl.read_parquet((files(__package__) / "data" / f"en_{name}.parquet").read_bytes())
