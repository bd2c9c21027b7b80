from math import log, log2, log10, sqrt

import numpy as np
import pytest
from numpy.testing import assert_allclose
from scipy import sparse

from kbbuild.terms.measures import association
from kbbuild.terms.measures.scaling import standardised
from kbbuild.terms.measures.topics import fit_topics, typicality
from kbbuild.terms.measures.trie import Trie

# 20 words. wind: 5; turbine: 4; wind turbine: 3 (2 + 1); wind turbine blade: 1; blade: 2
DOCUMENTS = [
    "the wind turbine turns . | the wind turbine blade stops . | the wind turns",
    "wind turbines and wind stops | turbine of blade",
]
TERMS = ["wind", "wind turbine", "wind turbine blade"]
NAN = float("nan")

# wind turbine: parts 5 and 4, expected 20 / 20 = 1, table [[3, 2], [1, 14]] for [[1, 4], [3, 12]]
# wind turbine blade: parts 3 and 2, expected 0.3, table [[1, 2], [1, 16]], [[.3, 2.7], [1.7, 15.3]]
WORKED = {
    "tf": [5, 3, 1],
    "tf_idf": [5 * log(3 / 2), 3 * log(3 / 2), log(3)],
    "domain_consensus": [-0.6 * log2(0.6) - 0.4 * log2(0.4), log2(3) - 2 / 3, 0],
    # Outside longer candidates: 5 - (3 + 1) / 2 = 3; 3 - 1 = 2; 1
    "c_value": [3, 2 * log2(3), 2],
    "c_value_original": [0, 2, log2(3)],
    "c_value_offset": [3, 4, 1 + log2(3)],
    "basic": [log(5), 2 * log(3) + 0.72, 0],
    "combo_basic": [log(5), 2 * log(3) + 0.75 + 0.1, 0.2],
    "z_score": [NAN, 2, 0.7 / sqrt(0.3)],
    "t_score": [NAN, 2 / sqrt(3), 0.7],
    "chi_square": [NAN, 4 + 1 + 4 / 3 + 4 / 12, 0.49 * (1 / 0.3 + 1 / 2.7 + 1 / 1.7 + 1 / 15.3)],
    "log_likelihood": [
        NAN,
        2 * (3 * log(3) + 2 * log(2 / 4) + log(1 / 3) + 14 * log(14 / 12)),
        2 * (log(1 / 0.3) + 2 * log(2 / 2.7) + log(1 / 1.7) + 16 * log(16 / 15.3)),
    ],
    "mi": [NAN, log2(3), log2(1 / 0.3)],
    "mi2": [NAN, log2(9), log2(1 / 0.3)],
    "mi3": [NAN, log2(27), log2(1 / 0.3)],
    "dice": [NAN, 6 / 9, 2 / 5],
    "ochiai": [NAN, 3 / sqrt(20), 1 / sqrt(6)],
    "kulczynski": [NAN, (3 / 5 + 3 / 4) / 2, (1 / 3 + 1 / 2) / 2],
    "lexical_cohesion": [log(5), 2 * 3 * log(3) / 9, 0],
    "term_cohesion": [log10(5), 2 * 3 * log10(3) / 9, 0],
    # Beside wind: turbine 3, turns, stops. Beside wind turbine: turns, blade. Beside the third:
    # stops. So turbine and blade weigh 1/3, and turns and stops 2/3.
    "nc_value": [0.8 * 3 + 0.2 * (1 + 4 / 3), 0.8 * 2 * log2(3) + 0.2, 0.8 * 2 + 0.2 * 2 / 3],
}


@pytest.mark.parametrize("name", WORKED)
def test_worked_values(evidence_of, name):
    assert_allclose(evidence_of(DOCUMENTS, TERMS).measure(name), WORKED[name], rtol=1e-6)


def test_tf_idf_still_ranks_one_document(evidence_of):
    scores = evidence_of("wind wind rotor", ["wind", "rotor"]).measure("tf_idf")
    assert_allclose(scores, [2 * log(2), log(2)])


def test_association_agrees_with_nltk():
    from nltk.metrics.association import BigramAssocMeasures as Nltk

    random = np.random.default_rng(1)
    both = random.integers(5, 50, 30).astype(float)
    first, second = both + random.integers(0, 200, (2, 30))
    pairs = association.Pairs(both, first, second, np.full(30, 100_000.0))
    for ours, theirs in [
        (association.t_score, Nltk.student_t),
        (association.chi_square, Nltk.chi_sq),
        (association.log_likelihood, Nltk.likelihood_ratio),
        (association.mi, Nltk.pmi),
        (association.dice, Nltk.dice),
        (association.mi3, lambda *counts: log2(100_000 * Nltk.mi_like(*counts))),
    ]:
        expected = [theirs(o, (a, b), 100_000) for o, a, b in zip(both, first, second, strict=True)]
        assert_allclose(ours(pairs=pairs), expected)


