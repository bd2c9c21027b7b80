"""GENIA as a workspace, and scores of its categories against the experts' classes."""

import shutil
import tempfile
from collections.abc import Iterable, Iterator, Mapping
from contextlib import contextmanager
from pathlib import Path

import numpy as np
import polars as pl

from kbbuild.stages.memory import run_in_memory

Tables = dict[str, pl.DataFrame]
KEY = pl.col("term").str.to_lowercase().alias("key")


class Workspace:
    """A data folder whose stages before `categories` are run once."""

    def __init__(self, data: Path, params: dict) -> None:
        self.data, self.params = data, params
        self.tables = run_in_memory("links", data=data, params=params, say=lambda _: None)

    def categorise(self, seeds: pl.DataFrame, **params: object) -> Tables:
        seeds.select("term", "category").write_csv(self.data / "categories.csv")
        if seeds.is_empty():
            (self.data / "categories.csv").unlink()
        return run_in_memory(
            "categories",
            data=self.data,
            params=self.params | params,
            tables=self.tables,
            say=lambda _: None,
        )


@contextmanager
def workspace(
    texts: Iterable[str], known: Path | None = None, params: Mapping | None = None
) -> Iterator[Workspace]:
    """Build the texts. With a list of known terms, only those are selected."""
    with tempfile.TemporaryDirectory() as folder:
        (corpus := Path(folder, "corpus")).mkdir()
        records = pl.DataFrame({"text": list(texts)}).with_row_index("id")
        records.cast(pl.String).write_ndjson(corpus / "texts.jsonl")
        if known:
            shutil.copyfile(known, Path(folder, "terms.csv"))
        yield Workspace(Path(folder), {"terms": {"only_known": bool(known)}, **(params or {})})


def concepts_by_key(tables: Tables) -> pl.DataFrame:
    """Give the concept of each lower-cased form: that of its commonest spelling and sense."""
    concepts = tables["identify/concepts"].select("term_id", "concept_id", size="frequency")
    return (
        tables["select/term_forms"]
        .join(concepts, on="term_id")
        .sort("frequency", "size", "concept_id", descending=True)
        .select("concept_id", key=pl.col("form").str.to_lowercase())
        .unique("key", keep="first", maintain_order=True)
    )


def scored(tables: Tables, terms: pl.DataFrame, seeds: pl.DataFrame, category: str) -> pl.DataFrame:
    """Give the terms that are no seed their score, assigned and correct. A lost term scores 0."""
    rows = tables["categories/concept_categories"].filter(category=category)
    return (
        terms.join(seeds.select(KEY), on="key", how="anti")
        .join(concepts_by_key(tables), on="key", how="left")
        .join(rows.select("concept_id", "score", "assigned"), on="concept_id", how="left")
        .select(
            "key",
            pl.col("score").fill_null(0),
            pl.col("assigned").fill_null(False),
            correct=pl.col("category").eq_missing(category),
        )
        .sort("key")
    )


def average_precision(score: np.ndarray, correct: np.ndarray, first: int | None = None) -> float:
    """Give the mean precision at each correct term, or at the `first` ones. Ties fall at random."""
    shuffled = np.random.default_rng(0).permutation(len(score))
    hits = correct[shuffled[np.argsort(-score[shuffled], kind="stable")]]
    return float((np.cumsum(hits) / np.arange(1, len(hits) + 1))[hits][:first].mean())


def classes_seen_twice(genia: Path) -> pl.DataFrame:
    """Give each term with two or more marked mentions its commonest of the 36 classes."""
    counts = pl.read_csv(genia / "term_class_counts.tsv", separator="\t", quote_char=None)
    return (
        counts.group_by(KEY, "class")
        .agg(pl.col("count").sum())
        .sort("count", "class", descending=True)
        .group_by("key")
        .agg(pl.col("class").first(), pl.col("count").sum())
        .filter(pl.col("count") >= 2)
    )


def purity(grouped: pl.DataFrame) -> float:
    """Give the share of terms whose `class` is the commonest in their `category`."""
    sizes = grouped.group_by("category", "class").len()
    return sizes.group_by("category").agg(pl.col("len").max())["len"].sum() / len(grouped)


def discovered_members(tables: Tables) -> pl.DataFrame:
    """Give concept_id, category and score, for the discovered groups."""
    groups = tables["categories/categories"].filter(kind="discovered").select("category")
    return tables["categories/concept_categories"].filter("assigned").join(groups, on="category")
