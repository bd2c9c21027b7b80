"""Features of how a word is written, in any language."""

import numpy as np
import polars as pl
from scipy import sparse


def endings(words: pl.Series) -> sparse.csr_array:
    """Give each word's last two to five letters: `-ase` and `-ation` mark kinds of thing."""
    return _indicators([words.str.slice(-length) + str(length) for length in (2, 3, 4, 5)])


def shapes(labels: pl.Series) -> sparse.csr_array:
    """Give each label's pattern of capitals, small letters and digits, whole and at its end."""
    shape = (
        labels.str.replace_all(r"\p{Lu}+", "A")
        .str.replace_all(r"\p{Ll}+", "a")
        .str.replace_all(r"\d+", "0")
    )
    last_word = shape.str.extract(r"(\S*)$")
    return _indicators([shape, last_word, shape.str.slice(-1), shape.str.slice(-2)])


def _indicators(features: list[pl.Series]) -> sparse.csr_array:
    """Give unit rows with one column for each value of each feature."""
    n_rows = len(features[0])
    codes = [
        values.rank("dense").to_numpy() + at * n_rows - 1 for at, values in enumerate(features)
    ]
    columns = np.stack(codes, axis=1).ravel()
    values = np.full(len(columns), len(features) ** -0.5, dtype=np.float32)
    starts = np.arange(n_rows + 1) * len(features)
    return sparse.csr_array((values, columns, starts), shape=(n_rows, len(features) * n_rows))
