"""Categories on the coastal corpus: three seeds, steadiness, and groups to read.

python benchmarks/categories_coastal.py DATA [--sample NUMBER]

DATA holds `coastal/`. `categories_coastal_kinds.txt` sorts head nouns into kinds, and the seeded
figures cover the terms that have one of those heads. --sample seeds the draw of 30 groups.
"""

import argparse
from pathlib import Path

import numpy as np
import polars as pl
from categories_genia import Tables, Workspace, average_precision, discovered_members, workspace

N_GROUPS, N_SHOWN = 30, 12
MIN_HEADS = 6


def three_seeds(built: Workspace) -> None:
    """Seed each kind alone with three of its twelve most frequent terms, no two of one head."""
    lines = Path(__file__).with_name("categories_coastal_kinds.txt").read_text().splitlines()[1:]
    listed = [(head, line.split(":")[0]) for line in lines for head in line.split(":")[1].split()]
    terms = (
        built.tables["identify/concepts"]
        .filter(pl.col("frequency") > 0, kind="term")
        .select("concept_id", "frequency", term="label")
        .with_columns(head=pl.col("term").str.to_lowercase().str.extract(r"(\w+)(?: of .*)?$"))
        .join(pl.DataFrame(listed, ["head", "kind"], orient="row"), on="head")
        .sort("frequency", "term", descending=True)
    )
    print("| Seeds | AP | Precision | Recall |\n|---|---|---|---|")
    figures = []
    for kind in terms["kind"].unique().sort():
        pool = terms.filter(kind=kind).unique("head", keep="first", maintain_order=True)[:12]
        if len(pool) >= MIN_HEADS:
            seeds = pool.sample(3, seed=7).with_columns(category=pl.lit("wanted"))
            found = built.categorise(seeds, categories={"max_discovered": 0})
            # Terms that share a seed's head would be too easy.
            rows = terms.join(seeds, on="head", how="anti").join(
                found["categories/concept_categories"], on="concept_id", maintain_order="left"
            )
            correct, assigned = (rows["kind"] == kind).to_numpy(), rows["assigned"].to_numpy()
            hits = (correct & assigned).sum()
            precision = average_precision(rows["score"].to_numpy(), correct)
            figures.append([precision, hits / max(assigned.sum(), 1), hits / correct.sum()])
            print(f"| {', '.join(seeds['term'])} | {_cells(figures[-1])} |", flush=True)
    print(f"| mean of {len(figures)} kinds | {_cells(np.mean(figures, axis=0))} |\n")


def groups_of(tables: Tables) -> dict[str, list[str]]:
    """Give each discovered group's labels, the most frequent first."""
    members = discovered_members(tables).join(tables["identify/concepts"], on="concept_id")
    ranked = members.sort("frequency", "label", descending=True).group_by("category").agg("label")
    return dict(ranked.sort("category").iter_rows())


def steadiness(texts: pl.Series, whole: dict[str, list[str]]) -> None:
    """Match each group of a smaller corpus with its likest in the whole, on terms of both."""
    print("| Left out | Groups | Same name | Mean Jaccard | Jaccard of 0.7 or more |")
    print("|---|---|---|---|---|")
    for step in (100, 10):
        with workspace(texts.filter(np.arange(len(texts)) % step != 0)) as built:
            tables = built.categorise(_no_seeds())
        groups, terms = groups_of(tables), set(tables["identify/concepts"]["label"])
        later = [set(labels) & terms for labels in whole.values()]
        overlap = np.array(
            [
                max(len(other & set(labels)) / len(other | set(labels)) for other in later)
                for labels in groups.values()
            ]
        )
        shares = [
            np.mean([name in whole for name in groups]),
            overlap.mean(),
            np.mean(overlap >= 0.7),
        ]
        print(f"| 1 in {step} | {len(groups)} of {len(whole)} | {_cells(shares)} |", flush=True)


def _no_seeds() -> pl.DataFrame:
    return pl.DataFrame(schema={"term": pl.String, "category": pl.String})


def _cells(values: list[float]) -> str:
    return " | ".join(f"{value:.2f}" for value in values)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path)
    parser.add_argument("--sample", type=int, default=0)
    arguments = parser.parse_args()
    files = sorted((arguments.data / "coastal" / "corpus").glob("*.jsonl"))
    texts = pl.concat([pl.read_ndjson(file)["text"] for file in files])
    with workspace(texts) as built:
        whole = groups_of(built.categorise(_no_seeds()))
        three_seeds(built)
    steadiness(texts, whole)
    random = np.random.default_rng(arguments.sample)
    print()
    for name in sorted(random.permutation(list(whole))[:N_GROUPS]):
        shown = np.sort(random.permutation(len(whole[name]))[:N_SHOWN])
        print(f"- {name} ({len(whole[name])}): {'; '.join(whole[name][at] for at in shown)}")


if __name__ == "__main__":
    main()
