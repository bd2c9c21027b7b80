"""Measures of the paths from a candidate's article up through Wikipedia's categories.

They are Vivaldi and Rodríguez's, as given by Astrakhantsev, Fedorenko and Turdakov (2015). A path
to the border ends at the first of the domain's categories that it meets; a path to the top ends at
a category with no parent. A candidate with several articles takes the best value.
"""

from collections.abc import Callable
from dataclasses import dataclass

import numpy as np
from scipy import sparse
from scipy.sparse import csgraph

from kbbuild.terms.measures.scaling import best_rows
from kbbuild.terms.measures.wikipedia.graph import Wikipedia
from kbbuild.terms.measures.wikipedia.markup import CATEGORY_PREFIX

AUTOMATIC_BORDERS = 10


@dataclass(frozen=True, eq=False)
class Paths:
    """For each page, the number of paths to the border and to the top, and their total lengths."""

    to_border: np.ndarray
    to_top: np.ndarray
    border_length: np.ndarray
    top_length: np.ndarray


def category_paths(*, wikipedia: Wikipedia, paths: Paths) -> np.ndarray:
    """Give the share of the paths that lead into the domain.

    Formula:
        paths to the border / paths to the top

    Source:
        Equation 16, the best of the three by the source's account.
    """
    return wikipedia.best(paths.to_border / np.maximum(paths.to_top, 1))


def category_path_length(*, wikipedia: Wikipedia, paths: Paths) -> np.ndarray:
    """Favour articles whose paths to the border are short, in total.

    Formula:
        (length of paths to the top - length of paths to the border) / length of paths to the top

    Source:
        Equation 17.

    Departures:
        With no path to the border, the formula gives the best score, 1. We give 0.
    """
    saved = 1 - paths.border_length / np.maximum(paths.top_length, 1)
    return wikipedia.best(np.where(paths.to_border > 0, saved, 0))


def category_mean_path_length(*, wikipedia: Wikipedia, paths: Paths) -> np.ndarray:
    """Favour articles whose paths to the border are short, on average.

    Formula:
        (mean length to the top - mean length to the border) / mean length to the top

    Source:
        Equation 18.

    Departures:
        0 where there is no path to the border, and where the formula is negative.
    """
    to_border = paths.border_length / np.maximum(paths.to_border, 1)
    to_top = np.maximum(paths.top_length, 1) / np.maximum(paths.to_top, 1)
    return wikipedia.best(np.where(paths.to_border > 0, 1 - to_border / to_top, 0))


def domain_border(
    wikipedia: Wikipedia, titles: list[str], key_concepts: np.ndarray, note: Callable[[str], None]
) -> np.ndarray:
    """Give the user's categories, or else the commonest among the key concepts."""
    if titles:
        return wikipedia.find(titles, "wikipedia_categories", CATEGORY_PREFIX)
    members = wikipedia.parents[key_concepts].sum(axis=0)
    border = best_rows(members, min(AUTOMATIC_BORDERS, int(np.count_nonzero(members))))
    names = wikipedia.titles(border) or "none, since no key term's article has a category"
    note(f"the domain's categories are: {names}. Set terms.wikipedia_categories to choose.")
    return border


def count_paths(parents: sparse.csr_array, border: np.ndarray) -> Paths:
    """Count paths by their length, since there are too many to list."""
    upward = without_cycles(parents)
    is_border = np.bincount(border, minlength=upward.shape[0]) > 0
    to_border, border_length = _paths_to(upward, is_border)
    to_top, top_length = _paths_to(upward, np.diff(upward.indptr) == 0)
    return Paths(to_border, to_top, border_length, top_length)


def without_cycles(parents: sparse.csr_array) -> sparse.csr_array:
    """Within a cycle of categories, keep only the steps that lead nearer to the top."""
    rows, columns = parents.nonzero()
    if len(rows) == 0:
        return parents
    tops = np.flatnonzero(np.diff(parents.indptr) == 0)
    depth = csgraph.dijkstra(parents.T, indices=tops, unweighted=True, min_only=True)
    _, component = csgraph.connected_components(parents, connection="strong")
    keep = (component[rows] != component[columns]) | (depth[columns] < depth[rows])
    return sparse.csr_array((np.ones(keep.sum()), (rows[keep], columns[keep])), shape=parents.shape)


def _paths_to(upward: sparse.csr_array, is_end: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    number, total_length = np.zeros((2, len(is_end)))
    of_this_length, length = is_end.astype(float), 0
    while of_this_length.any():
        length += 1
        of_this_length = np.where(is_end, 0, upward @ of_this_length)
        number += of_this_length
        total_length += length * of_this_length
    return number, total_length
