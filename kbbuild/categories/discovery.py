"""Find the kinds of thing that the lexicon lacks, from the corpus alone.

Heads are clustered, not terms, so a group never forms merely because its terms share a word.
"""

from dataclasses import dataclass

import numpy as np
from scipy import sparse

from kbbuild.categories.likeness import head_likeness
from kbbuild.categories.subjects import Subjects

# Clustering is quadratic in the founders. All other heads are compared with them once.
MOST_FOUNDERS = 1500
MIN_FOUNDERS = 3
# The mean likeness at which two clusters merge. What the lexicon leaves of extracted terms is
# mostly abstract, and must be more alike to be of one kind.
MERGE_AT, LEFTOVERS_MERGE_AT = 0.145, 0.17
# That at which a listed term's head joins a group.
JOIN_AT = 0.105
# A few heads can be this alike by chance, so a small cluster must clear the bar by more.
CHANCE_MARGIN = 0.14
# Heads of extracted terms must be attested as fellows of this many others in their group.
MIN_FELLOWS = 2
BLOCK_ROWS = 4000


@dataclass(frozen=True, eq=False)
class Group:
    """Rows of `Profiles.heads`: the founders, weightiest first, then the heads that joined."""

    heads: np.ndarray
    likeness: np.ndarray  # each head's mean likeness to the founders, itself apart
    n_founders: int
    of_names: bool

    @property
    def founders(self) -> np.ndarray:
        return self.heads[: self.n_founders]


def discover_groups(subjects: Subjects, free: np.ndarray) -> list[Group]:
    """Cluster the frequent ones of the `free` heads by average linkage. The weightiest are first.

    A fixed height, rather than a number of clusters, lets a head that is like no other stay
    alone, and keeps the groups steady as the corpus grows. Likeness alone also gathers words of one
    topic, so a head must stand in lists with its fellows, or under their hypernym. That is waived
    for the terms that the user listed, who wants them placed: they join the nearest group too.
    """
    from scipy.cluster.hierarchy import fcluster, linkage

    views, weight, roles = subjects.views, subjects.views.head_weight, subjects.head_roles
    core = np.flatnonzero(roles.may_found & free)
    core = core[np.argsort(-weight[core], kind="stable")[:MOST_FOUNDERS]]
    if len(core) < MIN_FOUNDERS:
        return []

    def likeness(rows: np.ndarray, columns: np.ndarray) -> np.ndarray:
        # Words that occur only in proper names are no kind of common noun, nor the reverse.
        alike = roles.is_name[rows, None] == roles.is_name[columns]
        return head_likeness(views, rows, columns) * alike

    among, fellows = likeness(core, core), _fellows(subjects, core)
    tree = linkage(2 - among[np.triu_indices(len(core), 1)].astype(np.float64), "average")
    leftovers = subjects.readings.shares.any() and roles.is_known[core].mean() < 0.5
    height = LEFTOVERS_MERGE_AT if leftovers else MERGE_AT
    cluster = fcluster(tree, 2 - height, "distance")
    np.fill_diagonal(among, 0)
    founding = [
        _attested(np.flatnonzero(cluster == number), fellows, roles.is_known[core])
        for number in np.unique(cluster)
    ]
    founding = [members for members in founding if _holds(among[np.ix_(members, members)], height)]
    if not founding:
        return []
    founding.sort(key=lambda members: (-weight[core[members]].sum(), members[0]))

    founders, size = core[np.concatenate(founding)], np.array([len(each) for each in founding])
    others = np.setdiff1d(np.flatnonzero(roles.is_known & free), founders)
    nearest, closeness = np.zeros(len(others), dtype=np.int64), np.zeros(len(others))
    for first in range(0, len(others), BLOCK_ROWS):
        block = slice(first, first + BLOCK_ROWS)
        mean = np.add.reduceat(likeness(others[block], founders), size.cumsum() - size, 1) / size
        nearest[block], closeness[block] = mean.argmax(axis=1), mean.max(axis=1)

    groups = []
    for number, members in enumerate(founding):
        joins = (nearest == number) & (closeness >= JOIN_AT)
        own = among[np.ix_(members, members)].sum(axis=1) / (len(members) - 1)
        groups.append(
            Group(
                heads=np.concatenate([core[members], others[joins]]),
                likeness=np.concatenate([own, closeness[joins]]),
                n_founders=len(members),
                of_names=bool(roles.is_name[core[members[0]]]),
            )
        )
    return groups


def _fellows(subjects: Subjects, heads: np.ndarray) -> np.ndarray:
    """Mark the pairs of heads whose terms stand in one list, or under one stated hypernym."""
    members = subjects.views.head_members[heads]
    under = subjects.heads_under.by_term[heads]
    paired: sparse.csr_array = members @ subjects.listed_with @ members.T + under @ under.T
    return (paired.toarray() > 0) & ~np.eye(len(heads), dtype=bool)


def _attested(members: np.ndarray, fellows: np.ndarray, is_known: np.ndarray) -> np.ndarray:
    """Drop the heads with too few fellows in a cluster, until all that are left have enough."""
    while True:
        kept = (fellows[np.ix_(members, members)].sum(axis=1) >= MIN_FELLOWS) | is_known[members]
        if kept.all():
            return members
        members = members[kept]


def _holds(among: np.ndarray, height: float) -> bool:
    size = len(among)
    return size >= MIN_FOUNDERS and (
        among.sum() / (size * (size - 1)) >= height + CHANCE_MARGIN / size
    )
