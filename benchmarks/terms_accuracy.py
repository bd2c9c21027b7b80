"""The default ranker's accuracy on ACTER, which it was never trained on, and on GENIA.

python benchmarks/terms_accuracy.py DATA [--languages en fr nl] [--encoder MODEL] [--decisions 200]

DATA holds `acter/` and `genia/`. With --decisions, a simulated curator answers the product's
review list from the gold list, 20 terms at a time, and the corpus is scored again after each round.
"""

import argparse
import csv
import tempfile
from collections.abc import Iterator
from pathlib import Path

import numpy as np
import polars as pl
from candidates_recall import gold_sets

from kbbuild.stages.memory import run_in_memory
from kbbuild.terms.evaluation.metrics import Judge
from kbbuild.terms.ranking.labels import listed

ROUND = 20

Tables = dict[str, pl.DataFrame]


def figures(tables: Tables, gold: set[str]) -> list[float]:
    terms = tables["select/terms"].sort("rank")
    judge = Judge(tables["select/term_forms"], gold)
    ranking = judge.order(terms["term_id"])
    selected = judge.order(terms.filter("selected")["term_id"])
    size = len(selected.correct)
    return [ranking.f1(), ranking.average_precision(), selected.f1(size), size / len(gold)]


def gold_labels(extracted: Tables, gold: set[str]) -> set[str]:
    """Give the labels of the candidates that a curator with this gold list would accept."""
    labels = extracted["extract/candidates"]["label"]
    return set(labels.filter(listed(sorted(gold), extracted["extract/forms"], len(labels))))


def decide(extracted: Tables, params: dict, verdicts: list[tuple[str, bool]]) -> Tables:
    rows = [(label, "accept" if accepted else "reject") for label, accepted in verdicts]
    with tempfile.TemporaryDirectory() as folder:
        with Path(folder, "curation.csv").open("w", encoding="utf-8", newline="") as file:
            csv.writer(file).writerows([("subject", "action"), *rows])
        return run_in_memory(
            "select", data=Path(folder), params=params, tables=extracted, say=lambda _: None
        )


def builds(corpus: Path, params: dict, gold: set[str], n_decisions: int) -> Iterator[Tables]:
    """Give the tables before any decision, and after the last if there are any."""
    extracted = run_in_memory(
        "extract", "names", corpus=[corpus], params=params, say=lambda _: None
    )
    terms = gold_labels(extracted, gold)
    verdicts: list[tuple[str, bool]] = []
    yield (tables := decide(extracted, params, verdicts))
    for done in range(0, n_decisions, ROUND):
        asked = tables["score/suggestions"]["subject"][: min(ROUND, n_decisions - done)]
        verdicts += [(label, label in terms) for label in asked]
        tables = decide(extracted, params, verdicts)
    if verdicts:
        yield tables


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path)
    parser.add_argument("--languages", nargs="+", default=["en", "fr", "nl"])
    parser.add_argument("--encoder")
    parser.add_argument("--decisions", type=int, default=0)
    parser.add_argument("--no-genia", action="store_true")
    arguments = parser.parse_args()
    columns = ["F1@N", "AP", "F1 of selected", "Selected / gold"]
    if arguments.decisions:
        columns += [f"{name} after {arguments.decisions}" for name in columns]
    print(f"| Set | {' | '.join(columns)} |\n" + "|---" * (len(columns) + 1) + "|")

    def show(name: str, values: list[float]) -> None:
        print(f"| {name} | {' | '.join(f'{value:.3f}' for value in values)} |", flush=True)

    rows: dict[str, list[list[float]]] = {}
    for name, language, corpus, gold in gold_sets(arguments.data, arguments.languages):
        if name == "GENIA" and arguments.no_genia:
            continue
        params = {"language": language, "encoder": arguments.encoder}
        found = builds(corpus, params, gold, arguments.decisions)
        row = [value for tables in found for value in figures(tables, gold)]
        if name == "GENIA":
            show("GENIA (training data)", row)
        else:
            show(name, row)
            rows.setdefault(language, []).append(row)
    for language, values in rows.items():
        show(f"ACTER {language}, mean", np.mean(values, axis=0).tolist())


if __name__ == "__main__":
    main()
