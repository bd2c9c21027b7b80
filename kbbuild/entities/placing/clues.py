"""Weigh the anchors that stand near each name's mentions."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property

import numpy as np
import polars as pl

from kbbuild.corpus.columns import Corpus
from kbbuild.entities.placing.anchors import Anchor
from kbbuild.entities.placing.globe import distances

FALLOFF_KM = 200.0  # support for a point falls to 1/e this far outside a small anchor
NEAREST = 6  # anchors on either side of a mention
STRONGEST = 40  # anchors kept for a name
PASSAGE_TOKENS = 500  # an anchor counts once in such a stretch, however often it is repeated
# Straight after the name (`False Bay, South Africa`), in its sentence, close by, in its document.
WEIGHTS = (2.0, 1.0, 0.4, 0.2)


@dataclass(frozen=True, eq=False)
class Clues:
    """The anchors named near one entity, and the weight of each."""

    anchors: Sequence[Anchor] = ()
    weights: Sequence[float] = ()

    def __add__(self, other: "Clues") -> "Clues":
        return Clues([*self.anchors, *other.anchors], [*self.weights, *other.weights])

    def nearness(self, points: np.ndarray, reach: float = 0) -> np.ndarray:
        """Score each point (rows) against each anchor (columns): 1 within reach, 0 far from it."""
        if not self.anchors:
            return np.zeros((len(points), 0))
        discs, radius, first = self._discs
        # Regions are not round, and a large one strays further from its disc.
        outside = distances(points, discs) - (radius + reach)
        outside /= FALLOFF_KM + np.minimum(radius, 800) / 4
        return np.exp(-np.maximum(np.minimum.reduceat(outside, first, axis=1), 0))

    def support(self, points: np.ndarray) -> np.ndarray:
        """Sum the weight of the anchors near each point."""
        return self.nearness(points) @ np.array(self.weights)

    @cached_property
    def whereabouts(self) -> tuple[np.ndarray, float]:
        """The anchors' best supported middle (none or one row), and its support."""
        centres = np.concatenate(
            [np.zeros((0, 3)), *(anchor.points[: anchor.n_centres] for anchor in self.anchors)]
        )
        support = self.support(centres)
        return centres[np.argsort(-support, kind="stable")[:1]], float(support.max(initial=0))

    @cached_property
    def _discs(self) -> tuple[np.ndarray, np.ndarray, np.ndarray]:
        sizes = [len(anchor.radius) for anchor in self.anchors]
        return (
            np.concatenate([anchor.points for anchor in self.anchors]),
            np.concatenate([anchor.radius for anchor in self.anchors]),
            np.cumsum(sizes) - sizes,
        )


def nearby(corpus: Corpus, mentions: pl.DataFrame, spans: pl.DataFrame) -> pl.DataFrame:
    """Give `row`, `anchor` and `weight`, for mentions with a `row` and spans with an `anchor`.

    Both tables have `start` and `end`, and the spans are in order.
    """
    start, end = mentions["start"].to_numpy(), mentions["end"].to_numpy()
    places = spans["start"].to_numpy()
    candidates = np.searchsorted(places, start)[:, None] + np.arange(-NEAREST, NEAREST + 1)
    mention, slot = np.nonzero((candidates >= 0) & (candidates < len(places)))
    span = candidates[mention, slot]
    here, there = start[mention], places[span]
    sentence = corpus.sentence[here] == corpus.sentence[there]
    following = sentence & (there >= end[mention]) & (there <= end[mention] + 2)
    document = corpus.document[here]
    pairs = pl.DataFrame(
        {
            "row": mentions["row"].gather(mention),
            "anchor": spans["anchor"].gather(span),
            "document": document,
            "passage": (here - np.searchsorted(corpus.document, document)) // PASSAGE_TOKENS,
            "weight": np.select(
                [following, sentence, np.abs(there - here) <= 100], WEIGHTS[:3], WEIGHTS[3]
            ),
        }
    ).filter((document == corpus.document[there]) & (here != there))
    return (
        pairs.group_by("row", "anchor", "document", "passage")
        .agg(pl.col("weight").max())
        .group_by("row", "anchor")
        .agg(pl.col("weight").sum().round(3))
    )


def gather_clues(pairs: pl.DataFrame, anchors: Mapping[int, Anchor]) -> dict[int, Clues]:
    """Give each row's strongest clues, from among the anchors given."""
    strongest = (
        pairs.filter(pl.col("anchor").is_in(list(anchors)))
        .sort("row", "weight", "anchor", descending=[False, True, False])
        .group_by("row", maintain_order=True)
        .agg(pl.col("anchor", "weight").head(STRONGEST))
    )
    return {
        row: Clues(
            [anchors[number] for number in numbers],
            [weight * anchors[n].weight for n, weight in zip(numbers, weights, strict=True)],
        )
        for row, numbers, weights in strongest.iter_rows()
    }
