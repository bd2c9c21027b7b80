"""Find listed names in the corpus, a word at a time across all positions at once."""

import numpy as np
import polars as pl

from kbbuild.arrays import expand_ranges
from kbbuild.entities.recognition.words import Words

MAX_TOKENS = 16


def find_phrases(words: Words, keys: pl.Series, may_start: np.ndarray) -> pl.DataFrame:
    """Give start, end and key of the spans that spell a key, the longest from each start."""
    corpus = words.corpus
    keys = keys.unique().sort()
    found = [pl.DataFrame(schema={"start": pl.Int64, "end": pl.Int64, "key": pl.String})]
    solid = (words.keys != "").to_numpy()
    if len(keys) == 0:
        return found[0]
    begins = _begins(keys, words.keys)[0] & solid
    start = np.flatnonzero(may_start)
    start = start[begins[corpus.form[start]]]
    last, prefix = start, np.zeros(len(start), dtype=np.int64)
    prefixes = pl.Series([""])
    for _ in range(MAX_TOKENS):
        # String work is done once for each distinct pair of prefix and next form.
        pairs, prefix = np.unique(prefix * len(solid) + corpus.form[last], return_inverse=True)
        prefixes = prefixes.gather(pairs // len(solid)) + words.keys.gather(pairs % len(solid))
        alive, complete = _begins(keys, prefixes)
        done = complete[prefix] & solid[corpus.form[last]]
        spans = {"start": start[done], "end": last[done] + 1, "key": prefixes.gather(prefix[done])}
        found.append(pl.DataFrame(spans))
        going = alive[prefix] & (last + 1 < corpus.sentence_start[corpus.sentence[last] + 1])
        start, last, prefix = start[going], last[going] + 1, prefix[going]
        if len(start) == 0:
            break
    return pl.concat(found).sort("start", "end").unique("start", keep="last", maintain_order=True)


def without_overlaps(spans: pl.DataFrame) -> pl.DataFrame:
    """Of spans that overlap keep the first, and of those that start together the longest."""
    spans = spans.sort("start", "end", descending=[False, True], maintain_order=True)
    return spans.filter(pl.col("start") >= pl.col("end").cum_max().shift(1, fill_value=0))


def covered(spans: pl.DataFrame, n_tokens: int) -> np.ndarray:
    """Mark the tokens of spans."""
    marked = np.zeros(n_tokens, dtype=bool)
    marked[expand_ranges(spans["start"].to_numpy(), spans["end"].to_numpy())[1]] = True
    return marked


def count_in(marked: np.ndarray, start: np.ndarray, end: np.ndarray) -> np.ndarray:
    """Count the marked tokens of each span, in time that follows the spans and not the corpus."""
    span, position = expand_ranges(start, end)
    return np.bincount(span[marked[position]], minlength=len(start))


def _begins(keys: pl.Series, texts: pl.Series) -> tuple[np.ndarray, np.ndarray]:
    """Say of each text whether some sorted key starts with it, and whether one equals it."""
    nearest = keys.gather(keys.search_sorted(texts, "left").clip(upper_bound=len(keys) - 1))
    starts = pl.select(pl.lit(nearest).str.starts_with(pl.lit(texts))).to_series()
    return starts.to_numpy(), (nearest == texts).to_numpy()
