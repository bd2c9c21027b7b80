"""Find names without the generic word that they have elsewhere: `Cassini`, `Port Phillip`."""

from collections.abc import Collection

import numpy as np
import polars as pl

from kbbuild.entities.recognition.phrases import covered, find_phrases
from kbbuild.entities.recognition.words import Kind, Words
from kbbuild.entities.types import LANDFORMS

# For each mention in full, at most so many short ones. Beyond that the word is mostly something
# else: NASA has missions, and Port Townsend is a town.
MAX_SHORT, MAX_SHORT_IF_LANDFORM = 10, 1


def short_forms(words: Words, found: pl.DataFrame, taken: Collection[str]) -> pl.DataFrame:
    """Give further mentions of the names `found` by pattern, unless they are `taken` by regions.

    Such a name is shortened in the documents that have it in full. `Monterey` is no bay, so of
    landforms only `Port X Bay` is, in any document: `Port` already says bay.
    """
    corpus, start = words.corpus, found["start"].to_numpy()
    landform = pl.col("type").is_in(list(LANDFORMS))
    port = (pl.col("type") == "bay") & (words.key_at(start, start) == "port")
    names = (
        found.with_columns(document=corpus.document[start])
        .filter((~landform | port) & (pl.col("shape") != "linked").all().over("specific"))
        .filter(~pl.col("specific").is_in(list(taken)))
        .group_by("specific")
        .agg(pl.col("key", "type").min(), documents="document")
    )
    if names.is_empty():
        return found.clear()
    name = words.kind == Kind.NAME
    inner = name & ~words.initial
    follows = np.roll(inner, 1) & ~words.initial
    free = name & ~follows & ~covered(found, len(name)) & ~(words.initial & words.ordinary)
    spans = find_phrases(words, names["specific"], free)
    most = pl.when(landform).then(MAX_SHORT_IF_LANDFORM).otherwise(MAX_SHORT)
    return (
        spans.with_columns(document=corpus.document[spans["start"].to_numpy()])
        .filter(~np.append(inner, False)[spans["end"].to_numpy()])
        .rename({"key": "specific"})
        .join(names, on="specific", maintain_order="left")
        .filter(pl.len().over("key") <= most * pl.col("documents").list.len())
        .filter(landform | pl.col("documents").list.contains(pl.col("document")))
        .select("start", "end", "type", "key", "specific", shape=pl.lit("short"))
    )
