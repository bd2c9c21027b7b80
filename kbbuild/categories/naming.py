"""Gather the discovered groups, and give them readable names."""

from collections.abc import Iterator, Set
from typing import NamedTuple

import numpy as np

from kbbuild.categories.category import Category
from kbbuild.categories.discovery import Group, discover_groups
from kbbuild.categories.kinds import MIN_MEMBERS, sort_into_kinds
from kbbuild.categories.lexicon import kinds
from kbbuild.categories.seeds import folded
from kbbuild.categories.subjects import Subjects
from kbbuild.corpus.columns import Corpus

# A hypernym must be stated for this many of a group's heads, and this share of its founders.
MIN_VOTES = 3
MIN_COVERAGE = 0.6
# `factor` and `type` are stated for everything: this share of its hyponyms must be in the group.
MIN_PRECISION = 0.2
WORDS_IN_NAME = 3


class _Draft(NamedTuple):
    key: str
    name: str | None
    examples: str  # names the group if nothing else does
    hypernym: int | None
    rows: np.ndarray
    score: np.ndarray


def discovered_categories(subjects: Subjects, limit: int, taken: Set[str]) -> list[Category]:
    """Give the `limit` largest groups, avoiding the folded names in `taken`.

    The lexicon's kinds take their terms first, and the corpus's own groups form from the rest.
    """
    if limit == 0 or subjects.n_concepts == 0:
        return []
    drafts = list(_of_kinds(subjects))
    free = np.ones(subjects.n_concepts, dtype=bool)
    for draft in drafts:
        free[draft.rows] = False
    drafts += _of_clusters(subjects, free)
    largest = np.argsort([-len(draft.rows) for draft in drafts], kind="stable")[:limit]
    names, categories = set(taken), []
    for draft in (drafts[at] for at in sorted(largest)):
        name = draft.name or draft.examples
        if draft.name and folded(name) in names:
            name = f"{name} ({draft.examples})"
        while folded(name) in names:
            name += ", …"
        names.add(folded(name))
        hypernym = draft.hypernym
        categories.append(
            Category(
                name=name,
                key=f"discovered:{draft.key}",
                kind="discovered",
                hypernym_id=None if hypernym is None else int(subjects.concept_id[hypernym]),
                concept_id=subjects.concept_id[draft.rows],
                score=draft.score,
                assigned=np.ones(len(draft.rows), dtype=bool),
            )
        )
    return categories


def _of_kinds(subjects: Subjects) -> Iterator[_Draft]:
    n_concepts, profiles, readings = subjects.n_concepts, subjects.profiles, subjects.readings
    frequency = profiles.frequency
    for kind, rows, probability in sort_into_kinds(
        subjects.kind_beliefs[:n_concepts], profiles.head, readings
    ):
        name = kinds().names[kind] or ""
        called = (readings.singular[:n_concepts] == name.replace(" ", "")).arg_true().to_numpy()
        hypernym = int(called[frequency[called].argmax()]) if len(called) else None
        commonest = rows[np.argsort(-frequency[rows], kind="stable")[:WORDS_IN_NAME]]
        examples = ", ".join(profiles.labels.gather(commonest))
        yield _Draft(f"kind:{name}", name, examples, hypernym, rows, probability)


def _of_clusters(subjects: Subjects, free: np.ndarray) -> Iterator[_Draft]:
    """Name each cluster by its common hypernym, or else by its most typical heads.

    A group of proper names needs a hypernym: `Angeles` and `Cruz` would name nothing.
    """
    profiles = subjects.profiles
    head = profiles.head[: subjects.n_concepts]
    # A head goes where most of its terms went, so that what is left of it founds nothing.
    n_heads = len(profiles.heads)
    is_free = np.bincount(head[free], minlength=n_heads) > np.bincount(head, minlength=n_heads) / 2
    # The capitals of `Marine Life Protection Act` hide what its head means.
    free = free & (subjects.is_known | ~subjects.is_name | subjects.head_roles.is_name[head])
    for group in discover_groups(subjects, is_free):
        hypernym = common_hypernym(subjects, group)
        rows = np.flatnonzero(free & np.isin(head, group.heads))
        rows = rows[rows != hypernym]
        if (hypernym is None and group.of_names) or len(rows) < MIN_MEMBERS:
            continue
        likeness = np.zeros(n_heads)
        likeness[group.heads] = group.likeness
        yield _Draft(
            key=subjects.views.head_words[int(group.heads[0])],
            name=None if hypernym is None else profiles.labels[hypernym],
            examples=", ".join(
                sorted(_written(subjects, _typical_heads(subjects, group)), key=str.casefold)
            ),
            hypernym=hypernym,
            rows=rows,
            score=likeness[head[rows]],
        )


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
    return group.founders[np.argsort(-merit, kind="stable")[:WORDS_IN_NAME]]


def _written(subjects: Subjects, heads: np.ndarray) -> list[str]:
    """Write each head as its own term is written (`pH`), or else in its commonest form."""
    corpus, profiles = subjects.views.corpus, subjects.profiles
    words = []
    for head in heads.tolist():
        labels = profiles.labels.filter(profiles.head == head)
        own = labels.filter(labels.str.to_lowercase() == subjects.views.head_words[head])
        words.append(own[0] if len(own) else _commonest_form(corpus, profiles.heads[head]))
    return words


def _commonest_form(corpus: Corpus, lemma: int) -> str:
    return corpus.forms[int(np.bincount(corpus.form[corpus.lemma == int(lemma)]).argmax())]
