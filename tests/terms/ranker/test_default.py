from pathlib import Path

import numpy as np
import polars as pl
import pytest

from kbbuild.stages.memory import run_in_memory
from kbbuild.terms.ranker.learning import FEW_DECISIONS

SAMPLE = Path(__file__).parents[3] / "data" / "corpus"


def scores(tables):
    return dict(tables["select/terms"].select("label", "score").rows())


def selected(tables):
    return set(tables["select/terms"].filter("selected")["label"])


def test_the_samples_terms_are_selected_and_its_plain_words_are_not(curated):
    tables = curated()
    chosen = selected(tables)
    assert {"sediment", "salt marsh", "storm surge", "longshore drift", "Tampa Bay"} <= chosen
    plain = {"side", "winter", "road", "owner", "Moon Bay", "direction"}
    assert plain <= set(scores(tables)) - chosen
    assert 400 < len(chosen) < 1200
    assert tables["select/terms"]["score"].is_between(0, 1).all()


@pytest.mark.parametrize(
    ("language", "text", "terms", "plain"),
    [
        (
            "en",
            "Our colleagues spent a long afternoon on the kiln. The glaze holds feldspar, and the "
            "kiln reaches its peak slowly. A thick glaze cracks on stoneware.",
            ["glaze", "feldspar", "kiln", "stoneware"],
            ["colleagues", "afternoon", "long afternoon"],
        ),
        (
            "fr",
            "Nos collègues ont passé la matinée au rucher. Le varroa affaiblit le couvain, et la "
            "ruche manque de pollen. L'apiculteur traite la ruche contre le varroa.",
            ["varroa", "couvain", "pollen", "ruche"],
            ["collègues", "matinée"],
        ),
        (
            "nl",
            "Onze vrienden waren de hele middag bij de bijenkast. De varroamijt verzwakt het "
            "bijenvolk, en er is weinig stuifmeel. De imker behandelt de bijenkast.",
            ["varroamijt", "bijenkast", "stuifmeel"],
            ["vrienden", "middag"],
        ),
    ],
)
def test_terms_of_an_unseen_domain_outrank_plain_words(build, language, text, terms, plain):
    score = scores(build("select", text, params={"language": language}))
    assert min(score[term] for term in terms) > max(score[word] for word in plain)


def test_academic_phrases_are_not_selected_from_a_tiny_corpus(build):
    text = "This study takes a new approach to the rotor blade, as Smith et al. did. " * 3
    chosen = selected(build("select", text))
    assert "rotor blade" in chosen
    assert not chosen & {"study", "new approach", "approach", "et al.", "al.", "et"}


@pytest.mark.parametrize("text", ["Rotor.", "Rotor. " * 500, "It is a study."])
def test_degenerate_text_gets_finite_scores(build, text):
    assert build("score", text)["score/scores"]["score"].is_finite().all()


def test_one_more_document_keeps_nearly_all_selected_terms(curated):
    paths = sorted(SAMPLE.rglob("*.*"), key=lambda path: (path.stat().st_size, path))
    before = run_in_memory("select", corpus=paths[1:], say=lambda _: None)
    keys = [set(t["select/terms"].filter("selected")["key"]) for t in (before, curated())]
    assert len(keys[0] & keys[1]) >= 0.97 * len(keys[0])


def test_a_few_decisions_move_only_their_own_terms(curated):
    before = curated()
    ranked = before["select/terms"].sort("rank")["label"]
    rejected, accepted = list(ranked[: FEW_DECISIONS - 1]), ["winter"]
    after = curated(accepted, rejected)
    assert scores(after) == scores(before) | dict.fromkeys(rejected, 0) | {"winter": 1}
    assert selected(after) == selected(before) - set(rejected) | {"winter"}


def test_a_taste_spreads_to_undecided_terms(curated):
    before = curated()
    terms = before["select/terms"].filter("selected").sort("rank")
    names, others = (list(terms.filter(is_name=flag)["label"]) for flag in (True, False))
    after = scores(curated(accept=others[:120:4], reject=names[:60:2]))
    before = scores(before)

    def change(labels):
        return np.mean([after[label] - before[label] for label in labels])

    assert change(names[1:60:2]) < -0.3
    assert change(others[1:120:4]) > -0.05


def test_rejections_alone_do_not_condemn_the_terms_passed_over(curated):
    before = curated()
    rejected = list(before["select/terms"].sort("rank")["label"][:300:5])
    others = selected(before) - set(rejected)
    assert len(others & selected(curated(reject=rejected))) > 0.95 * len(others)


def test_the_review_list_asks_about_doubtful_undecided_terms(curated):
    tables = curated()
    asked = tables["score/suggestions"]
    assert set(asked["kind"]) == {"term"}
    assert asked["subject"].n_unique() == len(asked) == 200
    assert asked["score"].is_sorted(descending=True)
    terms = asked.join(tables["select/terms"], left_on="subject", right_on="label")
    assert terms["probability"].is_between(0.05, 0.8).all()
    assert terms.filter(pl.col("value") == "accept")["selected"].all()

    first = list(asked["subject"][:30])
    again = curated(first[::2], first[1::2])["score/suggestions"]
    assert len(again) == 200
    assert not set(again["subject"]) & set(first)


def test_known_terms_are_not_asked_about(build):
    tables = build("score", "The rotor turns the shaft.", files={"terms.csv": "term\nrotor"})
    assert list(tables["score/suggestions"]["subject"]) == ["shaft"]
