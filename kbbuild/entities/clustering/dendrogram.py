"""Cluster the entities of one type."""

from dataclasses import dataclass

import numpy as np
from scipy import sparse

from kbbuild.entities.clustering.bootstrap import multiscale_bootstrap, recurrence
from kbbuild.entities.clustering.selection import needed_lengths
from kbbuild.entities.clustering.support import largest_supported, looseness, shared_passage
from kbbuild.entities.clustering.ward import members, squared_distances, ward
from kbbuild.entities.clustering.weighting import WEIGHTINGS
from kbbuild.entities.clustering.windows import Windows
from kbbuild.entities.settings import ClusterSettings

MIN_ENTITIES = 4
MIN_TERMS = 10
PASSAGE_WINDOWS = 6  # a passage is as long as so many one-sided windows
CHECK_RUNS = 100
MAX_LOOSENESS = 0.9


@dataclass(frozen=True, eq=False)
class Sample:
    """The entities and terms that Moisl's (2011) lengths select: the paper's matrices B and C."""

    windows: Windows
    concepts: np.ndarray
    columns: np.ndarray
    counts: sparse.csr_array
    needed: np.ndarray  # by column
    kept_rows: np.ndarray
    kept_columns: np.ndarray

    @property
    def is_enough(self) -> bool:
        return len(self.kept_rows) >= MIN_ENTITIES and len(self.kept_columns) >= MIN_TERMS


@dataclass(frozen=True, eq=False)
class Dendrogram:
    """A tree over a sample's kept rows. Arrays have one item for each merge."""

    vectors: np.ndarray
    children: np.ndarray
    height: np.ndarray
    au: np.ndarray
    bp: np.ndarray
    members: list[list[int]]
    chosen: list[int]
    doubts: dict[int, str]  # why merges with a high AU were not chosen


def select_sample(windows: Windows, concepts: np.ndarray, settings: ClusterSettings) -> Sample:
    """Keep the entities that suffice for some term, and the terms for which some entity does."""
    windows = windows.of(np.isin(windows.concept, concepts))
    columns = np.unique(windows.column)
    counts = windows.counts(concepts, columns)
    lengths = counts.sum(axis=1)
    needed = needed_lengths(counts.sum(axis=0).astype(np.float64), settings.relative_error)
    n_terms = max(int((needed <= lengths.max(initial=0)).sum()), settings.min_context_terms)
    terms = np.sort(np.argsort(needed, kind="stable")[:n_terms])
    rows = np.flatnonzero(
        (lengths >= needed.min(initial=np.inf)) & (counts[:, terms].sum(axis=1) > 0)
    )
    terms = terms[counts[rows][:, terms].sum(axis=0) > 0]
    return Sample(windows, concepts, columns, counts, needed, rows, terms)


def cluster_sample(sample: Sample, settings: ClusterSettings) -> Dendrogram:
    """Weight, cluster by Ward's method, and choose the largest clusters that the data support."""
    weigh = WEIGHTINGS[settings.weighting]
    concepts, columns = sample.concepts[sample.kept_rows], sample.columns[sample.kept_columns]
    vectors = weigh(sample.windows.counts(concepts, columns))
    distances = squared_distances(vectors)
    tree = ward(distances[None].copy()).lowest_first()
    prints, children = tree.fingerprints()[0], tree.children()
    au, bp = multiscale_bootstrap(vectors, prints, settings.bootstrap_runs)
    leaves = members(children)
    doubts: dict[int, str] = {}

    def outlasts_passage(merge: int) -> bool:
        length = PASSAGE_WINDOWS * settings.window
        passage = shared_passage(sample.windows, concepts[leaves[merge]], length)
        if len(passage) == 0:
            return True
        rest = sample.windows.of(~np.isin(sample.windows.source, passage))
        without = weigh(rest.counts(concepts, columns))
        share = recurrence(without, prints[[merge]], [len(columns)], CHECK_RUNS)
        return bool(share[0, 0] >= bp[merge] / 2)

    def supported(merge: int) -> bool:
        if au[merge] < settings.min_au:
            return False
        if bp[merge] < settings.min_bp:
            doubts[merge] = "seldom recurs"
        elif looseness(distances, leaves[merge]) > MAX_LOOSENESS:
            doubts[merge] = "only the remainder"
        elif not outlasts_passage(merge):
            doubts[merge] = "rests on one passage"
        return merge not in doubts

    chosen = largest_supported(leaves, supported)
    return Dendrogram(vectors, children, tree.height[0], au, bp, leaves, chosen, doubts)
