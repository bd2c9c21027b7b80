"""A space for uses, in which those of different words lie apart and those of one word together.

Contexts vary most with genre and topic, which says little about meaning. Linear discriminant
analysis over the corpus's own words learns which variation does tell one word from another.
A word with two senses then spreads like two words.
"""

from dataclasses import dataclass
from functools import cached_property

import numpy as np
from scipy import sparse

from kbbuild.corpus.columns import Tag
from kbbuild.parallel import parallel_map
from kbbuild.senses.surroundings import ADJACENT, CONTENT, WIDE, Surroundings
from kbbuild.spaces.contexts import Spans
from kbbuild.spaces.weighting import unit_rows

DIMENSION = 64
MOST_EXAMPLES = 30_000  # more add little
_FUNCTION_WORDS = 24
_BATCH = 2048


@dataclass(frozen=True, eq=False)
class Uses:
    """Two views of each use, which add up to its place in the space."""

    local: np.ndarray  # from the adjacent words and the grammar
    topical: np.ndarray  # from the other words

    @cached_property
    def vectors(self) -> np.ndarray:
        return unit_rows(self.local + self.topical)


class UseSpace:
    """Learnt from `examples`: uses whose rows say which of them are of the same word."""

    def __init__(self, surroundings: Surroundings, examples: Spans) -> None:
        self.surroundings = surroundings
        self._words = np.hstack([surroundings.general_vectors, surroundings.corpus_vectors])
        corpus = surroundings.corpus
        closed = corpus.lemma[~corpus.has_tag(*CONTENT, Tag.NUM)]
        commonest = np.argsort(-np.bincount(closed), kind="stable")[:_FUNCTION_WORDS]
        self._function_word = np.full(len(self._words), _FUNCTION_WORDS)
        self._function_word[commonest] = np.arange(len(commonest))
        self._plural = corpus.forms.str.ends_with("s").to_numpy()

        features = np.block([[*part] for part in parallel_map(self._features, _batches(examples))])
        self._mean = features.sum(axis=0) / max(len(features), 1)
        features -= self._mean
        self._axes = discriminant_axes(features, examples.row, DIMENSION)

    def place(self, spans: Spans) -> Uses:
        """Give the spans' places."""

        def place_batch(batch: Spans) -> tuple[np.ndarray, np.ndarray]:
            near, far = self._features(batch)
            cut, mean, axes = near.shape[1], self._mean, self._axes
            return (near - mean[:cut]) @ axes[:cut], (far - mean[cut:]) @ axes[cut:]

        return Uses(*map(np.vstack, zip(*parallel_map(place_batch, _batches(spans)), strict=True)))

    def _features(self, spans: Spans) -> tuple[np.ndarray, np.ndarray]:
        around = self.surroundings
        windows = around.windows(spans)
        near, tags = windows.near[:, ADJACENT], windows.tags[:, ADJACENT]
        grammar = [
            *(_one_hot(column, len(Tag) + 1) for column in tags.T),
            *(_one_hot(column, _FUNCTION_WORDS + 1) for column in self._function_word[near].T),
            self._plural[around.corpus.form[spans.end - 1], None] * np.float32(0.5),
        ]
        local = [*self._words[windows.collocates.T], *grammar]
        weightings = (windows.in_sentence / np.abs(WIDE), np.abs(WIDE) ** -0.5)
        topical = [unit_rows(around.bag(windows.wide, w) @ self._words) for w in weightings]
        return np.hstack(local), np.hstack(topical) * np.float32(2**0.5)


def discriminant_axes(centred: np.ndarray, word: np.ndarray, dimension: int) -> np.ndarray:
    """Give the axes on which words differ most, measured against how each one's uses vary.

    Formula:
        the leading solutions of B v = λ (W + εI) v, each scaled by sqrt(λ / (1 + λ))

        W is the covariance within words. B is that between them, less what sampling alone gives.
        ε grows as the examples get fewer; with none, all the features are kept as they are.
    """
    n_uses, n_features = centred.shape
    _, word, sizes = np.unique(word, return_inverse=True, return_counts=True)
    identity = np.eye(n_features)
    if n_uses - len(sizes) < n_features or len(sizes) < dimension:
        return identity.astype(np.float32)
    scaled = sparse.csr_array((sizes[word].astype(np.float32) ** -0.5, (word, np.arange(n_uses))))
    sums = scaled @ centred
    between = (sums.T @ sums).astype(np.float64)
    within = (centred.T @ centred - between) / (n_uses - len(sizes))
    between = (between - len(sizes) * within) / n_uses
    ridge = (0.3 + 8 * n_features / n_uses) * np.trace(within) / n_features + 1e-9
    whiten = np.linalg.inv(np.linalg.cholesky(within + ridge * identity))
    ratios, axes = np.linalg.eigh(whiten @ between @ whiten.T)
    ratios = np.maximum(ratios[-dimension:], 0)
    return (whiten.T @ axes[:, -dimension:] * np.sqrt(ratios / (1 + ratios))).astype(np.float32)


def _one_hot(values: np.ndarray, size: int) -> np.ndarray:
    return (np.eye(size, dtype=np.float32) / 2)[values]


def _batches(spans: Spans) -> list[Spans]:
    rows = np.arange(len(spans.row))
    return [spans.where(part) for part in np.array_split(rows, len(rows) // _BATCH + 1)]
