"""Build a space as its settings describe: count, weight, reduce."""

from dataclasses import dataclass

import numpy as np
from scipy import sparse

from kbbuild.corpus.columns import Corpus, Tag
from kbbuild.spaces.contexts import (
    Spans,
    context_units,
    count_contexts,
    standing_free,
    window_offsets,
)
from kbbuild.spaces.measures import Vectors
from kbbuild.spaces.projections import choose_dimension, choose_nonzeros, index_vectors, project
from kbbuild.spaces.settings import SpaceSettings
from kbbuild.spaces.svd import truncated_svd
from kbbuild.spaces.weighting import WEIGHTINGS, shared_columns, unit_rows

SVD_DIMENSION = 160


@dataclass(frozen=True, eq=False)
class Space:
    """Vectors, and the entry of `MEASURES` that compares them."""

    vectors: Vectors
    measure: str
    dimension: int

    def dense_vectors(self) -> np.ndarray:
        """Give `dimension` columns: of an unreduced space, the contexts that most rows have."""
        if isinstance(self.vectors, np.ndarray):
            return self.vectors
        kept = shared_columns(self.vectors, minimum=1, limit=self.dimension).toarray()
        return np.pad(kept, ((0, 0), (0, self.dimension - kept.shape[1])))


def build_space(
    corpus: Corpus, spans: Spans, outermost: np.ndarray, n_rows: int, settings: SpaceSettings
) -> Space:
    """Give one vector for each row of the spans. `outermost` marks those in no longer term."""
    tags = None if settings.tags is None else [Tag[name] for name in settings.tags]
    counts = count_contexts(
        context_units(corpus, tags=tags),
        spans if settings.nested else standing_free(spans, outermost),
        n_rows,
        direction=settings.direction,
        size=settings.size,
        ordered=settings.ordered,
    )
    weights = WEIGHTINGS[settings.weighting](counts)
    automatic = SVD_DIMENSION if settings.reduction == "svd" else choose_dimension(n_rows)
    dimension = automatic if settings.dimension == "auto" else settings.dimension
    vectors: Vectors
    if settings.reduction == "none":
        vectors = weights
    elif settings.reduction == "svd":
        importance = np.log1p(counts.sum(axis=1))
        vectors = embed(shared_columns(weights), dimension, importance, power=1, iterations=2)
    else:
        n_contexts = len(np.unique(weights.indices))
        density = weights.nnz / max(n_contexts * n_rows, 1)
        nonzeros = settings.nonzeros
        if nonzeros == "auto":
            nonzeros = choose_nonzeros(settings.reduction, dimension, n_contexts, density)
        index = index_vectors(
            corpus.lemmas,
            settings.reduction,
            dimension=dimension,
            nonzeros=min(nonzeros, dimension // 2 * 2),
        )
        offsets = window_offsets(settings.direction, settings.size) if settings.ordered else [0]
        vectors = project(weights, index, offsets)
    return Space(vectors, _measure(settings), dimension)


def embed(
    weights: sparse.csr_array,
    dimension: int,
    importance: np.ndarray,
    *,
    power: float = 0.5,
    iterations: int = 1,
) -> np.ndarray:
    """Reduce by SVD to unit vectors. Important rows, such as frequent ones, shape the axes most."""
    scaled = sparse.diags_array(importance.astype(np.float32)) @ unit_rows(weights)
    return unit_rows(truncated_svd(scaled, dimension, iterations=iterations).rows(power))


def centred(encodings: np.ndarray) -> np.ndarray:
    """Take out what all of an encoder's vectors share, which would make any two look alike."""
    return unit_rows(encodings - encodings.sum(axis=0) / max(len(encodings), 1))


def with_encodings(space: Space, encodings: np.ndarray) -> Space:
    """Append an encoder's vectors, so that a cosine is the mean of the corpus's and the model's."""
    vectors = unit_rows(np.hstack([unit_rows(space.dense_vectors()), centred(encodings)]))
    return Space(vectors, space.measure, vectors.shape[1])


def _measure(settings: SpaceSettings) -> str:
    if settings.reduction == "rmi":
        return f"cityblock_{settings.estimator}"
    if settings.reduction == "rmii":
        return "cityblock_integer"
    return "cosine" if settings.measure == "auto" else settings.measure
