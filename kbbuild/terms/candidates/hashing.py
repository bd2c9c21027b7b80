"""Identify phrases by a 64-bit polynomial hash of their stems' bytes.

The hash of joined strings follows from the hashes of the parts, so no phrase is built as a
string, and where the token boundaries fall makes no difference.
"""

from dataclasses import dataclass

import numpy as np
import polars as pl

from kbbuild.arrays import expand_ranges

BASE = np.uint64(0x9E3779B97F4A7C15)


@dataclass(frozen=True, eq=False)
class Hashes:
    """Each string's hash, and the factor by which it shifts the hash of what follows."""

    value: np.ndarray
    shift: np.ndarray

    @classmethod
    def of(cls, strings: pl.Series) -> "Hashes":
        total, length, powers = _running_totals(strings)
        end = np.cumsum(length)
        return cls(total[end] - total[end - length], powers[length])

    def of_spans(self, row: np.ndarray, start: np.ndarray, end: np.ndarray) -> np.ndarray:
        """Hash spans of a sequence whose items are rows of this table. No span is empty."""
        value = self.value[row[end - 1]]
        active = np.flatnonzero(end - start > 1)
        at = end[active] - 2
        while len(active):
            item = row[at]
            value[active] = self.value[item] + self.shift[item] * value[active]
            going = at > start[active]
            active, at = active[going], at[going] - 1
        return value


def prefix_hashes(strings: pl.Series) -> np.ndarray:
    """Hash every prefix of every string, the whole strings included."""
    total, length, _ = _running_totals(strings)
    return total[1:] - np.repeat(total[np.cumsum(length) - length], length)


def sequence_hashes(values: np.ndarray, start: np.ndarray, end: np.ndarray) -> np.ndarray:
    """Hash spans of a column of non-negative integers."""
    size = int(values.max(initial=0)) + 1
    table = Hashes(np.arange(1, size + 1, dtype=np.uint64), np.full(size, BASE))
    return table.of_spans(values, start, end)


def is_among(values: np.ndarray, wanted: np.ndarray) -> np.ndarray:
    """As `np.isin`, which would sort the millions of values where a hash table will do."""
    return pl.Series(values).is_in(pl.Series(wanted).implode()).to_numpy()


def rows_among(values: np.ndarray, distinct: np.ndarray) -> np.ndarray:
    """Give each value's row among the distinct ones, or the number of those if it is absent."""
    rows = pl.int_range(len(distinct), eager=True)
    found = pl.Series(values).replace_strict(pl.Series(distinct), rows, default=len(distinct))
    return found.cast(pl.Int64).to_numpy()


def first_rows(group: np.ndarray, n_groups: int) -> np.ndarray:
    """Give the first row of each group."""
    first = np.full(n_groups, len(group))
    np.minimum.at(first, group, np.arange(len(group)))
    return first


def _running_totals(strings: pl.Series) -> tuple[np.ndarray, np.ndarray, np.ndarray]:
    length = strings.str.len_bytes().to_numpy().astype(np.int64)
    data = np.frombuffer(strings.str.join("").item().encode(), dtype=np.uint8)
    powers = np.ones(length.max(initial=0) + 1, dtype=np.uint64)
    powers[1:] = np.cumprod(np.full(len(powers) - 1, BASE))
    _, offset = expand_ranges(np.zeros_like(length), length)
    total = np.zeros(len(data) + 1, dtype=np.uint64)
    np.cumsum((data + np.uint64(1)) * powers[offset], out=total[1:])
    return total, length, powers
