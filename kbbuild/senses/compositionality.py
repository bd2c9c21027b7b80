"""How far the meaning of a multiword term follows from its words."""

import numpy as np
import polars as pl

from kbbuild.senses.clustering import sums_by
from kbbuild.senses.compounds import Compounds, take_apart
from kbbuild.senses.surroundings import Surroundings
from kbbuild.senses.thesis.compositionality import by_clusters, by_constituents, by_head
from kbbuild.spaces.contexts import Spans, thinned
from kbbuild.spaces.weighting import unit_rows

_MOST_USES = 24
_OWN_VECTOR = 5  # a word's general vector weighs as much as this many of its uses
_KINSHIP = 0.25
# Most terms are literal, so one that few mentions speak for stays near this value.
_USUAL, _USUAL_WEIGHT = 0.7, 2


def blend(surroundings: Surroundings, compounds: Compounds) -> np.ndarray:
    """Compare what a term's contexts are about with what its words mean apart from it.

    Formula:
        logistic(7 * (fit - 0.45)), drawn towards 0.7 with the weight of two mentions

        fit = (cos(t, head) + cos(t, modifiers)) / 2 + 0.25 * cos(g(head), g(modifiers))

        g is a word's vector in general language, and t the mean of g over the term's contexts.
        A word is the sum of its contexts outside compounds, plus 5 g. A term whose head, or
        all of whose modifiers, general language lacks (`Karenia brevis`) gets no value.
    """
    general = surroundings.general_vectors[:-1]
    mentions = thinned(compounds.mentions, _MOST_USES)
    contexts = surroundings.topics(mentions)
    free = _free_uses(surroundings, compounds)
    elsewhere = surroundings.topics(free)
    # Taking all of the mean away would leave nothing of the terms most typical of the field.
    centre = (contexts.sum(axis=0) + elsewhere.sum(axis=0)) / (len(contexts) + len(elsewhere)) / 2
    terms = unit_rows(sums_by(mentions.row, contexts - centre, len(compounds)))
    words = unit_rows(sums_by(free.row, elsewhere - centre, len(general)) + _OWN_VECTOR * general)
    parts = words[compounds.head] + unit_rows(compounds.modifiers @ words)
    kinship = (general[compounds.head] * unit_rows(compounds.modifiers @ general)).sum(axis=1)
    fit = (terms * parts).sum(axis=1) / 2 + _KINSHIP * kinship
    n_uses = np.bincount(mentions.row, minlength=len(compounds))
    literal = 1 / (1 + np.exp(-7 * (fit - 0.45)))
    scores = (n_uses * literal + _USUAL_WEIGHT * _USUAL) / (n_uses + _USUAL_WEIGHT)
    return np.where((kinship != 0) & terms.any(axis=1), scores, np.nan)


def _free_uses(surroundings: Surroundings, compounds: Compounds) -> Spans:
    """Sample the uses of the compounds' words that lie outside any compound."""
    corpus = surroundings.corpus
    wanted = compounds.modifiers.sum(axis=0) > 0
    wanted[compounds.head] = True
    free = surroundings.is_content & wanted[corpus.lemma]
    free[surroundings.positions_in(compounds.mentions)[1]] = False
    at = np.flatnonzero(free)
    return thinned(Spans(corpus.lemma[at].astype(np.int32), at, at + 1), _MOST_USES)


MEASURES = {
    "blend": blend,
    "constituents": by_constituents,
    "head": by_head,
    "clusters": by_clusters,
}


def compositionality(
    terms: pl.DataFrame, mentions: pl.DataFrame, surroundings: Surroundings, measure: str
) -> pl.DataFrame:
    """Give term_id and compositionality, from 0 (an idiom) to 1, wherever it can be measured."""
    compounds = take_apart(terms, mentions, surroundings)
    scores = MEASURES[measure](surroundings, compounds) if len(compounds) else np.zeros(0)
    values = scores.astype(np.float64).clip(0, 1).round(3)
    return pl.DataFrame({"term_id": compounds.term_id, "compositionality": values}).drop_nans()
