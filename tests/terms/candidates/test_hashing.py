import numpy as np
import polars as pl

from kbbuild.terms.candidates.hashing import Hashes, prefix_hashes


def test_a_span_hashes_as_its_joined_text():
    random = np.random.default_rng(0)
    strings = ["air", "flow", "", "β", "airflow", " of ", "a"]
    row = random.integers(len(strings), size=200)
    start = random.integers(190, size=300)
    end = start + random.integers(1, 10, size=300)
    joined = ["".join(strings[at] for at in row[a:b]) for a, b in zip(start, end, strict=True)]
    found = Hashes.of(pl.Series(strings)).of_spans(row, start, end)
    np.testing.assert_array_equal(found, Hashes.of(pl.Series(joined)).value)
    assert len(set(found)) == len(set(joined))


def test_prefixes():
    expected = Hashes.of(pl.Series(["a", "ab", "abc", "x", "xy"])).value
    np.testing.assert_array_equal(prefix_hashes(pl.Series(["abc", "", "xy"])), expected)
