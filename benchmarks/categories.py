"""The accuracy of seeded and discovered categories on GENIA, through the whole pipeline.

python benchmarks/categories.py DATA [--parts PART...] [--encoder MODEL]

DATA holds `genia/`, and for the part `sizes` also `large/`.
"""

import argparse
from collections.abc import Iterator
from pathlib import Path

import numpy as np
import polars as pl
from categories_genia import (
    KEY,
    Tables,
    Workspace,
    average_precision,
    classes_seen_twice,
    concepts_by_key,
    discovered_members,
    purity,
    scored,
    workspace,
)

PARTS = ("seeds", "thesis", "draws", "suggestions", "discovered", "noisy", "sizes")
CATEGORIES = ("protein", "cell_type", "cell_line", "DNA")
NO_GROUPS = {"max_discovered": 0}
# The best of the thesis's table 5.5.
THESIS_SPACE = {
    "size": 4,
    "ordered": False,
    "nested": True,
    "weighting": "counts",
    "reduction": "none",
}

Line = tuple[str, str]


class Genia:
    def __init__(self, data: Path, encoder: str | None) -> None:
        self.data, self.folder, self.params = data, data / "genia", {"encoder": encoder}
        self.texts = pl.read_ndjson(self.folder / "texts.jsonl")["text"]
        self.known = self.folder / "terms.csv"
        self.seeds = pl.read_csv(self.folder / "categories.csv")
        self.gold = pl.read_csv(self.folder / "gold_categories.csv").with_columns(KEY)

    def precision(self, tables: Tables, seeds: pl.DataFrame, category: str, terms=None) -> float:
        rows = scored(tables, self.gold if terms is None else terms, seeds, category)
        return average_precision(rows["score"].to_numpy(), rows["correct"].to_numpy())

    def precisions(self, tables: Tables, terms: pl.DataFrame | None = None, seeds=None) -> str:
        seeds = self.seeds if seeds is None else seeds
        return "AP " + ", ".join(
            f"{name} {self.precision(tables, seeds, name, terms):.3f}" for name in CATEGORIES
        )


def seeds(genia: Genia, built: Workspace) -> Iterator[Line]:
    tables = built.categorise(genia.seeds, categories=NO_GROUPS)
    yield "the 100 given seeds", genia.precisions(tables)
    rows = pl.concat([scored(tables, genia.gold, genia.seeds, name) for name in CATEGORIES])
    bands = rows.group_by(band=(pl.col("score") * 5).floor().clip(0, 4)).agg(
        pl.col("score", "correct").mean()
    )
    pairs = (f"{score:.2f}: {share:.2f}" for _, score, share in bands.sort("band").iter_rows())
    yield "mean score: share correct, in five bands", ", ".join(pairs)
    hits = len(rows.filter("assigned", "correct"))
    precision, recall = hits / rows["assigned"].sum(), hits / rows["correct"].sum()
    yield "assigned terms", f"precision {precision:.3f}, recall {recall:.3f}"


def thesis(genia: Genia, built: Workspace) -> Iterator[Line]:
    for method in ("knn", "bootstrap"):
        settings = NO_GROUPS | {"method": method, "k": 25}
        tables = built.categorise(genia.seeds, categories=settings, space=THESIS_SPACE)
        yield f"the 100 given seeds, {method}", genia.precisions(tables)


def draws(genia: Genia, built: Workspace) -> Iterator[Line]:
    for name, least in (("all terms", 1), ("terms with 5 or more mentions", 5)):
        values = []
        for number in range(10):
            drawn = genia.gold.filter(pl.col("mentions") >= least).sample(100, seed=100 + number)
            tables = built.categorise(drawn, categories=NO_GROUPS)
            values.append(genia.precision(tables, drawn, "protein"))
        figures = f"mean {np.mean(values):.3f}, from {min(values):.3f} to {max(values):.3f}"
        yield f"ten draws of 100 seeds from {name}", f"AP protein {figures}"


