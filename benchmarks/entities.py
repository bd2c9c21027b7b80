"""Named entities on the coastal corpus: placing, clusters, their stability and their terms.

python benchmarks/entities.py DATA [--types bay river] [--mentions SEED] [--selections]

DATA holds `coastal/`. entities_places.csv is model-written: where each frequent bay lies, in the
sense that most of its mentions have. --mentions prints 200 random mentions of the types, and 200
of all types, to be judged. --selections compares the five ways of selecting terms, two of which
need umap-learn.
"""

import argparse
from itertools import combinations
from pathlib import Path

import numpy as np
import polars as pl

from kbbuild.corpus.columns import Corpus
from kbbuild.entities.gazetteer import read_gazetteer
from kbbuild.entities.keys import name_keys
from kbbuild.entities.placing.globe import distances, unit_vectors
from kbbuild.stages.memory import run_in_memory

METHODS = ("needed_length", "all", "all_umap", "four_criteria", "four_criteria_umap")
FREQUENT = 6
N_MENTIONS = 200
N_DROPS = 10

Tables = dict[str, pl.DataFrame]


def points(table: pl.DataFrame) -> np.ndarray:
    return unit_vectors(table["latitude"].to_numpy(), table["longitude"].to_numpy())


def show_mentions(tables: Tables, types: list[str], seed: int) -> None:
    corpus = Corpus.from_tables("en", lambda name: tables[f"annotate/{name}"])
    mentions = tables["names/entity_mentions"].join(tables["names/entities"], on="entity_id")
    chosen = (
        mentions.filter(pl.col("type").is_in(types)).sort("start").sample(N_MENTIONS, seed=seed)
    )
    for number, (start, end, label) in enumerate(chosen["start", "end", "label"].rows(), 1):
        text = corpus.sentence_text[int(corpus.sentence[start])]
        first, last = int(corpus.start_char[start]), int(corpus.end_char[end - 1])
        name = text[first:last] + ("" if text[first:last] == label else f" = {label}")
        line = f"{number}. {text[max(0, first - 60) : first]}[{name}]{text[last : last + 50]}"
        print(" ".join(line.split()))


def show_placing(tables: Tables, folder: Path) -> None:
    truth = pl.read_csv(Path(__file__).with_name("entities_places.csv"))
    truth = truth.with_columns(key=name_keys(truth["name"]))
    gazetteer = read_gazetteer(sorted(folder.iterdir()), tables["annotate/forms"]["form"], ["bay"])
    bays = tables["identify/entities"].filter(pl.col("frequency") >= FREQUENT, type="bay")
    outcomes: dict[str, list[str]] = {"right": [], "wrong": [], "missed": [], "no right row": []}
    for bay in bays.iter_slices(1):
        label = bay["label"][0]
        if (known := truth.filter(name=label)).is_empty():
            outcomes.setdefault("not in entities_places.csv", []).append(label)
            continue
        rows = gazetteer.filter(key=known["key"][0]).drop_nulls("latitude")
        listed, placed = (
            (distances(points(table), points(known)) <= known["within_km"][0]).any()
            for table in (rows, bay.drop_nulls("latitude"))
        )
        if bay["latitude"][0] is None:
            outcomes["missed" if listed else "no right row"].append(label)
        else:
            outcomes["right" if placed else "wrong"].append(label)
    print(f"\n## Placing {len(bays)} frequent bays\n")
    for outcome, labels in outcomes.items():
        print(f"- {outcome}: {len(labels)}", ", ".join(labels) if len(labels) < 10 else "")


def clustered(tables: Tables, **settings: object) -> Tables:
    earlier = {name: table for name, table in tables.items() if not name.startswith("clusters/")}
    return run_in_memory("clusters", params={"entities": settings}, tables=earlier, say=str)


def clusters(tables: Tables) -> dict[int, frozenset[int]]:
    groups = tables["clusters/entity_clusters"].group_by("cluster_id", maintain_order=True)
    return {number: frozenset(members) for number, members in groups.agg("entity_id").rows()}


def terms(tables: Tables, cluster: int) -> list[str]:
    """List a cluster's terms; * marks those that the paper's rule alone would not give."""
    rows = tables["clusters/cluster_terms"].filter(cluster_id=cluster)
    labels = tables["identify/concepts"]["label"].gather(rows["concept_id"])
    return [
        label + "*" * (by != "cosine") for label, by in zip(labels, rows["source"], strict=True)
    ]


def without_a_tenth(tables: Tables, seed: int) -> Tables:
    """Drop the mentions in a random tenth of the documents. Terms and names stay as they are."""
    document = tables["annotate/sentences"]["document"].to_numpy()
    kept = np.random.default_rng(seed).permutation(document.max() + 1) % 10 > 0
    mentions = tables["identify/mentions"]
    mentions = mentions.filter(kept[document[mentions["sentence_id"].to_numpy()]])
    counts = mentions.group_by("concept_id").len("frequency")
    entities = tables["identify/entities"].drop("frequency").join(counts, on="concept_id")
    return tables | {"identify/mentions": mentions, "identify/entities": entities}


