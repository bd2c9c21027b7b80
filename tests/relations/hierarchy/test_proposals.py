import polars as pl

from kbbuild.relations.hierarchy.proposals import PROPOSALS, pool


def table(columns, *rows):
    return pl.DataFrame(rows, schema=columns.split(), orient="row")


def test_sources_pool_once_each():
    rows = [(1, 2, 0.5, "head"), (1, 2, 0.6, "pattern"), (1, 2, 0.3, "pattern"), (3, 3, 1, "head")]
    # 1 - (1 - 0.5) * (1 - 0.6)
    assert pool([pl.DataFrame(rows, PROPOSALS, orient="row")]).rows() == [(1, 2, 0.8, "pattern")]
