"""A language's trained tables, and their file format. `training/tagger.py` makes them."""

from dataclasses import dataclass
from enum import IntEnum
from functools import cache
from importlib.resources import files

import numpy as np
import polars as pl

from kbbuild.corpus.suffixes import LETTER_BITS, SuffixTree

ROW_BITS = 19
# Every tag but X, which only a rule gives. Sixteen columns are also the fastest to gather.
N_TAGS = 16


class Case(IntEnum):
    """How a word is usually written in the middle of a sentence."""

    LOWER = 0
    NAME = 1
    UPPER = 2
    NOUN = 3  # capitalised, but not a name: German


@dataclass(frozen=True, eq=False)
class Model:
    """The trees are looked up with lower-case words."""

    weights: np.ndarray  # int8, a row for each hashed feature and a column for each tag
    possible_tags: SuffixTree  # one bit a tag
    usual_case: SuffixTree
    lemma_rule: SuffixTree  # a row of `cut` and `add`; the word is followed by its tag's mark
    cut: np.ndarray  # how many letters a rule takes off the end
    add: pl.Series  # and what it puts there

    def arrays(self) -> dict[str, np.ndarray]:
        """Give the content of the model's file, laid out to compress well."""
        used = self.weights.any(axis=1)
        arrays = {
            "used": np.packbits(used),
            "weights": self.weights[used],
            "cut": self.cut,
            "add": np.array(self.add.to_list()),
        }
        for name in _TREES:
            tree = getattr(self, name)
            arrays[f"{name}_steps"] = np.diff(tree.keys >> LETTER_BITS, prepend=0).astype("<u2")
            arrays[f"{name}_letters"] = (tree.keys % 2**LETTER_BITS).astype("<u2")
            arrays[f"{name}_values"] = tree.values
        return arrays


_TREES = ("possible_tags", "usual_case", "lemma_rule")


@cache
def load_model(language: str) -> Model:
    """Read a built-in language's model from the package."""
    path = files("kbbuild.corpus") / "models" / f"{language}.npz"
    with path.open("rb") as file, np.load(file) as arrays:
        weights = np.zeros((2**ROW_BITS, N_TAGS), dtype=np.int8)
        weights[np.flatnonzero(np.unpackbits(arrays["used"]))] = arrays["weights"]
        trees = {
            name: SuffixTree(
                np.cumsum(arrays[f"{name}_steps"], dtype=np.int64) << LETTER_BITS
                | arrays[f"{name}_letters"],
                arrays[f"{name}_values"],
            )
            for name in _TREES
        }
        return Model(weights, cut=arrays["cut"], add=pl.Series(arrays["add"].tolist()), **trees)
