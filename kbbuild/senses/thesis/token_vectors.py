"""The fifteen token vectors of Maldonado (2015), Table 4.2.1, as one linear map each.

With UΣVᵀ the SVD of the source matrix S (A, C or W, a row a word), a token's counts are mapped by

                 UR    R1    R2
    direct       I     U     UΣ⁻¹
    indirect     S     UΣ    U
"""

from dataclasses import dataclass

import numpy as np
from scipy import sparse

from kbbuild.senses.settings import SenseSettings
from kbbuild.senses.surroundings import Surroundings
from kbbuild.senses.thesis.word_matrix import (
    FEATURES,
    consolidate,
    hypothesis_matrix,
    word_matrix,
    word_order,
)
from kbbuild.spaces.contexts import Spans, count_contexts
from kbbuild.spaces.measures import Vectors
from kbbuild.spaces.svd import truncated_svd

WINDOW = 10
MOST_WORDS = 10_000


@dataclass(frozen=True, eq=False)
class Tokens:
    """Counts of words around tokens: the transposes of the thesis's matrices."""

    contexts: sparse.csr_array  # Cᵀ, which leaves the token itself out
    segments: sparse.csr_array  # Aᵀ, which counts it

    def __getitem__(self, rows: np.ndarray) -> "Tokens":
        return Tokens(self.contexts[rows], self.segments[rows])


def count_tokens(surroundings: Surroundings, spans: Spans) -> Tokens:
    """Count the content words within ten tokens of each span."""
    n_tokens = len(spans.row)
    each = Spans(np.arange(n_tokens), spans.start, spans.end)
    contexts = count_contexts(surroundings.spaced_content, each, n_tokens, size=WINDOW)
    token, position = surroundings.positions_in(spans)
    own = (np.ones(len(token), dtype=np.float32), (token, surroundings.corpus.lemma[position]))
    segments = contexts + sparse.csr_array(own, shape=contexts.shape)
    totals = segments.sum(axis=0)
    words = np.sort(np.argsort(-totals, kind="stable")[: min((totals > 0).sum(), MOST_WORDS)])
    return Tokens(contexts[:, words], segments[:, words])


class TokenMap:
    """One representation, with its source matrix taken from the training tokens."""

    def __init__(self, training: Tokens, settings: SenseSettings) -> None:
        kind, source, projection = settings.representation.split("-")
        self._of_segments = (kind, source) == ("D", "A")
        matrix = _source_matrix(source, training, settings)
        self.matrix: Vectors
        if projection == "UR":
            identity = sparse.eye_array(matrix.shape[0], dtype=np.float32, format="csr")
            # Indirect vectors have few zeros, and dense products are many times faster.
            self.matrix = matrix.toarray() if kind == "I" else identity
        else:
            svd = truncated_svd(matrix, settings.dimension)
            kept = svd.values > 0
            power = (kind == "I") - (projection == "R2")
            self.matrix = svd.left[:, kept] * svd.values[kept] ** power

    def __call__(self, tokens: Tokens) -> Vectors:
        return (tokens.segments if self._of_segments else tokens.contexts) @ self.matrix


def _source_matrix(source: str, tokens: Tokens, settings: SenseSettings) -> sparse.csr_array:
    if source != "W":
        return (tokens.segments if source == "A" else tokens.contexts).T.tocsr()
    counts = word_matrix(tokens.segments)
    if settings.consolidation and counts.nnz:
        associated = hypothesis_matrix(counts)
        order = word_order(settings.consolidation, associated, tokens.segments)
        counts = consolidate(counts, associated, order)
    return FEATURES[settings.word_matrix](counts)
