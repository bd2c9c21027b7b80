from collections import Counter

import numpy as np
import pytest

from kbbuild import counting
from kbbuild.counting import count_keys, limited_to


def test_keys_are_counted_across_blocks():
    keys, counts = count_keys([np.array([7, 3, 7]), np.array([], int), np.array([3, 7, 9])])
    assert (keys.tolist(), counts.tolist()) == ([3, 7, 9], [2, 3, 1])
    assert count_keys([np.array([7, 3, 7])], at_least=2)[0].tolist() == [7]
    assert count_keys([])[0].tolist() == []


@pytest.mark.parametrize("dtype", [np.int64, np.uint64])
def test_counting_on_disk_agrees_with_a_counter(tmp_path, monkeypatch, dtype):
    monkeypatch.setattr(counting, "_BYTES_TO_SORT_A_KEY", 40_000)
    random = np.random.default_rng(0)
    values = random.integers(0, 2**64, 4000, dtype=np.uint64).view(dtype)
    blocks = [random.choice(values, 1000) for _ in range(8)]
    spilled = []

    def watched():
        for block in blocks:
            spilled.append(any(tmp_path.iterdir()))
            yield block

    with limited_to(0.1, tmp_path):
        keys, counts = count_keys(watched(), at_least=2)
    expected = sorted(
        item for item in Counter(np.concatenate(blocks).tolist()).items() if item[1] >= 2
    )
    assert list(zip(keys.tolist(), counts.tolist(), strict=True)) == expected
    assert keys.dtype == dtype
    assert spilled == [False] * 3 + [True] * 5
    assert not any(tmp_path.iterdir())
