"""The terms that describe a cluster, by any of the paper's five methods."""

from dataclasses import dataclass

import numpy as np
from scipy import sparse

from kbbuild.arrays import expand_ranges
from kbbuild.entities.clustering.dendrogram import Sample
from kbbuild.entities.clustering.selection import TERMS_PER_ENTITY, four_criteria, high_in_all
from kbbuild.entities.clustering.windows import Stream
from kbbuild.entities.settings import TermMethod
from kbbuild.errors import BuildError
from kbbuild.spaces.neighbours import top_columns
from kbbuild.spaces.weighting import log_likelihood, unit_rows

BLOCK = 200_000  # places in the text counted at once


@dataclass(frozen=True, eq=False)
class Vocabulary:
    """The columns that a method selects, and the four criteria of all that it chose from."""

    columns: np.ndarray
    criteria: np.ndarray
    threshold: int


def select_terms(sample: Sample, method: TermMethod) -> Vocabulary:
    """Choose among the terms that occur with the clustered entities."""
    counts = sample.counts[sample.kept_rows]
    present = np.flatnonzero(counts.sum(axis=0))
    criteria = four_criteria(counts[:, present])
    high, threshold = high_in_all(criteria, TERMS_PER_ENTITY * len(sample.kept_rows))
    chosen = {"needed_length": sample.kept_columns, "all": present, "four_criteria": present[high]}
    return Vocabulary(sample.columns[chosen[method.removesuffix("_umap")]], criteria, threshold)


def cooccurrences(
    stream: Stream, columns: np.ndarray, size: int, documents: np.ndarray
) -> sparse.csr_array:
    """Count how often each two of some ascending columns lie within `size` units of each other.

    Only the given documents are read. A band matrix pairs each place in the text with those after
    it, so that one sparse product does the counting and no list of pairs is ever sorted.
    """
    number = np.full(len(stream.labels), -1, dtype=np.int32)
    number[columns] = np.arange(len(columns))
    read = np.unique(documents)
    at = expand_ranges(
        *(np.searchsorted(stream.document, read, side) for side in ("left", "right"))
    )[1]
    at = at[number[stream.column[at]] >= 0]
    word = number[stream.column[at]]
    # Spacing the documents apart keeps windows inside them.
    place = at + stream.document[at].astype(np.int64) * size
    following = np.searchsorted(place, place + size, side="right") - np.arange(len(at)) - 1
    shape = (len(columns), len(columns))
    counts = sparse.csr_array(shape, dtype=np.float32)
    for first in range(0, len(at), BLOCK):
        rows = np.arange(first, min(first + BLOCK, len(at)))
        later = word[expand_ranges(rows + 1, rows + 1 + following[rows])[1]]
        bounds = np.concatenate([[0], np.cumsum(following[rows])])
        band = sparse.csr_array(
            (np.ones(len(later), dtype=np.float32), later, bounds), (len(rows), len(columns))
        )
        ones = np.ones(len(rows), dtype=np.float32)
        counts += sparse.csr_array((ones, (word[rows], rows - first)), band.shape[::-1]) @ band
    return counts + counts.T


def cosines(counts: sparse.csr_array, rows: np.ndarray, *, umap: bool) -> np.ndarray:
    """Weight a square matrix of counts, and give some rows' cosines with all its rows."""
    vectors = log_likelihood(counts)
    if not umap:
        unit = unit_rows(vectors)
        return (unit @ unit[rows].toarray().T).T
    plane = unit_rows(_umap(vectors))
    return plane[rows] @ plane.T


def nearest_to_all(similarity: np.ndarray, *, top: int, min_cosine: float) -> np.ndarray:
    """Give the terms (columns) among every member's (row's) `top` nearest, above a cosine."""
    if similarity.shape[1] == 0:
        return np.zeros(0, dtype=np.int64)
    nearest = np.zeros(similarity.shape, dtype=bool)
    np.put_along_axis(nearest, top_columns(similarity, min(top, similarity.shape[1])), True, axis=1)
    return np.flatnonzero((nearest & (similarity > min_cosine)).all(axis=0))


def common_contexts(weights: np.ndarray) -> np.ndarray:
    """Rank the contexts (columns) that attract at least half of the members (rows), and two."""
    shared = np.flatnonzero((weights > 0).sum(axis=0) >= max(2, len(weights) / 2))
    # Square roots favour a context that the members share evenly.
    strength = np.sqrt(weights[:, shared]).sum(axis=0).round(6)
    return shared[np.argsort(-strength, kind="stable")]


def _umap(vectors: sparse.csr_array) -> np.ndarray:
    try:
        from umap import UMAP  # type: ignore[import-not-found, unused-ignore]
    except ImportError:
        raise BuildError(
            "params.yaml: `entities.term_selection` asks for UMAP, which is not installed. "
            "Install kbbuild with its `umap` extra, or choose `four_criteria`."
        ) from None
    neighbours = min(15, vectors.shape[0] - 1)
    reducer = UMAP(
        n_components=2, n_neighbors=neighbours, random_state=0, n_jobs=1, compatibility_layout=True
    )
    return reducer.fit_transform(sparse.csr_matrix(vectors))
