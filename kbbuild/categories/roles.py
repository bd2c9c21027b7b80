"""Tell the heads that name things from adjectives, and from nouns that only modify others."""

from dataclasses import dataclass

import numpy as np

from kbbuild.categories.views import Views
from kbbuild.corpus.columns import Tag

MIN_OCCURRENCES = 5


@dataclass(frozen=True, eq=False)
class HeadRoles:
    """One entry for each of `Profiles.heads`."""

    n_as_head: np.ndarray  # the noun phrases of the corpus that it heads
    is_noun: np.ndarray
    is_name: np.ndarray  # it occurs only in proper names
    is_known: np.ndarray  # it heads a term that the user listed

    @property
    def may_found(self) -> np.ndarray:
        """Whether it is a noun with enough contexts to go by."""
        return self.is_noun & (self.n_as_head >= MIN_OCCURRENCES)


def head_roles(views: Views, is_known: np.ndarray) -> HeadRoles:
    """Judge the heads. The mask covers the term concepts, which are the first rows."""
    corpus, heads = views.corpus, views.profiles.heads

    def count(lemmas: np.ndarray) -> np.ndarray:
        # The extra last place stands for the terms that have no head.
        return np.bincount(lemmas, minlength=len(corpus.lemmas) + 1)[heads]

    def heads_any(concepts: np.ndarray) -> np.ndarray:
        head = views.profiles.head[: len(concepts)]
        return np.bincount(head[concepts], minlength=len(heads)) > 0

    occurrences, as_head = count(corpus.lemma), count(views.noun_phrases.row)
    as_proper = count(corpus.lemma[corpus.has_tag(Tag.PROPN)])
    known = heads_any(is_known) & (heads >= 0)
    is_word = views.head_words.str.contains(r"\p{L}.*\w").to_numpy()
    return HeadRoles(
        n_as_head=as_head,
        is_noun=heads_any(np.ones_like(is_known)) & is_word & (as_head > occurrences / 4),
        is_name=~known & (as_proper > occurrences * 3 / 4),
        is_known=known,
    )
