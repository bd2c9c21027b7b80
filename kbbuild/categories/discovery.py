"""Find groups of terms that are the same kind of thing, without seeds.

Heads are clustered, not terms, so a group never forms merely because its terms share a word.
"""

from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from kbbuild.categories.likeness import head_likeness
from kbbuild.categories.subjects import Subjects
from kbbuild.corpus.columns import Tag

# Clustering is quadratic in the founders. All other heads are compared with them once.
MOST_FOUNDERS = 2000
MIN_OCCURRENCES = 5
MIN_FOUNDERS = 3
# The mean likeness at which two clusters merge, and at which another head joins a group.
MERGE_AT = 0.145
JOIN_AT = 0.125
# A user who lists a term wants it placed, and it cannot be an extraction error.
KNOWN_JOIN_AT = 0.08
# A few heads can be this alike by chance, so a small cluster must clear the bar by more.
CHANCE_MARGIN = 0.14
BLOCK_ROWS = 2000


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


def discover_groups(subjects: Subjects) -> list[Group]:
    """Cluster the frequent heads by average linkage, then let the others join the nearest group.

    A fixed height, rather than a number of clusters, lets a head that is like no other stay
    alone, and keeps the groups steady as the corpus grows. The weightiest group comes first.
    """
    from scipy.cluster.hierarchy import fcluster, linkage

    views, weight = subjects.views, subjects.views.head_weight
    roles = _head_roles(subjects)
    is_name = roles.is_name
    core = np.flatnonzero(roles.may_found)
    core = core[np.argsort(-weight[core], kind="stable")[:MOST_FOUNDERS]]
    if len(core) < MIN_FOUNDERS:
        return []

    def likeness(rows: np.ndarray, columns: np.ndarray) -> np.ndarray:
        # Words that occur only in proper names are no kind of common noun, nor the reverse.
        return head_likeness(views, rows, columns) * (is_name[rows, None] == is_name[columns])

    among = likeness(core, core)
    tree = linkage(2 - among[np.triu_indices(len(core), 1)].astype(np.float64), "average")
    cluster = fcluster(tree, 2 - MERGE_AT, "distance")
    founding = [np.flatnonzero(cluster == number) for number in np.unique(cluster)]
    np.fill_diagonal(among, 0)
    founding = [members for members in founding if _holds(among[np.ix_(members, members)])]
    if not founding:
        return []
    founding.sort(key=lambda members: (-weight[core[members]].sum(), members[0]))

    founders, size = core[np.concatenate(founding)], np.array([len(each) for each in founding])
    others = np.setdiff1d(np.flatnonzero(roles.may_join), founders)
    nearest, closeness = np.zeros(len(others), dtype=np.int64), np.zeros(len(others))
    for first in range(0, len(others), BLOCK_ROWS):
        block = slice(first, first + BLOCK_ROWS)
        mean = np.add.reduceat(likeness(others[block], founders), size.cumsum() - size, 1) / size
        nearest[block], closeness[block] = mean.argmax(axis=1), mean.max(axis=1)

    close_enough = closeness >= np.where(roles.is_known[others], KNOWN_JOIN_AT, JOIN_AT)
    groups = []
    for number, members in enumerate(founding):
        joins = (nearest == number) & close_enough
        own = among[np.ix_(members, members)].sum(axis=1) / (len(members) - 1)
        groups.append(
            Group(
                heads=np.concatenate([core[members], others[joins]]),
                likeness=np.concatenate([own, closeness[joins]]),
                n_founders=len(members),
                of_names=bool(is_name[core[members[0]]]),
            )
        )
    return groups


def _holds(among: np.ndarray) -> bool:
    size = len(among)
    return size >= MIN_FOUNDERS and (
        among.sum() / (size * (size - 1)) >= MERGE_AT + CHANCE_MARGIN / size
    )


class _Roles(NamedTuple):
    may_found: np.ndarray
    may_join: np.ndarray
    is_name: np.ndarray
    is_known: np.ndarray


def _head_roles(subjects: Subjects) -> _Roles:
    """Admit the heads that name things: not adjectives, nor nouns that only modify others."""
    views, heads = subjects.views, subjects.profiles.heads
    corpus = views.corpus

    def count(lemmas: np.ndarray) -> np.ndarray:
        # The extra last place stands for the terms that have no head.
        return np.bincount(lemmas, minlength=len(corpus.lemmas) + 1)[heads]

    def heads_any(concepts: np.ndarray) -> np.ndarray:
        head = subjects.profiles.head[: subjects.n_concepts]
        return np.bincount(head[concepts], minlength=len(heads)) > 0

    occurrences, as_head = count(corpus.lemma), count(views.noun_phrases.row)
    as_proper = count(corpus.lemma[corpus.has_tag(Tag.PROPN)])
    is_known, is_common = heads_any(subjects.is_known), heads_any(~subjects.is_name)
    is_word = views.head_words.str.contains(r"\p{L}.*\w").to_numpy()
    is_noun = (is_common | heads_any(subjects.is_name)) & is_word & (as_head > occurrences / 4)
    return _Roles(
        may_found=is_noun & (as_head >= MIN_OCCURRENCES),
        may_join=is_noun | (is_known & (heads >= 0)),
        is_name=~is_common & (as_proper > occurrences * 3 / 4),
        is_known=is_known,
    )
