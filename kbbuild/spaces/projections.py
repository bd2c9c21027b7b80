"""Random projections whose index vectors derive from the context words themselves.

Nothing depends on the vocabulary or its order. With the same dimension and number of non-zero
elements, the projections of the counts of a corpus's parts add up to that of the whole.

Source:
    QasemiZadeh (2015), chapter 4 and section 5.3.2.3.
"""

import hashlib
import math
from collections.abc import Iterable, Sequence
from typing import Literal

import numpy as np
from scipy import sparse

Projection = Literal["ri", "rmi", "rmii"]

# The thesis finds 400 dimensions enough for most uses, and fewer unstable.
MIN_DIMENSION = 400


def choose_dimension(n_vectors: int, distortion: float = 0.25) -> int:
    """Give a dimension that keeps all squared distances within 1 ± `distortion`.

    Formula:
        4 ln(p) / (ε²/2 - ε³/3) for p vectors, and at least 400

    Departures:
        The thesis gives the order, log(p) / ε². The constants are Dasgupta and Gupta's, whose
        proof it cites.
    """
    bound = 4 * math.log(max(n_vectors, 1)) / (distortion**2 / 2 - distortion**3 / 3)
    return max(MIN_DIMENSION, math.ceil(bound))


def choose_nonzeros(method: Projection, dimension: int, n_contexts: int, density: float) -> int:
    """Give the number of non-zero elements in an index vector, which is even.

    Formula:
        2 * ceil(m / (2 * sqrt(n))) for Random Indexing, with m dimensions and n contexts (4.2.1);
        the Manhattan methods multiply n by the share of non-zero counts, `density` (4.3.1.2).
    """
    contexts = n_contexts if method == "ri" else n_contexts * density
    return 2 * min(math.ceil(dimension / (2 * math.sqrt(max(contexts, 1)))), dimension // 2)


def index_vectors(
    words: Iterable[str], method: Projection, *, dimension: int, nonzeros: int, seed: int = 0
) -> sparse.csr_array:
    """Give each word its index vector, with half the non-zero elements negative.

    Formula:
        ri    ±sqrt(s), here scaled so that Euclidean distances keep their size (4.6)
        rmi   ±1/U with U uniform in (0, 1), scaled so that city-block distances do (4.14)
        rmii  ±floor(1/U), unscaled, so that counts project to integers (4.20)

    Departures:
        One element falls in each of `nonzeros` equal stretches of the vector, so none collide.
    """
    hashes = np.array([_hash(f"{seed}:{word}") for word in words], dtype=np.uint64)
    place, sign, size = (_uniform(hashes, stream, nonzeros) for stream in range(3))
    edges = np.arange(nonzeros + 1) * dimension // nonzeros
    columns = edges[:-1] + (place * np.diff(edges)).astype(np.int64)
    values = np.where(sign.argsort(axis=1) < nonzeros // 2, -1.0, 1.0)
    if method == "ri":
        values /= math.sqrt(nonzeros)
    elif method == "rmi":
        # Sums of these tend to a Cauchy variable whose scale is s * pi / 2 times the distance.
        values /= size * (nonzeros / dimension * math.pi / 2)
    else:
        values *= np.floor(1 / size)
    starts = np.arange(len(hashes) + 1) * nonzeros
    return sparse.csr_array(
        (values.ravel(), columns.ravel(), starts), shape=(len(hashes), dimension)
    )


def project(
    weights: sparse.csr_array, index: sparse.csr_array, offsets: Sequence[int] = (0,)
) -> np.ndarray:
    """Add up the index vectors of each row's contexts (4.9).

    For contexts counted in order, give the window's offsets. A word's index vector is then
    permuted, by rotating it as many places as the word stands from the term.
    """
    n_words, dimension = index.shape
    rotated = [
        sparse.csr_array(
            (index.data, (index.indices + offset) % dimension, index.indptr), shape=index.shape
        )
        for offset in offsets
    ]
    vectors = np.zeros((weights.shape[0], dimension), dtype=np.float32)
    for slot, matrix in enumerate(rotated):
        part = weights[:, slot * n_words : (slot + 1) * n_words] @ matrix.astype(np.float32)
        vectors += part.toarray()
    return vectors


def median_estimate(differences: np.ndarray) -> np.ndarray:
    """Estimate city-block distances from absolute differences along the last axis (4.15)."""
    estimate: np.ndarray = np.median(differences, axis=-1)
    return estimate


def geometric_estimate(differences: np.ndarray) -> np.ndarray:
    """Estimate city-block distances by the geometric mean of the differences (4.19).

    Departures:
        One equal coordinate would make the product 0, and rare terms have many. We average over
        the unequal coordinates, and multiply by their share.
    """
    n_unequal = np.count_nonzero(differences, axis=-1)
    mean = np.exp(integer_estimate(differences) / np.maximum(n_unequal, 1))
    estimate: np.ndarray = mean * n_unequal / differences.shape[-1]
    return estimate


def integer_estimate(differences: np.ndarray) -> np.ndarray:
    """Estimate relative city-block distances by summing the non-zero differences' logs (4.21)."""
    estimate: np.ndarray = np.log(differences + (differences == 0)).sum(axis=-1)
    return estimate


def _hash(text: str) -> int:
    return int.from_bytes(hashlib.blake2b(text.encode(), digest_size=8).digest(), "little")


def _uniform(hashes: np.ndarray, stream: int, count: int) -> np.ndarray:
    """Draw `count` numbers in (0, 1) from each hash, by the SplitMix64 generator."""
    counter = np.arange(stream * count + 1, (stream + 1) * count + 1, dtype=np.uint64)
    state = hashes[:, None] + counter * np.uint64(0x9E3779B97F4A7C15)
    state = (state ^ (state >> np.uint64(30))) * np.uint64(0xBF58476D1CE4E5B9)
    state = (state ^ (state >> np.uint64(27))) * np.uint64(0x94D049BB133111EB)
    bits = (state ^ (state >> np.uint64(31))) >> np.uint64(12)
    uniform: np.ndarray = (bits + 0.5) / 2.0**52
    return uniform
