import inspect
import re
from math import log
from pathlib import Path

import numpy as np
import polars as pl
import pytest

from kbbuild.errors import BuildError
from kbbuild.stages.memory import run_in_memory
from kbbuild.terms.measures.evidence import Evidence
from kbbuild.terms.measures.registry import MEASURES, measure_function
from kbbuild.terms.measures.resources import MissingResourceError, Resources
from kbbuild.terms.ranking import scores
from kbbuild.terms.ranking.registry import METHODS, RANKERS, standard_name
from kbbuild.terms.ranking.settings import ScoringSettings

TEXT = "It is a wind turbine. It was a wind turbine. It has a rotor."
SAMPLE = Path(__file__).parents[3] / "data" / "corpus" / "gulf-coast"


@pytest.fixture(scope="module")
def sample():
    return run_in_memory("extract", corpus=[SAMPLE])


def scored(build, files=None, **terms):
    tables = build("score", TEXT, files=files, params={"terms": terms})
    return tables["score/scores"].with_columns(tables["extract/candidates"]["label"])


def test_only_what_is_asked_for_is_stored(build):
    table = scored(build, method="C-Value", measures=["dice"])
    assert table.columns == ["term_id", "score", "c_value", "dice", "label"]
    assert table["score"].equals(table["c_value"])
    assert table.filter(label="rotor")["dice"].item() is None


def test_a_candidate_without_a_value_ranks_last(build):
    table = scored(build, method="mi")
    assert table.filter(pl.col("mi").is_null())["score"].max() < table["mi"].min()


def test_constants_and_weights_take_effect(build):
    table = scored(build, method="combo_basic", constants={"combo_basic": {"beta": 5}})
    plain = scored(build, method="basic")
    gain = (table["score"] - plain["score"]).filter(table["label"] == "wind turbine").item()
    assert gain == pytest.approx(5 * 2)  # it contains wind and turbine
    assert plain.filter(label="wind turbine")["score"].item() == pytest.approx(2 * log(2))
    negated = scored(build, method="linear", weights={"tf": -1})
    assert negated.sort("score")["label"][-1] == "rotor"


def test_the_users_reference_and_thesaurus_are_read(build):
    skos = '<urn:a> <http://www.w3.org/2004/02/skos/core#prefLabel> "rotor"@en .'
    files = {"reference/a.txt": "A rotor, a rotor and a rotor.", "vocabularies/a.ttl": skos}
    rotor = scored(build, files, method="domain_pertinence", measures=["syn_term"]).filter(
        label="rotor"
    )
    assert rotor.select("score", "syn_term").row(0) == (1 / 4, 1)


@pytest.mark.parametrize(
    ("terms", "message"),
    [
        ({"method": "cvalu"}, "terms.method.*Did you mean `c_value`"),
        ({"measures": ["voting"]}, "terms.measures.*no measure `voting`"),
        ({"method": "basic", "constants": {"basic": {"alfa": 1}}}, "Choose from: alpha"),
        ({"method": "tf", "constants": {"basic": {"alfa": 1}}}, "Choose from: alpha"),
        ({"method": "completeness"}, "completeness: needs a thesaurus.*data/vocabularies"),
        ({"measures": ["random_walk"]}, "random_walk: needs a Wikipedia dump.*data/reference"),
        ({"method": "voting", "weights": {"retrieval_filter": 1}}, "retrieval_filter: needs a ref"),
        ({"method": "supervised"}, "supervised: needs examples.*curation.csv.*gold.csv"),
    ],
)
def test_bad_settings_and_missing_resources_are_explained(build, terms, message):
    with pytest.raises(BuildError, match=message):
        scored(build, **terms)


def test_a_reference_file_of_unknown_kind_is_an_error(build):
    with pytest.raises(BuildError, match="neither a document nor a MediaWiki dump"):
        scored(build, {"reference/a.bin": b"\0\1"}, method="weirdness")


@pytest.mark.parametrize("text", ["• • •", "Rotor.", "Wind turbine.", TEXT])
def test_every_method_survives_tiny_input(build, text):
    tables = build("extract", text)
    evidence = Evidence(tables.__getitem__, "en", resources=Resources(texts=lambda: ["A rotor."]))
    for method in METHODS:
        try:
            score = scores.rank(evidence, method).score
        except MissingResourceError:
            continue
        assert len(score) == len(evidence), method
        assert np.isfinite(score).all(), method


@pytest.mark.parametrize("method", ["fault_tolerant", "positive_unlabelled", "per_occurrence"])
def test_self_trained_rankers_repeat_and_prefer_terms(sample, method):
    first, second = (scores.rank(Evidence(sample.__getitem__, "en"), method).score for _ in "12")
    assert first.tolist() == second.tolist()
    label = sample["extract/candidates"]["label"]
    terms = label.is_in(["storm surge", "breakwater", "overwash", "oyster", "barrier island"])
    assert terms.sum() >= 3
    assert first[terms.to_numpy()].min() > np.median(first)


@pytest.mark.parametrize(
    "learner", ["logistic_regression", "random_forest", "gradient_boosting", "ada_boost"]
)
def test_supervised_generalises_from_decisions(sample, learner):
    # The curator wants phrases and no single words, and changes their mind about the first.
    candidates = sample["extract/candidates"]
    action = pl.when(pl.col("n_words") > 1).then(pl.lit("accept")).otherwise(pl.lit("reject"))
    decided = candidates.gather_every(20).select(subject="label", action=action)
    opposite = decided.head(1).with_columns(
        pl.col("action").replace(["accept", "reject"], ["reject", "accept"])
    )
    resources = Resources(decisions=pl.concat([opposite, decided]))
    evidence = Evidence(sample.__getitem__, "en", ScoringSettings(learner=learner), None, resources)
    is_phrase = evidence.n_words > 1
    assert (evidence.decisions[0] > 0) == is_phrase[0]
    assert ((scores.rank(evidence, "supervised").score > 0.5) == is_phrase).mean() > 0.95


def test_the_papers_names_are_understood():
    typed = ["TF-IDF", "NC-value", "PostRankDC", "i-SWB", "GlossEx", "MI3", "frequency", "cvalue"]
    names = ["tf_idf", "nc_value", "post_rank_dc", "i_swb", "glossex", "mi3", "tf", "c_value"]
    assert [standard_name(name) for name in typed] == names


def test_the_code_hash_can_see_every_registered_module():
    imports = re.findall(r"\w+", inspect.getsource(scores).partition("SIGNIFICANT_FIGURES")[0])
    modules = {*MEASURES.values(), *(entry.partition(":")[0] for entry in RANKERS.values())}
    missing = {module for module in modules if module.rpartition(".")[2] not in imports}
    assert not missing


def test_every_measure_is_documented():
    page = (SAMPLE.parents[2] / "docs" / "terms.md").read_text()
    assert [name for name in METHODS if f"`{name}`" not in page] == []
    assert all(measure_function(name).__doc__ for name in MEASURES)
