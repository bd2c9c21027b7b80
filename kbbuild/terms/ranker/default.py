"""The default ranker."""

import numpy as np
import polars as pl

from kbbuild.terms.measures.evidence import Evidence
from kbbuild.terms.ranker.features import Features, find_features
from kbbuild.terms.ranker.learning import Taste, learn
from kbbuild.terms.ranker.likeness import Likeness
from kbbuild.terms.ranker.network import load_network, logit, sigmoid
from kbbuild.terms.ranker.review import questions
from kbbuild.terms.ranker.salience import discounted, salience
from kbbuild.terms.ranker.subject import shortlist, subject_correction
from kbbuild.terms.ranking.scores import Ranking
from kbbuild.terms.selection.cutoff import ELIGIBLE, automatic_size


def default(evidence: Evidence) -> Ranking:
    """Score by the probability of being a term: 1 once accepted, and 0 once rejected."""
    features = find_features(evidence)
    taste = learn(Likeness(features, logit(untaught(evidence, features))), evidence.decisions)
    evidence.suggest(review_list(evidence, taste))
    probability = sigmoid(taste.log_odds)
    score = np.where(evidence.decisions == 0, probability, evidence.decisions > 0)
    return Ranking(score, probability)


def untaught(evidence: Evidence, features: Features) -> np.ndarray:
    """Give each candidate's probability before any decision."""
    log_odds = load_network("ranker").log_odds(features)
    is_name = evidence.candidates["is_name"].to_numpy()
    occasions = np.maximum(evidence.frequency * (1 - features.of_term["close_repeats"]), 1)
    recurs = salience(occasions=occasions, is_name=is_name, n_words=evidence.corpus_words)
    if evidence.encode:
        rows = shortlist(discounted(log_odds, recurs, is_name))
        log_odds[rows] += subject_correction(
            vectors=evidence.encode(evidence.candidates["label"].gather(rows).to_list()),
            log_odds=log_odds[rows],
            frequency=evidence.frequency[rows],
        )
    return discounted(log_odds, recurs, is_name)


def review_list(evidence: Evidence, taste: Taste) -> pl.DataFrame:
    """Suggest the undecided terms from which the ranker would learn most."""
    candidates = evidence.candidates.with_columns(log_odds=taste.log_odds)
    ranked = np.sort(candidates.filter(ELIGIBLE)["log_odds"].to_numpy())[::-1]
    size = automatic_size(pl.DataFrame({"probability": sigmoid(ranked)}), len(evidence.corpus))
    cut = float(ranked[:size][-1]) if len(ranked) else 0.0
    undecided = candidates.filter(ELIGIBLE, ~pl.col("known"), evidence.decisions == 0)
    # A term seen in several forms, or often, matters more to the vocabulary.
    n_forms = np.bincount(evidence.forms["term_id"].to_numpy())
    stake = np.minimum(n_forms, 2) + np.log(evidence.frequency) / 10
    asked = questions(taste, undecided["term_id"].to_numpy(), cut, stake)
    asked = asked.with_columns(candidates.select("label", "log_odds")[asked["term_id"]])
    percent = pl.Series(np.round(100 * sigmoid(asked["log_odds"].to_numpy())), dtype=pl.Int32)
    return asked.with_columns(percent=percent).select(
        kind=pl.lit("term"),
        subject="label",
        value=pl.when(pl.col("log_odds") >= cut).then(pl.lit("accept")).otherwise(pl.lit("reject")),
        score="gain",
        reason=pl.format("{}% likely to be a term; a decision also teaches the ranker", "percent"),
    )
