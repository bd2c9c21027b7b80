"""Measure the relations of the coastal corpus: coverage, stability, and samples to judge.

    python benchmarks/relations_coastal.py DATA [--stability] [--samples SEED]

DATA holds `coastal/`. Stability is the share of broader links that survive when the last
1% of the documents, in a seeded order, is added.
"""

import argparse
import random
import tempfile
from pathlib import Path

import polars as pl

from kbbuild.frames.model import CENTRAL_ROLES
from kbbuild.relations.hierarchy.decisions import TRIPLE
from kbbuild.stages.memory import run_in_memory

Tables = dict[str, pl.DataFrame]
SAMPLE_SIZE = 100


def build(files: list[Path], target: str) -> Tables:
    return run_in_memory(target, corpus=files, say=lambda _: None)


def broader_links(tables: Tables) -> set[tuple[str, str]]:
    """Name each concept by its kind and its first key, as its IRI does."""
    concepts = tables["identify/concepts"]
    names = concepts["kind"] + concepts["keys"].list.first() + concepts["qualifier"].fill_null("")
    links = tables["hierarchy/relations"].filter(relation="type_of")
    return set(
        zip(names.gather(links["subject_id"]), names.gather(links["object_id"]), strict=True)
    )


def report_coverage(tables: Tables) -> None:
    relations = tables["hierarchy/relations"]
    broader = relations.filter(relation="type_of")
    processes = tables["frames/frames"].filter(kind="process")
    roles = (
        tables["frames/frame_elements"]
        .join(processes, on="frame_id", how="semi")
        .filter(~pl.col("role").is_in(CENTRAL_ROLES))
        .group_by("frame_id")
        .agg(pl.col("role").n_unique())
    )
    n_concepts = len(tables["identify/concepts"])
    print("concepts:", n_concepts, "at the top:", n_concepts - broader["subject_id"].n_unique())
    print("broader links:", len(broader), dict(broader["source"].value_counts(sort=True).rows()))
    print("typed relations:", len(relations) - len(broader))
    print("defined concepts:", tables["links/definitions"]["concept_id"].n_unique())
    print("process frames with two or more roles:", (roles["role"] > 1).sum())


def report_stability(files: list[Path], tables: Tables) -> None:
    records = [line for path in files for line in path.read_bytes().splitlines()]
    left_out = set(random.Random(0).sample(records, len(records) // 101))
    with tempfile.TemporaryDirectory() as folder:
        for path in files:
            kept = (line for line in path.read_bytes().splitlines() if line not in left_out)
            (Path(folder) / path.name).write_bytes(b"\n".join(kept))
        before = broader_links(build(sorted(Path(folder).iterdir()), "hierarchy"))
    share = len(before & broader_links(tables)) / len(before)
    print(f"broader links that survive {len(left_out)} more documents: {share:.3f}")


def print_samples(tables: Tables, seed: int) -> None:
    label, text = tables["identify/concepts"]["label"], tables["annotate/sentences"]["text"]
    relations = tables["hierarchy/relations"]
    best = tables["hierarchy/evidence"].sort(-pl.col("confidence"), "sentence_id", *TRIPLE)
    typed = best.unique(TRIPLE, keep="first", maintain_order=True).filter(
        pl.col("relation") != "type_of"
    )
    definitions = tables["links/definitions"].filter(pl.col("concept_id").is_first_distinct())

    def drawn(table: pl.DataFrame) -> list[dict]:
        return random.Random(seed).sample(table.to_dicts(), SAMPLE_SIZE)

    for row in drawn(relations.filter(relation="type_of")):
        print(f"{label[row['subject_id']]} < {label[row['object_id']]}")
    for row in drawn(typed):
        link = label[row["subject_id"]], row["relation"].upper(), label[row["object_id"]]
        print(*link, "|", text[row["sentence_id"]])
    for row in drawn(definitions):
        print(label[row["concept_id"]], "|", row["text"])


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path)
    parser.add_argument("--stability", action="store_true")
    parser.add_argument("--samples", type=int, metavar="SEED")
    arguments = parser.parse_args()
    files = sorted((arguments.data / "coastal/corpus").glob("*.jsonl"))
    tables = build(files, "frames")
    report_coverage(tables)
    if arguments.stability:
        report_stability(files, tables)
    if arguments.samples is not None:
        print_samples(tables, arguments.samples)


if __name__ == "__main__":
    main()
