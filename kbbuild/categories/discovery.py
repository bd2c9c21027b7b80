"""Find groups of terms that are the same kind of thing, without seeds.

Heads are clustered, not terms, so a group never forms merely because its terms share a word.
"""

from dataclasses import dataclass

import numpy as np
from scipy import sparse

from kbbuild.categories.views import Views
from kbbuild.spaces.measures import dense
from kbbuild.spaces.weighting import unit_rows

D = dict(
    top=1500, minocc=5, per=5, usage=3.0, vec=1.0, shape=0.5, end=0.3, co=1.0, join=0.2, coh=0.2
)


@dataclass(frozen=True, eq=False)
class Groups:
    """For each head, its group (or -1), how alike the two are, and whether it founded it."""

    group: np.ndarray
    affinity: np.ndarray
    founder: np.ndarray


def discover_groups(
    views: Views, eligible: np.ndarray, listed: sparse.csr_array, limit: int
) -> Groups:
    from scipy.cluster.hierarchy import fcluster, linkage

    n_heads = len(eligible)
    group, affinity = np.full(n_heads, -1), np.zeros(n_heads)
    founder = np.zeros(n_heads, dtype=bool)
    frequency = np.bincount(views.profiles.head, views.profiles.frequency, minlength=n_heads)
    weight = views.head_weight
    core = np.flatnonzero(eligible & (frequency >= D["minocc"]))
    core = np.sort(core[np.argsort(-weight[core], kind="stable")[: D["top"]]])
    if len(core) < 2 * D["per"] or limit == 0:
        return Groups(group, affinity, founder)
    similarity = head_similarity(views, listed, np.arange(n_heads), core)
    among = similarity[core]
    distance = np.sqrt(np.maximum(1 - among[np.triu_indices(len(core), 1)], 0))
    cluster = fcluster(linkage(distance, "ward"), len(core) // D["per"], "maxclust") - 1
    members = (cluster[:, None] == np.arange(cluster.max() + 1)).astype(np.float32)
    size = members.sum(axis=0)
    similarity[core, np.arange(len(core))] = 0
    total = similarity @ members
    own = total[core, cluster] / np.maximum(size[cluster] - 1, 1)
    cohesion = np.bincount(cluster, own) / size
    mass = np.bincount(cluster, weight[core]) * (cohesion >= D["coh"])
    kept = np.argsort(-mass, kind="stable")[: min(limit, np.count_nonzero(mass))]
    if len(kept) == 0:
        return Groups(group, affinity, founder)
    mean = total[:, kept] / size[kept]
    group, affinity = mean.argmax(axis=1), mean.max(axis=1)
    number = np.full(len(size), -1)
    number[kept] = np.arange(len(kept))
    stays = number[cluster] >= 0
    group[core[stays]], affinity[core[stays]] = number[cluster[stays]], own[stays]
    founder[core[stays]] = True
    group[~eligible | (affinity < D["join"])] = -1
    return Groups(group, affinity, founder & (group >= 0))


def head_similarity(
    views: Views, listed: sparse.csr_array, rows: np.ndarray, columns: np.ndarray
) -> np.ndarray:
    parts = [
        (D["usage"], views.head_usage),
        (D["vec"], views.head_vectors),
        (D["shape"], views.head_shapes),
        (D["end"], views.head_endings),
    ]
    total = sum(share for share, _ in parts)
    return sum(share / total * dense(view[rows] @ view[columns].T) for share, view in parts)
