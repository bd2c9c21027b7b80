"""How likely each concept is to belong to each general class."""

import numpy as np
import polars as pl

from kbbuild.corpus.columns import Tag
from kbbuild.relations.hierarchy.profiles import Profiles
from kbbuild.relations.hierarchy.upper_labels import UPPER_PARENTS
from kbbuild.relations.hierarchy.word_classes import word_classes

CLASSES = list(UPPER_PARENTS)
# Row c marks the classes that c is, or is directly under.
WITHIN = np.array([[above in (name, UPPER_PARENTS[name]) for above in CLASSES] for name in CLASSES])

# The Latin name of a species, if its second word is no noun of the lexicon.
BINOMIAL = (
    r"^\p{Lu}(?:\p{Ll}+(?:a|us|um|is|es|on|as|x|ae)|\.) \p{Ll}{2,}(?:a|us|um|is|i|ae|ns|x|ster)$"
)

_INDEX = {name: number for number, name in enumerate(CLASSES)}
_BY_TAG = {Tag.ADJ: "attribute", Tag.ADV: "attribute", Tag.VERB: "process"}
# How much of a word's use each kind of clue accounts for. The rest is left to the contexts.
_LEXICON, _LISTED, _COGNATE, _SUFFIX = 0.98, 0.9, 0.85, 0.7
_RIDGE = 2.0
# A ridge fit understates the odds, as it shrinks them to 1.
_CONTEXT_WEIGHT = 1.2
_MIN_EXAMPLES = 100


def class_probabilities(profiles: Profiles) -> np.ndarray:
    """Give a row a concept and a column a class. A row is zero where nothing at all is known.

    Formula:
        P(class | words, contexts) ∝ P(class | words) * P(class | contexts) / P(class)

        The words give the lexicon's senses, or else a listed noun or a suffix. For the contexts, a
        ridge regression learns those same clues from the corpus's vectors. So the corpus chooses
        among a word's senses (`plant`, `spit`), and places words that give no clue.
    """
    clues = _clues(profiles)
    strength = clues.sum(axis=1, keepdims=True)
    has_clue, has_vector = strength[:, 0] > 0, profiles.vectors.any(axis=1)
    base = clues.sum(axis=0) + 1
    base /= base.sum()
    probability = clues + (1 - strength) * base
    examples, informed = has_clue & has_vector, has_clue
    if examples.sum() >= _MIN_EXAMPLES:
        vectors = _pooled_by_head(profiles)
        probability *= _context_odds(vectors, probability - base, examples, base) ** _CONTEXT_WEIGHT
        informed = has_clue | has_vector
    probability *= informed[:, None] / probability.sum(axis=1, keepdims=True)
    typed = profiles.table.drop_nulls("type_id")
    probability[typed["concept_id"]] = probability[typed["type_id"]]
    return probability


def _pooled_by_head(profiles: Profiles) -> np.ndarray:
    """Average each vector with those of the terms that have the same head, for more contexts."""
    head = (
        profiles.table.select(pl.concat_str("head", "is_name").fill_null("").rank("dense"))
        .to_series()
        .to_numpy()
    )
    known = np.asarray(profiles.vectors.any(axis=1))
    sums = np.zeros((head.max() + 1, profiles.vectors.shape[1]), dtype=np.float32)
    np.add.at(sums, head, profiles.vectors)
    means = sums / np.maximum(np.bincount(head, known), 1)[:, None]
    return (profiles.vectors + means[head]) / 2 * known[:, None]


def _context_odds(
    vectors: np.ndarray, targets: np.ndarray, examples: np.ndarray, base: np.ndarray
) -> np.ndarray:
    """Give P(class | contexts) / P(class), from a fit that leaves each example itself out."""
    known = vectors[examples].astype(np.float64)
    centre = known.mean(axis=0)
    known -= centre
    solved = np.linalg.solve(known.T @ known + _RIDGE * np.eye(known.shape[1]), known.T)
    shift = (vectors - centre) @ (solved @ targets[examples])
    leverage = np.einsum("ij,ji->i", known, solved)[:, None]
    shift[examples] = (shift[examples] - leverage * targets[examples]) / (1 - leverage)
    shift[~vectors.any(axis=1)] = 0
    # A linear fit can go below zero, and no context rules a class out.
    return np.maximum(1 + shift / base, 0.3)


def _clues(profiles: Profiles) -> np.ndarray:
    table, senses = profiles.table, profiles.senses
    clues = np.zeros((len(table), len(CLASSES)))
    trust = _LEXICON if profiles.language == "en" else _COGNATE
    column = senses["class"].replace_strict(_INDEX, return_dtype=pl.UInt8)
    # The lexicon's weights are flattened counts. Squared, they favour a word's main sense again.
    share = senses.select(pl.col("share") ** 2 / (pl.col("share") ** 2).sum().over("concept_id"))
    np.add.at(clues, (senses["concept_id"], column), trust * share["share"].to_numpy())

    lists, in_lexicon = word_classes(profiles.language), set(senses["concept_id"])
    common = table.filter(~pl.col("is_name")).drop_nulls("head")
    common = common.with_columns(binomial=pl.col("label").str.contains(BINOMIAL))
    rows = common["concept_id", "head", "head_tag", "binomial"].iter_rows()
    for concept, head, tag, binomial in rows:
        name: str | None
        if binomial and profiles.language == "en" and concept not in in_lexicon:
            name, trust = "organism", _LEXICON
        elif name := _BY_TAG.get(tag):
            trust = _LEXICON
        elif name := lists.listed_class(head):
            trust = _LISTED
        elif concept not in in_lexicon and (name := lists.suffix_class(head)):
            trust = _SUFFIX
        else:
            continue
        clues[concept] = 0
        clues[concept, _INDEX[name]] = trust
    return clues
