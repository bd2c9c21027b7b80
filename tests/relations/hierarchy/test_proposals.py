import polars as pl

from kbbuild.relations.hierarchy.proposals import PROPOSALS, pool, vocabulary_links
from kbbuild.relations.hierarchy.top_level import loose_groups, roots


def table(columns, *rows):
    return pl.DataFrame(rows, schema=columns.split(), orient="row")


def test_sources_pool_once_each():
    rows = [(1, 2, 0.5, "head"), (1, 2, 0.6, "pattern"), (1, 2, 0.3, "pattern"), (3, 3, 1, "head")]
    # 1 - (1 - 0.5) * (1 - 0.6)
    assert pool([pl.DataFrame(rows, PROPOSALS, orient="row")]).rows() == [(1, 2, 0.8, "pattern")]


def test_a_vocabulary_links_across_concepts_that_the_corpus_lacks():
    ours = table(
        "concept_id label role",
        (0, "salt-marsh", "pref"),
        (1, "habitat", "pref"),
        (2, "place", "pref"),
        (3, "bank", "alt"),
        (4, "bank", "alt"),
    )
    theirs = table(
        "iri label role",
        *((name, name, "pref") for name in ("Salt marsh", "wetland", "habitat", "place", "bank")),
    )
    broader = table(
        "iri broader_iri",
        ("Salt marsh", "wetland"),
        ("wetland", "habitat"),
        ("habitat", "place"),
        ("bank", "place"),
    )
    assert sorted(vocabulary_links(ours, theirs, broader)[:, :2].rows()) == [(0, 1), (1, 2)]


def top(limit):
    concepts = table("concept_id label frequency", *((n, "x", n) for n in range(7)))
    links = table("subject_id object_id", (1, 0), (2, 1), (4, 3))
    return roots(concepts, links, max_top_concepts=limit).filter("top")["concept_id"].to_list()


def test_the_largest_trees_are_the_top_level_and_lone_concepts_join_only_all_together():
    assert top(1) == [0]
    assert top(3) == [0, 3]
    assert top(4) == [0, 3, 6, 5]


def test_loose_concepts_are_grouped_like_an_index():
    def groups(*labels):
        loose = pl.DataFrame({"label": labels}).with_row_index("concept_id")
        return dict(loose_groups(loose)["group"].value_counts().rows())

    assert groups("dune", "île") == {"A–Z": 2}
    assert groups(*["sand", "Sea"] * 200, "île", "inlet", "3D model") == {
        "Sa": 200,
        "Se": 200,
        "I": 2,
        "0–9": 1,
    }
