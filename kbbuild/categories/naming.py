"""Give discovered groups readable names."""

from collections.abc import Set

import numpy as np

from kbbuild.categories.category import Category
from kbbuild.categories.discovery import Group, discover_groups
from kbbuild.categories.seeds import folded
from kbbuild.categories.subjects import Subjects

# A hypernym must be stated for this many of a group's heads, and this share of its founders.
MIN_VOTES = 3
MIN_COVERAGE = 0.35
# `factor` and `type` are stated for everything: this share of its hyponyms must be in the group.
MIN_PRECISION = 0.2
WORDS_IN_NAME = 3


def discovered_categories(subjects: Subjects, limit: int, taken: Set[str]) -> list[Category]:
    """Name at most `limit` groups, avoiding the folded names in `taken`.

    A group takes its common hypernym, or else a list of its most typical heads. A group of proper
    names needs a hypernym: their last words, such as `Angeles` and `Cruz`, would name nothing.
    """
    if limit == 0 or subjects.n_concepts == 0:
        return []
    profiles, names = subjects.profiles, set(taken)
    head = profiles.head[: subjects.n_concepts]
    words = _head_labels(subjects)
    categories = []
    for group in discover_groups(subjects):
        hypernym = common_hypernym(subjects, group)
        if hypernym is None and group.of_names:
            continue
        name = ", ".join(words[at] for at in _typical_heads(subjects, group))
        if hypernym is not None:
            label = profiles.labels[hypernym]
            name = f"{label} ({name})" if folded(label) in names else label
        while folded(name) in names:
            name += ", …"
        names.add(folded(name))
        likeness = np.zeros(len(profiles.heads))
        likeness[group.heads] = group.likeness
        rows = np.flatnonzero(np.isin(head, group.heads) & (np.arange(len(head)) != hypernym))
        categories.append(
            Category(
                name=name,
                key=f"discovered:{subjects.views.head_words[int(group.heads[0])]}",
                kind="discovered",
                hypernym_id=None if hypernym is None else int(subjects.concept_id[hypernym]),
                concept_id=subjects.concept_id[rows],
                score=likeness[head[rows]],
                assigned=np.ones(len(rows), dtype=bool),
            )
        )
    return categories[:limit]


def common_hypernym(subjects: Subjects, group: Group) -> int | None:
    """Find the row of the term that patterns and definitions put above much of the group.

    Each head votes once, so a hundred kinds of sand do not outvote gravel and silt.
    """
    stated, head = subjects.heads_under, subjects.profiles.head
    votes = stated.by_head[group.heads].sum(axis=0)
    precision = votes / np.maximum(stated.n_under_head, 1)
    enough = (votes >= max(MIN_VOTES, MIN_COVERAGE * group.n_founders)) & (
        precision >= MIN_PRECISION
    )
    if not enough.any():
        return None
    best = np.argmax(enough * votes * np.sqrt(precision))
    # Of `body` and `water body`, take the wording that the members are put under most.
    wordings = np.flatnonzero(head[: subjects.n_concepts] == best)
    support = stated.by_term[group.heads][:, wordings].sum(axis=0)
    plain = np.diff(subjects.profiles.words.indptr)[wordings] == 1
    if plain.any() and support.max() < votes[best] * 2 / 3:
        return int(wordings[plain.argmax()])
    return int(wordings[np.argmax(support + plain / 2)])


def _typical_heads(subjects: Subjects, group: Group) -> np.ndarray:
    """Choose founders that are both familiar and central."""
    weight = subjects.views.head_weight[group.founders]
    merit = np.log1p(weight) * group.likeness[: group.n_founders]
    return group.founders[np.sort(np.argsort(-merit, kind="stable")[:WORDS_IN_NAME])]


def _head_labels(subjects: Subjects) -> list[str]:
    """Write a head as its own term is written, if it is one: `pH`, not `ph`."""
    labels = subjects.profiles.labels[: subjects.n_concepts]
    written = dict(zip(labels.str.to_lowercase(), labels, strict=True))
    return [written.get(word, word) for word in subjects.views.head_words]
