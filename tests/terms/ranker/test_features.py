from dataclasses import replace

import numpy as np
import polars as pl
import pytest

from kbbuild.terms.measures.evidence import Evidence
from kbbuild.terms.ranker.features import find_features
from kbbuild.terms.ranker.lexicon import load_lexicon
from kbbuild.terms.ranker.network import Network, load_network
from kbbuild.terms.ranker.salience import discounted, salience
from kbbuild.terms.ranker.usage import Sample


@pytest.fixture
def described(build):
    def run(text):
        evidence = Evidence(build("extract", text).__getitem__, "en")
        table = pl.DataFrame(find_features(evidence).of_term)
        return dict(zip(evidence.candidates["label"], table.to_dicts(), strict=True))

    return run


def test_neighbours_and_nesting_as_worked(described):
    terms = described("The steam engine is old. We saw a steam engine. Steam is hot.")
    assert terms["steam engine"]["left_determiner"] == 1
    assert terms["steam engine"]["right_auxiliary"] == 0.5
    assert terms["steam"]["left_edge"] == pytest.approx(1 / 3)
    assert terms["steam"]["absorbed"] == pytest.approx(2 / 3)
    assert terms["engine"]["absorbed"] == 1


def test_the_dictionary_knows_compounds_in_any_inflection(described):
    terms = described("They sell rusty steam engines. They sell engine paint.")
    assert [terms[term]["entry"] for term in ("steam engines", "engine paint")] == [1, 0]
    assert terms["rusty steam engines"]["holds_entry"] == 1
    assert terms["engine"]["inside_entry"] == 0.5


def test_occurrences_are_sampled_evenly():
    start = np.arange(400) * 10
    sample = Sample(pl.DataFrame({"term_id": [0] * 400, "start": start, "end": start + 1}), 1)
    assert sample.start.tolist() == list(range(0, 4000, 100))
    assert set(sample.gap) == {10}


def test_the_lexicon_is_shared_by_languages_and_splits_compounds():
    english, _ = load_lexicon("en").look_up(pl.Series(["disease", "bicycle"]))
    dutch, recognised = load_lexicon("nl").look_up(pl.Series(["ziekte", "fietsbandventiel", "qxz"]))
    assert (dutch[:2] @ english.T).argmax(axis=1).tolist() == [0, 1]
    assert recognised[0] == 1
    assert recognised[2] == 0
    assert not load_lexicon("fi").look_up(pl.Series(["tauti"]))[0].any()


def test_the_network_clips_its_inputs():
    low, high, hidden = np.zeros(2), np.ones(2), np.array([[1.0, -1], [2, 0]])
    network = Network(np.array(["a", "b"]), low, high, hidden, np.zeros(2), np.array([3, 5]), -1)
    # (9, 0.5) is read as (1, 0.5); the units are 2 and 0; 3 * 2 - 1 = 5
    assert network.apply(np.array([[9, 0.5]])).tolist() == [5]


def test_weights_for_other_features_are_refused(evidence):
    network = load_network("ranker")
    with pytest.raises(ValueError, match="Train it again"):
        replace(network, names=network.names[::-1]).log_odds(find_features(evidence))


def test_salience_as_worked():
    given = {"occasions": np.array([1, 9, 9]), "is_name": np.array([False, False, True])}
    # In 1.6 million words, 4 - 1 occasions are needed, and 4 * 15 + 1/4 of a name.
    np.testing.assert_allclose(salience(**given, n_words=1_600_000), [1 / 4, 3 / 4, 9 / 69.25])
    np.testing.assert_allclose(salience(**given, n_words=500), [1, 1, 9 / 9.25])


def test_a_rare_term_may_get_in_but_a_rare_name_may_not():
    # Odds of 9 become 9 / 1024, and the tenth root of 1 / 1024 is 1 / 2.
    found = discounted(np.log([9, 9]), np.full(2, 1 / 1024), np.array([False, True]))
    np.testing.assert_allclose(found, [9 / 1033 / 2, 0.9 / 1024])
