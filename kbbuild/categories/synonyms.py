"""Find terms that may mean the same, for the curator to merge or keep apart.

Synonyms and co-hyponyms are both used alike. But writers list `sand and gravel`, and seldom
`shoreline and coastline`; and synonyms often have a dictionary sense or a piece in common.
"""

from collections.abc import Set

import numpy as np
import polars as pl
from scipy import sparse

from kbbuild.categories.lexicon import sharing_a_sense
from kbbuild.categories.roles import MIN_OCCURRENCES
from kbbuild.categories.subjects import Subjects
from kbbuild.spaces.measures import dense

MOST_SUGGESTIONS = 100
MIN_FREQUENCY = 2
# Each ground for a suggestion, with the likeness in use at which it scores 0.5.
GROUNDS = {
    "a dictionary gives them a sense in common": 0.1,
    "they are written alike": 0.15,
    "each is the other's nearest neighbour": 0.3,
}
MIN_SCORE = 0.4
NEAREST = 5
# Nearness alone is trusted only for terms this frequent.
FREQUENT = 20
MIN_BEGINNING, MODIFIER_BEGINNING, MIN_ENDING = 6, 8, 4
# Even synonyms are listed together now and then, as in `shoreline or coastline`.
MOST_LISTED = 0.03


def likely_synonyms(
    subjects: Subjects, concepts: pl.DataFrame, neighbours: pl.DataFrame, decisions: pl.DataFrame
) -> pl.DataFrame:
    """Give review rows that would merge the rarer of two terms into the commoner."""
    views, labels = subjects.views, subjects.profiles.labels
    frequency, head = subjects.profiles.frequency, subjects.profiles.head
    pairs = _candidates(subjects, concepts, neighbours)
    one, other, ground = pairs.to_numpy().T
    likeness = (
        _paired(views.head_usage, head[one], head[other]).clip(0, 0.3)
        + _paired(views.contexts, one, other)
    ) / 2
    score = likeness**2 / (likeness**2 + np.array(list(GROUNDS.values()))[ground] ** 2)
    rarer = np.choose(frequency[one] < frequency[other], [other, one])
    apart = decisions.filter(action="keep_apart").select("subject_id", "object_id").rows()
    ids = zip(subjects.concept_id[one].tolist(), subjects.concept_id[other].tolist(), strict=True)
    parted = {frozenset(pair) for pair in apart}
    return (
        pl.DataFrame(
            {
                "subject": labels.gather(rarer),
                "value": labels.gather(one + other - rarer),
                "score": score.round(2),
                "ground": pl.Series(list(GROUNDS)).gather(ground),
                "parted": pl.Series([frozenset(pair) in parted for pair in ids], dtype=pl.Boolean),
            }
        )
        .filter(pl.col("score") >= MIN_SCORE, ~pl.col("parted"))
        .sort("score", "subject", "value", descending=[True, False, False])
        .head(MOST_SUGGESTIONS)
        .with_columns(
            kind=pl.lit("merge"),
            reason=pl.format("Likely synonyms: they are used alike, and {}.", "ground"),
        )
    )


def written_alike(one: str, other: str, nouns: Set[str]) -> bool:
    """Tell whether two labels differ in just one word each, and those begin or end alike.

    A common ending counts only in the last word, and if it is one of `nouns`: `-line` says
    something, and `-ation` does not. Modifiers that end alike are mostly opposites.
    """
    first, second = one.lower().split(), other.lower().split()
    differing = [pair for pair in zip(first, second, strict=False) if pair[0] != pair[1]]
    if len(first) != len(second) or len(differing) != 1:
        return False
    word, rival = sorted(differing[0], key=len)
    if first[-1] == second[-1]:
        return word[:MODIFIER_BEGINNING] == rival[:MODIFIER_BEGINNING]
    if word[-MIN_ENDING:] != rival[-MIN_ENDING:]:
        return word[:MIN_BEGINNING] == rival[:MIN_BEGINNING]
    endings = (word[cut:] for cut in range(1, len(word) - MIN_ENDING + 1))
    return any(ending in nouns and rival.endswith(ending) for ending in endings)


def _candidates(
    subjects: Subjects, concepts: pl.DataFrame, neighbours: pl.DataFrame
) -> pl.DataFrame:
    """Give rows `one` and `other`, and the first `ground` that they have."""
    profiles, corpus = subjects.profiles, subjects.views.corpus
    labels, frequency = profiles.labels.to_list(), profiles.frequency
    terms = concepts.filter(kind="term").sort("concept_id").with_row_index("row")
    fits = subjects.head_roles.is_noun[profiles.head] & (frequency >= MIN_FREQUENCY)
    terms = terms.filter(fits[: len(terms)], ~pl.col("is_name"), pl.col("sense").is_null())
    rows = terms["row"].to_numpy()

    listed = sharing_a_sense(subjects.readings.singular.gather(rows), corpus.language).to_numpy()
    found = [(*sorted(pair), 0) for pair in rows[listed].tolist()]
    near = (
        neighbours.filter(pl.col("rank") <= NEAREST)
        .join(terms.select("term_id", one="row"), on="term_id")
        .join(terms.select(neighbour_id="term_id", other="row"), on="neighbour_id")
        .group_by(one=pl.min_horizontal("one", "other"), other=pl.max_horizontal("one", "other"))
        .agg(nearest=(pl.col("rank") == 1).sum() == 2)
    )
    n_as_head = np.bincount(subjects.views.noun_phrases.row, minlength=len(corpus.lemmas))
    nouns = set(corpus.lemmas.filter(n_as_head >= MIN_OCCURRENCES))
    for one, other, nearest in near.iter_rows():
        if written_alike(labels[one], labels[other], nouns):
            found.append((one, other, 1))
        elif nearest and min(frequency[one], frequency[other]) >= FREQUENT:
            found.append((one, other, 2))
    pairs = pl.DataFrame(found, dict.fromkeys(["one", "other", "ground"], pl.Int64), orient="row")
    pairs = pairs.sort(pl.all()).unique(["one", "other"], keep="first", maintain_order=True)
    return pairs.filter(~_contrasted(subjects, *pairs.to_numpy().T))


def _contrasted(
    subjects: Subjects, one: np.ndarray, other: np.ndarray, ground: np.ndarray
) -> np.ndarray:
    """Mark the pairs that the text lists together or ranks, and those that only share words."""
    words, frequency = subjects.profiles.words, subjects.profiles.frequency
    ranked = subjects.stated_type_of + subjects.head_type_of
    is_ranked = dense((ranked + ranked.T)[one, other]) > 0
    n_listed = dense(subjects.listed_with[one, other])
    is_listed = n_listed > MOST_LISTED * np.minimum(frequency[one], frequency[other])
    n_shared, n_words = _paired(words, one, other), np.diff(words.indptr)
    nested = n_shared >= np.minimum(n_words[one], n_words[other])
    return is_ranked | is_listed | nested | ((n_shared > 0) & (ground == 2))


def _paired(view: sparse.csr_array, rows: np.ndarray, others: np.ndarray) -> np.ndarray:
    return (view[rows] * view[others]).sum(axis=1)
