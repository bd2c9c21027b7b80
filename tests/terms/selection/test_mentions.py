import numpy as np
import pytest

from kbbuild.terms.selection.mentions import outermost


@pytest.mark.parametrize("prefer_left", [True, False])
@pytest.mark.parametrize("seed", range(10))
def test_outermost_spans_are_the_greedy_longest(seed, prefer_left):
    random = np.random.default_rng(seed)
    start = np.sort(random.integers(80, size=90))
    end = start + random.integers(1, 2 + seed % 4, size=90)
    taken, expected = set(), np.zeros(90, dtype=bool)
    side = 1 if prefer_left else -1
    for row in sorted(range(90), key=lambda row: (start[row] - end[row], side * start[row])):
        if taken.isdisjoint(span := range(start[row], end[row])):
            taken.update(span)
            expected[row] = True
    np.testing.assert_array_equal(outermost(start, end, prefer_left=prefer_left), expected)
