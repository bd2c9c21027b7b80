import zlib

import numpy as np
import pytest

from kbbuild.errors import BuildError
from kbbuild.stages import encoding
from kbbuild.terms.ranker.subject import shortlist, subject_correction


def correction(vectors, log_odds):
    return subject_correction(vectors=vectors, log_odds=log_odds, frequency=np.ones(len(vectors)))


def test_of_equally_likely_terms_those_on_the_subject_gain():
    random = np.random.default_rng(0)
    log_odds = np.repeat([2.0, 0, 0, -2], 100)
    vectors = random.normal(size=(400, 64))
    vectors[:200, 0] += 8
    change = correction(vectors, log_odds)
    assert change[100:200].mean() > 0.1 > -0.1 > change[200:300].mean()
    assert abs(change.mean()) < 0.01


def test_an_encoder_that_knows_nothing_changes_next_to_nothing():
    random = np.random.default_rng(0)
    log_odds = random.normal(size=3000)
    assert correction(random.normal(size=(3000, 64)), log_odds).std() < 0.05
    assert not correction(np.ones((3000, 64)), log_odds).any()


def test_the_shortlist_is_bounded():
    assert len(shortlist(np.zeros(9000))) == 500
    assert len(shortlist(np.ones(90_000))) == 20_000
    assert shortlist(np.repeat([0.01, 0.5], 700)).tolist() == list(range(700, 1400))


class Recorder:
    def __init__(self, salt=0):
        self.salt, self.seen = salt, []

    def phrases(self, texts):
        self.seen += texts
        seeds = (zlib.crc32(text.encode(), self.salt) for text in texts)
        rows = [np.random.default_rng(seed).normal(size=8) for seed in seeds]
        return np.array(rows, dtype=np.float32).reshape(-1, 8)


def test_only_new_phrases_are_encoded_until_the_model_changes(monkeypatch, tmp_path):
    def encoded(phrases, encoder):
        monkeypatch.setattr(encoding, "load_encoder", lambda _: encoder)
        vectors = encoding.phrase_vectors("name", phrases, cache=tmp_path)
        np.testing.assert_array_equal(vectors, Recorder(encoder.salt).phrases(phrases))
        return encoder.seen[1:]  # after the probe

    assert encoded(["dune", "reef", "dune"], Recorder()) == ["dune", "reef"]
    assert encoded(["tide", "reef"], Recorder()) == ["tide"]
    assert encoded(["reef", "tide"], Recorder()) == []
    assert encoded(["reef"], Recorder(salt=1)) == ["reef"]


def test_a_missing_encoder_is_an_error(curated, tmp_path):
    pytest.importorskip("tokenizers")
    with pytest.raises(BuildError, match="encoder"):
        curated(encoder=str(tmp_path))


@pytest.mark.network
def test_a_real_encoder_favours_the_subject(curated):
    plain, encoded = (
        dict(curated(encoder=name)["select/terms"].select("label", "score").rows())
        for name in (None, "Xenova/all-MiniLM-L6-v2")
    )
    assert encoded["coastal"] > plain["coastal"]
    assert encoded["magnetometer"] < plain["magnetometer"]
