"""Decide which clusters of a dendrogram to report."""

from collections.abc import Callable, Sequence

import numpy as np

from kbbuild.entities.clustering.windows import Windows


def shared_passage(windows: Windows, concepts: np.ndarray, length: int) -> np.ndarray:
    """Give the sources in the one stretch of text that most ties the concepts together.

    It may name several of them, or be copied around each. None is given if they share no text.
    """
    source, n_concepts = np.unique(
        windows.source[np.isin(windows.concept, concepts)], return_counts=True
    )
    source, ties = source[n_concepts > 1], n_concepts[n_concepts > 1] - 1
    if len(source) == 0:
        return source
    total = np.concatenate([[0], np.cumsum(ties)])
    stop = np.searchsorted(source, source + length)
    first = int((total[stop] - total[:-1]).argmax())
    return source[first : stop[first]]


def looseness(distances: np.ndarray, members: list[int]) -> float:
    """Divide the mean squared distance within a cluster by that from it to the other rows.

    Beside one tight group, all the other rows form a cluster in every resample, though they have
    nothing in common. Its looseness is about 1.
    """
    inside = distances[np.ix_(members, members)].sum()
    outside = distances[members].sum() - inside
    n, n_others = len(members), len(distances) - len(members)
    return float(inside / (n - 1) / (outside / n_others)) if outside else 1.0


def largest_supported(members: Sequence[list[int]], supported: Callable[[int], bool]) -> list[int]:
    """Give the supported merges that no other holds, the root apart, as pvclust's `pvpick` does."""
    taken: set[int] = set()
    chosen = []
    for merge in reversed(range(len(members) - 1)):
        if members[merge][0] not in taken and supported(merge):
            chosen.append(merge)
            taken.update(members[merge])
    return chosen[::-1]
