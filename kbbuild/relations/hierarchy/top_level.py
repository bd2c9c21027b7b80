"""A top level small enough to browse, and groups that lead to every other tree."""

import networkx as nx
import polars as pl

_MAX_GROUP = 100


def roots(concepts: pl.DataFrame, links: pl.DataFrame, *, max_top_concepts: int) -> pl.DataFrame:
    """Give the concepts with no broader one: concept_id, label, n_narrower and `top`.

    A corpus does not say what most of its general terms are kinds of, and made-up parents would be
    false statements. So the largest trees form the top level, and the rest stay loose. Concepts
    that stand alone join the top level only where there is room for all of them.
    """
    downwards = nx.DiGraph(links.select("object_id", "subject_id").rows())
    parentless = concepts.join(links, left_on="concept_id", right_on="subject_id", how="anti")
    sizes = [
        len(nx.descendants(downwards, root)) if root in downwards else 0
        for root in parentless["concept_id"]
    ]
    ranked = parentless.with_columns(n_narrower=pl.Series(sizes, dtype=pl.UInt32)).sort(
        "n_narrower", "frequency", "label", "concept_id", descending=[True, True, False, False]
    )
    n_trees = sum(size > 0 for size in sizes)
    n_top = n_trees if n_trees and len(ranked) > max_top_concepts else len(ranked)
    top = pl.int_range(pl.len()) < min(n_top, max_top_concepts)
    return ranked.select("concept_id", "label", "n_narrower", top=top)


def loose_groups(loose: pl.DataFrame) -> pl.DataFrame:
    """Divide loose concepts as an index would, giving concept_id, key and group (a heading).

    Each initial has a group, or one for each second letter if it would grow too long. The key is
    those letters, so it lasts from build to build.
    """
    plain = pl.col("label").str.normalize("NFKD").str.to_lowercase().str.replace_all(r"\p{M}", "")
    initial = plain.str.extract(r"^(\p{L})").fill_null("0")
    letters = pl.coalesce(plain.str.extract(r"^(\p{L}{2})"), initial)
    key = (
        pl.when(pl.len() <= _MAX_GROUP)
        .then(pl.lit("all"))
        .when(pl.len().over("initial") <= 3 * _MAX_GROUP)
        .then("initial")
        .otherwise(letters)
    )
    heading = pl.col("key").str.to_titlecase().replace({"All": "A–Z", "0": "0–9"})
    return (
        loose.with_columns(initial=initial)
        .select("concept_id", key=key)
        .with_columns(group=heading)
        .sort("concept_id")
    )