def suggestions(genia: Genia, built: Workspace) -> Iterator[Line]:
    """Answer three rounds of 20 suggestions from the gold list, or label as many random terms."""
    chosen = genia.seeds
    for _ in range(3):
        asked = built.categorise(chosen, categories=NO_GROUPS)["categories/suggestions"]
        asked = asked.filter(kind="category").select(term="subject").select(KEY)
        answers = genia.gold.join(asked, on="key", how="semi").select("term", "category")
        chosen = pl.concat([chosen, answers])
    drawn = genia.gold.sample(len(chosen) - len(genia.seeds), seed=0).select("term", "category")
    for name, given in (("suggested", chosen), ("random", pl.concat([genia.seeds, drawn]))):
        tables = built.categorise(given, categories=NO_GROUPS)
        yield f"and {len(drawn)} {name} labels", genia.precisions(tables, seeds=given)


def discovered(genia: Genia, built: Workspace) -> Iterator[Line]:
    def figures(grouped: pl.DataFrame) -> str:
        n_groups, coverage = grouped["category"].n_unique(), len(grouped) / len(terms)
        return f"purity {purity(grouped):.3f}, {n_groups} groups, coverage {coverage:.3f}"

    terms, tables = classes_seen_twice(genia.folder), built.categorise(genia.seeds.clear())
    members = concepts_by_key(tables).join(discovered_members(tables), on="concept_id")
    yield "discovered groups", figures(terms.join(members, on="key"))
    by_head = terms.with_columns(category=pl.col("key").str.extract(r"(\S+?)s?$"))
    heads = by_head["category"].value_counts().sort("count", "category", descending=True)
    top = pl.col("category").is_in(heads["category"][:199].implode())
    yield "the 199 commonest heads alone", figures(by_head.filter(top))
    # The other terms form the 200th group: just enough of them to cover 80%, or all.
    rest = by_head.filter(~top).with_columns(category=pl.lit("")).sort("key")
    wanted = round(len(terms) * 0.8) - (len(terms) - len(rest))
    for part in (rest.sample(wanted, seed=0), rest):
        yield "with other terms as one group", figures(pl.concat([by_head.filter(top), part]))


def noisy(genia: Genia) -> Iterator[Line]:
    """Extract the terms. One that the experts did not mark is in no category (5.4.2)."""
    with workspace(genia.texts, params=genia.params) as built:
        terms = concepts_by_key(built.tables).join(genia.gold, on="key", how="left")
        invalid = terms["category"].null_count() / len(terms)
        yield "extracted forms", f"{len(terms):,}, of which {invalid:.0%} are unmarked"
        terms = terms.select("key", "category")
        tables = built.categorise(genia.seeds, categories=NO_GROUPS)
        yield "among them", genia.precisions(tables, terms)
        settings = NO_GROUPS | {"method": "knn", "k": 25}
        tables = built.categorise(genia.seeds, categories=settings, space=THESIS_SPACE)
        yield "among them, knn", genia.precisions(tables, terms)


def sizes(genia: Genia) -> Iterator[Line]:
    """Score the terms of a quarter of GENIA as the corpus grows (5.4.3)."""
    awards = pl.concat(map(pl.read_ndjson, sorted((genia.data / "large").glob("*.jsonl.gz"))))
    biology = awards["text"].filter(awards["text"].str.count_matches(r"\b(protein|gene)s?\b") >= 3)
    terms = None
    for texts in (genia.texts[::4], genia.texts, pl.concat([genia.texts, biology])):
        with workspace(texts, genia.known, genia.params) as built:
            if terms is None:
                terms = genia.gold.join(concepts_by_key(built.tables), on="key", how="semi")
            tables = built.categorise(genia.seeds, categories=NO_GROUPS)
            n_tokens = len(tables["annotate/tokens"])
            yield f"{len(terms):,} terms in {n_tokens:,} tokens", genia.precisions(tables, terms)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path)
    parser.add_argument("--parts", nargs="+", choices=PARTS, default=PARTS)
    parser.add_argument("--encoder")
    arguments = parser.parse_args()
    genia = Genia(arguments.data, arguments.encoder)

    def show(lines: Iterator[Line]) -> None:
        for setting, figures in lines:
            print(f"| {setting} | {figures} |", flush=True)

    print("| Setting | Figures |\n|---|---|")
    on_known_terms = (seeds, thesis, draws, suggestions, discovered)
    if chosen := [part for part in on_known_terms if part.__name__ in arguments.parts]:
        with workspace(genia.texts, genia.known, genia.params) as built:
            for part in chosen:
                show(part(genia, built))
    for part in (noisy, sizes):
        if part.__name__ in arguments.parts:
            show(part(genia))


if __name__ == "__main__":
    main()