def test_words_that_avoid_each_other_score_nothing():
    pairs = association.Pairs(*np.array([[1.0], [500], [500], [1000]]))
    assert association.chi_square(pairs=pairs) == association.log_likelihood(pairs=pairs) == 0


def test_a_prefix_is_counted_over_hyphens_but_not_over_sentences(evidence_of):
    text = "wind turbine blade | wind - turbine | wind | turbine"
    assert evidence_of(text, ["wind turbine blade"]).pairs.first == [2]


def test_domain_coherence_sums_pmi_with_the_model(evidence_of):
    # 10 words. Within one token: rotor (2) meets turns (2) twice, PMI ln(2 * 10 / (2 * 2));
    # tower (3) meets stops (1) once, PMI ln(10 / 3). Both verbs are in the model.
    text = "rotor turns | rotor turns | tower stops | the tower | the tower"
    terms = ["rotor", "tower"]
    evidence = evidence_of(text, terms, {"constants": {"domain_coherence": {"window": 1}}})
    assert_allclose(evidence.measure("domain_coherence"), [log(5), log(10 / 3)])
    # Basic prefers tower and coherence rotor, each by one standard deviation either way.
    assert_allclose(evidence.measure("post_rank_dc"), [0, 0], atol=1e-12)

    # With one seed, the best by Basic, and one word, the model is `stops`.
    narrow = {"constants": {"domain_coherence": {"n_best": 1, "n_model_words": 1}}}
    evidence = evidence_of(text, terms, narrow)
    assert_allclose(evidence.measure("domain_coherence"), [0, log(10 / 3)])
    assert_allclose(evidence.measure("post_rank_dc"), [-1, 1])


def test_the_domain_model_leaves_out_words_of_few_documents(evidence_of):
    # `stops` has the higher PMI, but is in one document of five. rotor: ln(4 * 12 / (5 * 6))
    documents = ["rotor turns"] * 3 + ["rotor turns | turns | turns", "rotor stops"]
    evidence = evidence_of(
        documents, ["rotor"], {"constants": {"domain_coherence": {"n_model_words": 1}}}
    )
    assert_allclose(evidence.measure("domain_coherence"), [log(1.6)])


def test_i_swb_with_one_topic_uses_the_words_proportions(evidence_of):
    # In one document, every distribution is that of the words: wind 3/6, turbine 2/6.
    text = "wind turbine wind turbine wind rotor"
    evidence = evidence_of(
        text, ["wind turbine", "rotor"], {"constants": {"i_swb": {"n_topics": 1}}}
    )
    assert_allclose(evidence.measure("i_swb"), [log(2) * 5 / 6, 0])


def test_only_words_that_lead_a_distribution_are_typical():
    distributions = np.array([[0.5, 0.3, 0.2], [0.1, 0.2, 0.7]])
    assert_allclose(typicality(distributions, 1), [0.5, 0, 0.7])


def test_the_topic_model_recovers_planted_topics():
    # Words 0-4 and 5-9 are two topics, 10 is everywhere, and 11 is one document's own.
    random = np.random.default_rng(0)
    rates = np.zeros((40, 12))
    rates[:20, :5] = rates[20:, 5:10] = 6
    rates[:, 10], rates[0, 11] = 15, 6
    fitted = fit_topics(sparse.csr_array(random.poisson(rates)), 2)
    assert_allclose(fitted.sum(axis=1), 1)
    first, second = sorted(fitted[:2], key=lambda topic: -topic[0])
    assert first[5:10].sum() < 0.01 < 0.5 < first[:5].sum()
    assert second[:5].sum() < 0.01 < 0.5 < second[5:10].sum()
    assert fitted[2].argmax() == 10
    assert fitted[3, 11] > fitted[:3, 11].max()


def test_standardising_damps_then_centres():
    # ln(1 + x) is 0 and 2, so the mean is 1 and the deviation 1.
    assert_allclose(standardised(np.array([0, np.expm1(2), NAN])), [-1, 1, 0])
    assert_allclose(standardised(np.array([0.1, 0.1, 0.1])), 0)


@pytest.mark.parametrize("seed", range(5))
def test_the_trie_finds_what_a_plain_search_finds(seed):
    random = np.random.default_rng(seed)
    text = random.integers(-1, 3, 200)
    phrases = [random.integers(0, 3, length).tolist() for length in random.integers(1, 5, 12)]
    trie = Trie(np.concatenate(phrases), np.array([len(p) for p in phrases]), 3)
    node, start, end = trie.find(text)
    for phrase, own in zip(phrases, trie.node, strict=True):
        expected = [at for at in range(200) if text[at : at + len(phrase)].tolist() == phrase]
        assert start[node == own].tolist() == expected
        assert (end - start)[node == own].tolist() == [len(phrase)] * len(expected)
