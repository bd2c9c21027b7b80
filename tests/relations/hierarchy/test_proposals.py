import polars as pl

from kbbuild.relations.hierarchy.proposals import PROPOSALS, pool, vocabulary_links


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
