"""Describe uses for the default classifier. Each view of a use is a unit vector."""

import numpy as np
from scipy import sparse

from kbbuild.corpus.columns import Tag
from kbbuild.senses.surroundings import ADJACENT, WIDE, Surroundings
from kbbuild.spaces.contexts import Spans
from kbbuild.spaces.measures import Vectors
from kbbuild.spaces.weighting import unit_rows

_SLOTS = 16


def views_of(surroundings: Surroundings, spans: Spans) -> dict[str, Vectors]:
    """Give the words, phrases and tags around each use, and what those words mean."""
    corpus, windows = surroundings.corpus, surroundings.windows(spans)
    left3, left2, left, right, right2, right3 = (windows.near.astype(np.int64) + 1).T
    _, tag_left2, tag_left, tag_right, tag_right2, _ = (windows.tags.astype(np.int64) + 1).T
    form = corpus.form[spans.end - 1].astype(np.int64)
    base = len(corpus.lemmas) + len(Tag) + 1

    def pairs(*each: tuple[np.ndarray, np.ndarray]) -> list[np.ndarray]:
        return [first * base + second for first, second in each]

    phrases = pairs(
        (left2, left), (left, right), (right, right2), (tag_left, right), (left, tag_right),
        (right, tag_right2), (tag_left2, left), (form, right), (form, left),
    )  # fmt: skip
    tags = [tag_left, tag_right, corpus.tag[spans.end - 1], tag_left2, tag_right2]
    tags += pairs((tag_left, tag_right), (tag_left2, tag_left), (tag_right, tag_right2))
    reach, general = np.abs(WIDE), surroundings.general_vectors
    bag = sparse.csr_array(surroundings.bag(windows.wide, reach**-0.5), copy=True)
    bag.sum_duplicates()
    nearest = [*windows.near.T[ADJACENT], *windows.wide.T[reach == 1]]
    views: dict[str, Vectors] = {
        "words": _slots([left, right, left2, right2, left3, right3], [4, 4, 2, 2, 1, 1]),
        "phrases": _slots(phrases, [1] * len(phrases)),
        "tags": _slots(tags, [2, 2, 2, 1, 1, 2, 1, 1]),
        "form": _slots([form], [1]),
        "bag": bag,
        "topic": bag @ general,
        "close": surroundings.bag(windows.wide, reach**-1.5) @ general,
        "nearest": np.hstack([general[words] for words in nearest]),
    }
    return {name: unit_rows(view) for name, view in views.items()}


def _slots(values: list[np.ndarray], weights: list[int]) -> sparse.csr_array:
    """Give each distinct value of each slot a column."""
    keys = np.stack(values, axis=1).astype(np.int64) * _SLOTS + np.arange(len(values))
    columns = np.unique(keys.ravel(), return_inverse=True)[1]
    data = np.tile(np.array(weights, dtype=np.float32), len(keys))
    return sparse.csr_array((data, columns, np.arange(len(keys) + 1) * len(values)))
