"""Give senses to the uses of one word, from labelled uses or from none."""

from collections.abc import Callable, Collection, Mapping
from functools import cached_property
from typing import TYPE_CHECKING

import numpy as np
import polars as pl

from kbbuild.senses.clustering import by_size, centroids, consensus, cosine_kmeans, nearest_centroid
from kbbuild.senses.features import views_of
from kbbuild.senses.linear import linear_scores
from kbbuild.senses.settings import SenseSettings
from kbbuild.senses.surroundings import WIDE, Surroundings
from kbbuild.senses.thesis.token_vectors import TokenMap, Tokens, count_tokens
from kbbuild.senses.use_space import MOST_EXAMPLES, UseSpace
from kbbuild.spaces.contexts import Spans
from kbbuild.spaces.measures import Vectors, dense
from kbbuild.spaces.svd import truncated_svd
from kbbuild.spaces.weighting import unit_rows

if TYPE_CHECKING:
    from kbbuild.encoder import Encoder

MOST_CLUSTERED = 3000
_BATCH = 2000
_LANDMARKS = 400
_DIMENSION = 30
_EXAMPLES_A_WORD, _MIN_EXAMPLES = 30, 8

# Each view's share of the inner product of two uses.
_TO_CLASSIFY = {
    "words": 1, "phrases": 1, "tags": 0.6, "form": 0.15, "bag": 2, "topic": 1.5, "close": 0.5,
    "nearest": 0.5, "space": 0.5, "encoded": 12,
}  # fmt: skip
_TO_CLUSTER = {"space": 1, "topic": 0.5, "field": 0.3, "uninflected": 3}
_TO_JOIN = ("topic", "uninflected")


class Labeller:
    """The uses of one word. `space` gives the corpus's `UseSpace`, if a method needs it."""

    def __init__(
        self,
        surroundings: Surroundings,
        spans: Spans,
        space: Callable[[], UseSpace],
        settings: SenseSettings,
        encoder: "Encoder | None" = None,
    ) -> None:
        self._surroundings, self._spans, self._space = surroundings, spans, space
        self._settings, self._encoder = settings, encoder

    def classify(self, sense: np.ndarray) -> np.ndarray:
        """Fill each -1 with one of the senses that the other uses have."""
        if (sense >= 0).all():
            return sense
        if self._settings.classifier == "rocchio":
            known = np.flatnonzero(sense >= 0)
            return np.where(sense >= 0, sense, self._by_centroids(known, sense[known]))
        # Likeness to the unlabelled uses carries a label further, most of all when there are few.
        weights = _TO_CLASSIFY | {"likeness": 1 + 3 / (1 + (sense >= 0).sum() / 100)}
        views = self._views | {"likeness": self._likeness()}
        weighted = [views[n] * np.float32(w**0.5) for n, w in weights.items() if n in views]
        return np.where(sense >= 0, sense, linear_scores(weighted, sense).argmax(axis=1))

    def cluster(self, k: int) -> np.ndarray:
        """Give each use one of at most k senses, numbered from the commonest."""
        sense = np.full(len(self._spans.row), -1)
        if k == 1:
            return sense + 1
        rows = _evenly(len(sense), MOST_CLUSTERED)
        if self._settings.clusterer == "kmeans":
            tokens = self._tokens[rows]
            group = cosine_kmeans(TokenMap(tokens, self._settings)(tokens), k, restarts=5)
            sense = self._by_centroids(rows, group)
        else:
            sense[rows] = consensus(self._embedding[rows], self._meanings(rows), k)
        return by_size(self.classify(sense))

    def _by_centroids(self, rows: np.ndarray, sense: np.ndarray) -> np.ndarray:
        """Classify as Rocchio does in Maldonado (2015), section 5.3."""
        tokens = self._tokens
        vectors = TokenMap(tokens[rows[_evenly(len(rows), MOST_CLUSTERED)]], self._settings)
        # The map is linear, so the centroid of the vectors is the vector of the centroids.
        means = (centroids(m[rows], sense) for m in (tokens.contexts, tokens.segments))
        centres = np.asarray(vectors(Tokens(*means)))
        every = np.arange(len(self._spans.row))
        batches = np.array_split(every, len(every) // _BATCH + 1)
        return np.concatenate([nearest_centroid(vectors(tokens[b]), centres) for b in batches])

    @cached_property
    def _tokens(self) -> Tokens:
        return count_tokens(self._surroundings, self._spans)

    @cached_property
    def _views(self) -> dict[str, Vectors]:
        around, spans = self._surroundings, self._spans
        bag = around.bag(around.wide_words(spans), np.abs(WIDE) ** -0.5)
        views = views_of(around, spans)
        views["space"] = self._space().place(spans).vectors
        views["field"] = unit_rows(bag @ around.corpus_vectors)
        if self._encoder:
            views |= self._encoded(self._encoder)
        return views

    @cached_property
    def _embedding(self) -> np.ndarray:
        """The main ways in which these uses differ from one another."""
        return unit_rows(truncated_svd(self._centred(_TO_CLUSTER), _DIMENSION).rows())

    def _likeness(self) -> np.ndarray:
        landmarks = self._embedding[_evenly(len(self._embedding), _LANDMARKS)]
        return unit_rows(np.maximum(self._embedding @ landmarks.T, 0) ** 3)

    def _meanings(self, rows: np.ndarray) -> list[np.ndarray]:
        return [self._centred({name: 1})[rows] for name in _TO_JOIN if name in self._views]

    def _centred(self, weights: Mapping[str, float]) -> np.ndarray:
        """Put views side by side, each without what all these uses have in common."""
        views = [(dense(self._views[n]), w) for n, w in weights.items() if n in self._views]
        return np.hstack([unit_rows(v - v.mean(axis=0)) * np.float32(w**0.5) for v, w in views])

    def _encoded(self, encoder: "Encoder") -> dict[str, np.ndarray]:
        corpus, spans = self._surroundings.corpus, self._spans
        sentences = corpus.sentence_text.gather(corpus.sentence[spans.start])
        left = sentences.str.head(pl.Series(corpus.start_char[spans.start]))
        right = sentences.str.slice(pl.Series(corpus.end_char[spans.end - 1]))
        target = corpus.text(spans.start, spans.end)
        encoded = encoder.in_context(*(s.to_list() for s in (left, target, right)), window=20)
        # The encoder sets `serves` far from `served`, though the ending seldom changes the sense.
        form = np.unique(target.str.to_lowercase().to_numpy(), return_inverse=True)[1]
        uninflected = encoded - np.float32(0.7) * centroids(encoded, form)[form]
        return {"encoded": encoded, "uninflected": uninflected}


def space_of_words(surroundings: Surroundings, without: Collection[int] = ()) -> UseSpace:
    """Learn a space from the uses of all common words, but for some lemmas."""
    uses = surroundings.word_uses(_EXAMPLES_A_WORD, _MIN_EXAMPLES)
    uses = uses.where(np.isin(uses.row, np.asarray(without), invert=True))
    commonest = np.lexsort((uses.row, -surroundings.frequency[uses.row]))
    return UseSpace(surroundings, uses.where(commonest[:MOST_EXAMPLES]))


def _evenly(n_rows: int, limit: int) -> np.ndarray:
    return np.linspace(0, n_rows, min(n_rows, limit), endpoint=False).astype(np.int64)
