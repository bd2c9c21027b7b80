import numpy as np
import polars as pl
import pytest

from kbbuild.errors import BuildError
from kbbuild.spaces import tables as space_tables
from kbbuild.spaces.contexts import Spans, standing_free
from kbbuild.spaces.term_space import Space, with_encodings

GRAINS, BIRDS = ["sand", "silt"], ["gull", "tern"]
TEXT = " ".join(
    [f"The river deposits {term} on its bed. Fine {term} settles slowly." for term in GRAINS]
    + [f"A hungry {term} dives for food. We ringed one {term} last spring." for term in BIRDS]
)
FILES = {"terms.csv": "\n".join(["term", *GRAINS, *BIRDS])}


def spaced(build, **space):
    return build("space", TEXT, files=FILES, params={"terms": {"only_known": True}, "space": space})


def nearest(tables):
    label = dict(tables["select/terms"].select("term_id", "label").iter_rows())
    first = tables["space/neighbours"].filter(rank=1)
    return {label[a]: label[b] for a, b in first.select("term_id", "neighbour_id").iter_rows()}


@pytest.mark.parametrize(
    "space",
    [
        {},
        {"reduction": "none", "measure": "cityblock", "weighting": "counts"},
        {"reduction": "ri", "measure": "euclidean", "weighting": "tf_idf", "ordered": False},
        {"reduction": "rmi", "estimator": "median", "direction": "left"},
        {"reduction": "rmii", "weighting": "counts", "tags": ["VERB", "ADJ"]},
    ],
)
def test_every_reduction_pairs_terms_that_share_their_contexts(build, space):
    pairs = {"sand": "silt", "silt": "sand", "gull": "tern", "tern": "gull"}
    assert nearest(spaced(build, **space)) == pairs


def test_similarity_is_the_cosine_of_the_stored_vectors(build):
    tables = spaced(build, size=4, ordered=False, weighting="counts")
    vector = dict(tables["space/vectors"].select("term_id", "vector").iter_rows())
    rows = tables["space/neighbours"].rows()
    assert len(rows) > 4
    for term, neighbour, similarity, _ in rows:
        assert np.dot(vector[term], vector[neighbour]) == pytest.approx(similarity, abs=1e-3)


def test_a_measure_that_the_reduction_does_not_keep_is_refused(build):
    with pytest.raises(BuildError, match="rmi keeps only city-block"):
        spaced(build, reduction="rmi", measure="cosine")


def test_nested_mentions_count_only_for_a_term_without_others():
    spans = Spans(np.array([0, 0, 1, 2]), np.array([0, 5, 6, 5]), np.array([1, 6, 7, 7]))
    kept = standing_free(spans, np.array([True, False, False, True]))
    assert list(zip(kept.row, kept.start, strict=True)) == [(0, 0), (1, 6), (2, 5)]


@pytest.mark.parametrize("limit", ["MOST_TARGETS", "FEWEST_TARGETS"])
def test_a_rare_term_has_neighbours_but_is_none_among_enough_others(monkeypatch, limit):
    monkeypatch.setattr(space_tables, limit, 2)
    terms = pl.DataFrame({"term_id": [7, 8, 9], "frequency": [5, 1, 5]})
    space = Space(np.array([[1, 0], [1, 0.1], [1, 1]], dtype=np.float32), "cosine", 2)
    found = space_tables.neighbour_table(terms, space, 1)
    assert found.select("term_id", "neighbour_id", "rank").rows() == [
        (7, 9, 1),
        (8, 7, 1),
        (9, 7, 1),
    ]


def test_an_encoder_makes_half_of_the_cosine():
    space = Space(np.array([[1.0, 0], [1, 0], [0, 1], [0, 1]]), "cosine", 2)
    vectors = with_encodings(space, np.array([[1.0, 0], [0, 1], [1, 0], [0, 1]])).vectors
    # Once centred, unlike encodings have the cosine -1.
    np.testing.assert_allclose(vectors[0] @ vectors.T, [1, 0, 0.5, -0.5], atol=1e-6)
