"""The grid of QasemiZadeh (2015) for GENIA's proteins, beside its tables 5.5 to 5.7.

python benchmarks/categories_grid.py DATA [--sizes 1 2 ...] [--measures cosine ...] [--projected]

Each cell is ours / published. Raw counts are compared exactly; with --projected, through the
thesis's 2,000 random dimensions, which takes about an hour for the city-block distance.
"""

import argparse
from itertools import product
from pathlib import Path

import numpy as np
import polars as pl
from categories_genia import KEY, average_precision, concepts_by_key, workspace

from kbbuild.categories.nearest import vote
from kbbuild.corpus.columns import Corpus
from kbbuild.spaces.neighbours import nearest_neighbours
from kbbuild.spaces.settings import SpaceSettings
from kbbuild.spaces.tables import mention_spans
from kbbuild.spaces.term_space import build_space

KS = (1, 7, 25)
CONTEXT = ["measure", "direction", "size", "ordered"]
PROJECTIONS = {"cosine": ("ri", 8), "euclidean": ("ri", 8), "cityblock": ("rmii", 40)}


def settings_of(cell: dict, *, projected: bool) -> SpaceSettings:
    reduction, nonzeros = PROJECTIONS[cell["measure"]] if projected else ("none", "auto")
    return SpaceSettings(
        **cell,
        nested=True,
        weighting="counts",
        reduction=reduction,
        dimension=2000,
        nonzeros=nonzeros,
    )


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path)
    parser.add_argument("--sizes", nargs="+", type=int, default=range(1, 9))
    parser.add_argument("--measures", nargs="+", choices=PROJECTIONS, default=PROJECTIONS)
    parser.add_argument("--projected", action="store_true")
    arguments = parser.parse_args()
    genia = arguments.data / "genia"
    with workspace(pl.read_ndjson(genia / "texts.jsonl")["text"], genia / "terms.csv") as built:
        tables = built.tables
    corpus = Corpus.from_tables("en", lambda name: tables[f"annotate/{name}"])
    ids = tables["identify/concepts"]["concept_id"].sort()
    mentions = tables["identify/mentions"]
    spans, outermost = mention_spans(mentions, ids), mentions["outermost"].to_numpy()

    def located(name: str) -> pl.DataFrame:
        terms = pl.read_csv(genia / name).select(KEY, protein=pl.col("category") == "protein")
        found = terms.join(concepts_by_key(tables), on="key").sort("key")
        return found.with_columns(row=ids.search_sorted(found["concept_id"]))

    seeds = located("categories.csv").unique("row", keep="first", maintain_order=True)
    terms = located("gold_categories.csv").join(seeds, on="row", how="anti", maintain_order="left")
    published = pl.read_csv(Path(__file__).with_name("categories_thesis.csv"), comment_prefix="#")

    columns = [f"NAP at {at}, k={k}" for at in ("200", "all") for k in KS]
    print(f"| {' | '.join(CONTEXT + columns)} |\n" + "|---" * (len(CONTEXT) + len(columns)) + "|")
    results = []
    for values in product(
        arguments.measures, ("around", "left", "right"), arguments.sizes, (False, True)
    ):
        cell = dict(zip(CONTEXT, values, strict=True))
        settings = settings_of(cell, projected=arguments.projected)
        space = build_space(corpus, spans, outermost, len(ids), settings)
        nearest, similarity = nearest_neighbours(
            space.vectors, space.vectors[seeds["row"].to_numpy()], k=max(KS), measure=space.measure
        )
        ours = []
        for k in KS:
            weight = vote(nearest[:, :k], similarity[:, :k], seeds[["protein"]].to_numpy())[0]
            score, correct = weight[terms["row"], 0], terms["protein"].to_numpy()
            ours.append([average_precision(score, correct, first) for first in (200, None)])
        theirs = published.filter(**cell).sort("k")["at_200", "at_all"].to_numpy()
        pairs = zip(np.transpose(ours).ravel(), theirs.T.ravel(), strict=True)
        cells = [*map(str, values), *(f"{a:.3f} / {b:.3f}" for a, b in pairs)]
        print(f"| {' | '.join(cells)} |", flush=True)
        results += [(cell["measure"], a[1], b[1]) for a, b in zip(ours, theirs, strict=True)]

    print("\n| Measure | Best NAP at all | Mean | Correlation of the cells |\n|---|---|---|---|")
    for measure in arguments.measures:
        a, b = np.transpose([figures for name, *figures in results if name == measure])
        best, mean = f"{a.max():.3f} / {b.max():.3f}", f"{a.mean():.3f} / {b.mean():.3f}"
        print(f"| {measure} | {best} | {mean} | {np.corrcoef(a, b)[0, 1]:.2f} |")


if __name__ == "__main__":
    main()