def pairs(groups: dict[int, frozenset[int]]) -> set[tuple[int, int]]:
    return {pair for members in groups.values() for pair in combinations(sorted(members), 2)}


def show_distances(title: str, placed: pl.DataFrame, within: set[tuple[int, int]]) -> None:
    apart = distances(points(placed), points(placed))
    row = {entity: number for number, entity in enumerate(placed["entity_id"])}
    inside = [apart[row[one], row[other]] for one, other in within if {one, other} <= set(row)]
    if inside:
        near, far = np.median(inside), np.median(apart[np.triu_indices(len(apart), 1)])
        print(
            f"- {title}: median {near:,.0f} km in {len(inside)} pairs within clusters, "
            f"{far:,.0f} km in all pairs; ratio {near / far:.3f}"
        )


def show_clusters(tables: Tables, name: str, **settings: object) -> None:
    settings["cluster_types"] = [name]
    found = clustered(tables, **settings)
    groups, entities = clusters(found), tables["identify/entities"]
    label = dict(entities["entity_id", "label"].rows())
    reruns = [clusters(clustered(without_a_tenth(tables, n), **settings)) for n in range(N_DROPS)]
    leaves = entities.join(found["clusters/leaves"], on="entity_id", how="semi")
    print(f"\n## {len(groups)} supported clusters among {len(leaves)} entities of type {name}\n")
    print(f"| Members | AU | Same in {N_DROPS} reruns | Terms |\n|---|---|---|---|")
    for number, members in groups.items():
        au = found["clusters/entity_clusters"].filter(cluster_id=number)["au_p"][0]
        same = sum(members in rerun.values() for rerun in reruns)
        names = ", ".join(label[member] for member in sorted(members))
        print(f"| {names} | {au:.3f} | {same} | {', '.join(terms(found, number))} |")
    if within := pairs(groups):
        same = np.mean([group in rerun.values() for rerun in reruns for group in groups.values()])
        kept = np.mean([len(within & pairs(rerun)) / len(within) for rerun in reruns])
        sizes = [len(rerun) for rerun in reruns]
        print(
            f"\n- without a tenth of the documents: {min(sizes)} to {max(sizes)} clusters; "
            f"{same:.0%} of the clusters recur exactly, and {kept:.0%} of their pairs stay together"
        )
    show_distances("by the build's coordinates", leaves.drop_nulls("latitude"), within)
    truth = pl.read_csv(Path(__file__).with_name("entities_places.csv"))
    known = leaves.select("entity_id", name="label").join(truth, on="name")
    show_distances("by entities_places.csv", known, within)


def show_selections(tables: Tables, name: str) -> None:
    """Count the terms that the paper's rule gives, and those seen near every member."""
    concept_of = dict(tables["identify/entities"]["entity_id", "concept_id"].rows())
    mentions = tables["identify/mentions"]
    document = tables["annotate/sentences"]["document"].gather(mentions["sentence_id"])
    held = mentions.select("concept_id", document=document).group_by("concept_id").agg("document")
    documents = {concept: set(numbers) for concept, numbers in held.rows()}
    print(f"\n## Term selections for type {name}, by the paper's rule alone\n")
    summary = ["| Method | Terms | Clusters with any | In a document of every member |"]
    for method in METHODS:
        found = clustered(tables, cluster_types=[name], term_selection=method, min_cluster_terms=0)
        groups, rows = clusters(found), found["clusters/cluster_terms"]
        shared = [
            all(documents[term] & documents[concept_of[member]] for member in groups[cluster])
            for cluster, term in rows["cluster_id", "concept_id"].rows()
        ]
        described = f"{rows['cluster_id'].n_unique()} of {len(groups)}"
        summary.append(f"| {method} | {len(rows)} | {described} | {np.mean(shared):.0%} |")
        for number in groups:
            print(f"- {method}, cluster {number}: {', '.join(terms(found, number))}")
    print("", summary[0], "|---|---|---|---|", *summary[1:], sep="\n")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path)
    parser.add_argument("--types", nargs="+", default=["bay", "river"])
    parser.add_argument("--mentions", type=int, metavar="SEED")
    parser.add_argument("--selections", action="store_true")
    parser.add_argument("--weighting", default="log_likelihood")
    arguments = parser.parse_args()
    folder = arguments.data / "coastal"
    if arguments.mentions is not None:
        tables = run_in_memory("names", data=folder)
        for types in (arguments.types, tables["names/entities"]["type"].unique().to_list()):
            print(f"\n## Mentions of {', '.join(sorted(types))}\n")
            show_mentions(tables, types, arguments.mentions)
        return
    tables = run_in_memory("identify", data=folder)
    show_placing(tables, folder / "gazetteer")
    for name in arguments.types:
        show_clusters(tables, name, weighting=arguments.weighting)
    if arguments.selections:
        show_selections(tables, arguments.types[0])


if __name__ == "__main__":
    main()
