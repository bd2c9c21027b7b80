"""Rankers that train on the best candidates of a simpler method, and so need no labels."""

from collections.abc import Sequence

import numpy as np
from scipy import sparse
from sklearn.linear_model import LogisticRegression
from sklearn.svm import LinearSVC

from kbbuild.terms.measures.evidence import Evidence
from kbbuild.terms.measures.scaling import best_rows, standardised
from kbbuild.terms.ranking.features import delimited, measure_matrix, nearby, shares, spans
from kbbuild.terms.ranking.scores import Ranking
from kbbuild.terms.ranking.supervised import sample_of_each

FAULT_TOLERANT_SEEDS = 500
FAULT_TOLERANT_ROUNDS = 3
POSITIVE_SEEDS = 100
POSITIVE_FEATURES = ("c_value", "domain_coherence", "relevance", "domain_specificity")


def fault_tolerant(evidence: Evidence) -> Ranking:
    """Rank by Fault-Tolerant Learning, from TF-IDF and from delimiters. See `co_train`.

    The classifiers see frequency, tags, the delimiters on either side, the first word and the last.

    Source:
        Astrakhantsev, Fedorenko and Turdakov (2015), the fourth method of inference.

    Departures:
        A delimiter is any token but a noun or an adjective, and the second list is ranked by how
        often a candidate has one on both sides. A small corpus takes a tenth of its candidates as
        each kind of seed, rather than 500.
    """
    corpus, words, n_terms = evidence.corpus, evidence.words, len(evidence)
    term_id, start, end = spans(evidence)
    left, right = delimited(corpus, start, -1), delimited(corpus, end - 1, 1)
    edge, rows, last = len(corpus.lemmas), np.arange(n_terms), np.cumsum(words.n_words) - 1
    before = np.where(left, nearby(corpus, corpus.lemma, start, -1, edge), edge + 1)
    after = np.where(right, nearby(corpus, corpus.lemma, end - 1, 1, edge), edge + 1)
    blocks = [
        sparse.csr_array(standardised(evidence.frequency)[:, None]),
        *(shares(term_id, tags, n_terms) for tags in (corpus.tag[start], corpus.tag[end - 1])),
        *(shares(term_id, side, n_terms) for side in (before, after)),
        *(shares(rows, words.word[at], n_terms) for at in (last + 1 - words.n_words, last)),
    ]
    free = np.bincount(term_id, left & right, n_terms)
    # Among candidates that never stand free, the most frequent are the surest fragments.
    lists = [evidence.measure("tf_idf"), np.where(free > 0, free, -evidence.frequency)]
    n_seeds = min(FAULT_TOLERANT_SEEDS, max(1, n_terms // 10))
    return Ranking(co_train(sparse.hstack(blocks, format="csr"), lists, n_seeds))


def co_train(features: sparse.csr_array, lists: Sequence[np.ndarray], n_seeds: int) -> np.ndarray:
    """Train a linear SVM on the two ends of each list, rank again by the two, and repeat.

    From the second round on, each SVM learns from the other's list, less the seeds on whose label
    the two disagree. The result is the mean of their decision values.
    """
    n_rows = features.shape[0]
    # The ends of a list are long ties, which the order of rows would break by spelling.
    shuffled = np.random.default_rng(0).permutation(n_rows)
    label = np.repeat([True, False], n_seeds)
    trusted = np.ones(n_rows, dtype=bool)
    for _ in range(FAULT_TOLERANT_ROUNDS if n_rows >= 2 * n_seeds else 0):
        learnt = []
        for score in reversed(lists):
            order = shuffled[best_rows(score[shuffled], n_rows)]
            seeds = np.concatenate([order[:n_seeds], order[-n_seeds:]])
            kept = trusted[seeds]
            if len(np.unique(label[kept])) == 2:
                model = LinearSVC(C=0.1, dual=False).fit(features[seeds[kept]], label[kept])
                score = model.decision_function(features)
            learnt.append(score)
        lists, trusted = learnt, (learnt[0] > 0) == (learnt[1] > 0)
    return np.mean(lists, axis=0)


def positive_unlabelled(evidence: Evidence) -> Ranking:
    """Learn from the 100 best candidates by ComboBasic, with all the others unlabelled.

    Where the user has supplied a Wikipedia dump, candidates that name none of its pages come last.

    Source:
        Astrakhantsev, Fedorenko and Turdakov (2015), the fifth method of inference.

    Departures:
        Known and accepted terms are positive examples too. The source names no algorithm; see
        `learn_from_positives`.
    """
    positive = evidence.candidates["known"].to_numpy() | (evidence.decisions > 0)
    n_seeds = min(POSITIVE_SEEDS, max(1, len(evidence) // 10))
    positive[best_rows(evidence.measure("combo_basic"), n_seeds)] = True
    positive &= evidence.decisions >= 0
    score = learn_from_positives(measure_matrix(evidence, POSITIVE_FEATURES), positive)
    if evidence.resources.dumps:
        score = score - (np.ptp(score) + 1) * ~evidence.outside.has_article
    return Ranking(score)


def learn_from_positives(features: np.ndarray, positive: np.ndarray) -> np.ndarray:
    """Give log-odds by logistic regression in two steps.

    The first model takes all unlabelled rows as negative. Those that it scores below nearly all
    the positives are reliably negative, and the second model is trained against them alone.
    """
    score, negative = positive.astype(float), ~positive
    for _ in range(2):
        if positive.any() and negative.any():
            rows = sample_of_each(np.flatnonzero(positive), np.flatnonzero(negative))
            model = LogisticRegression(class_weight="balanced", max_iter=1000)
            score = model.fit(features[rows], positive[rows]).decision_function(features)
            negative = ~positive & (score < np.quantile(score[positive], 0.05))
    return score
