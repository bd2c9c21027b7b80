"""English nouns with their senses and hypernyms, cut from WordNet 3.0.

`training/hierarchy_lexicon.py` makes the two tables.
"""

from functools import cache
from importlib.resources import files

import polars as pl


def look_up(spellings: pl.DataFrame) -> pl.DataFrame:
    """Give the senses of each concept's first `word` that is listed, by `rank`.

    Adds synset, class, and `share`: how much of the word's use in general text is in that sense.
    """
    # Compounds are listed closed up, so that `ground water` and `groundwater` find each other.
    closed = spellings.with_columns(pl.col("word").str.replace_all(r"[ -]", ""))
    found = closed.join(_table("senses"), on="word")
    found = found.filter(pl.col("rank") == pl.col("rank").min().over("concept_id"))
    return found.with_columns(
        _table("synsets")["class"].gather(found["synset"]),
        share=pl.col("weight") / pl.col("weight").sum().over("concept_id"),
    ).sort("concept_id", "synset")


def class_shares(words: pl.Series) -> pl.DataFrame:
    """Give `row`, `class` and `share` for each general class that a listed word can be of."""
    found = words.to_frame("word").with_row_index("row").join(_table("senses"), on="word")
    return (
        found.with_columns(_table("synsets")["class"].gather(found["synset"]))
        .group_by("row", "class")
        .agg(pl.col("weight").sum())
        .select("row", "class", share=pl.col("weight") / pl.col("weight").sum().over("row"))
    )


def lineage(synsets: pl.Series) -> pl.DataFrame:
    """Pair each `synset` with every `ancestor`, itself included."""
    parents = _table("synsets")["parents"]
    step = synsets.unique().to_frame("synset").with_columns(ancestor="synset")
    steps = [step]
    while len(step):
        step = step.with_columns(ancestor=parents.gather(step["ancestor"]))
        step = step.explode("ancestor").drop_nulls().unique()
        steps.append(step)
    return pl.concat(steps).unique()


@cache
def _table(name: str) -> pl.DataFrame:
    return pl.read_parquet((files(__package__) / "data" / f"en_{name}.parquet").read_bytes())
