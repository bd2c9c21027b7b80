"""The default ranker."""

from kbbuild.terms.measures.evidence import Evidence
from kbbuild.terms.ranker.features import find_features
from kbbuild.terms.ranker.network import load_network, sigmoid
from kbbuild.terms.ranking.scores import Ranking


def default(evidence: Evidence) -> Ranking:
    log_odds = load_network("ranker").log_odds(find_features(evidence))
    return Ranking(log_odds, sigmoid(log_odds))
