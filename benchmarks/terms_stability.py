"""How steady the default ranker is under a few decisions, and under 1% more text.

python benchmarks/terms_stability.py DATA

DATA holds `acter/`, `coastal/` and `genia/`. No release is made, so nothing holds a term in place.
"""

import sys
import tempfile
from pathlib import Path

import numpy as np
import polars as pl
from candidates_recall import gold_sets
from terms_accuracy import Tables, decide, figures, gold_labels

from kbbuild.stages.memory import run_in_memory

COUNTS = (20, 40, 100)


def kept(before: Tables, after: Tables) -> float:
    """Give the share of the selected terms, rejected ones apart, that stay selected."""
    old, new = before["select/terms"], after["select/terms"]
    keys = set(old.filter("selected")["key"]) - set(new.filter(score=0)["key"])
    return len(keys & set(new.filter("selected")["key"])) / len(keys)


def few_decisions(data: Path) -> None:
    results: dict[tuple[str, int], list[tuple[float, float]]] = {}
    for name, _, corpus, gold in gold_sets(data, ["en"]):
        if name == "GENIA":
            continue
        extracted = run_in_memory("extract", "names", corpus=[corpus], say=lambda _: None)
        terms, before = gold_labels(extracted, gold), decide(extracted, {}, [])
        ranked = list(before["select/terms"].sort("rank")["label"])
        wrong = [label for label in ranked if label not in terms]
        missed = [label for label in ranked[800:] if label in terms]
        habits = {
            "answers the review list": list(before["score/suggestions"]["subject"]),
            "works down the ranking": ranked,
            "only rejects": wrong,
            "only accepts": missed,
            "only corrects": [label for pair in zip(wrong, missed, strict=False) for label in pair],
        }
        for habit, labels in habits.items():
            for count in COUNTS:
                after = decide(extracted, {}, [(label, label in terms) for label in labels[:count]])
                gain = figures(after, gold)[0] - figures(before, gold)[0]
                results.setdefault((habit, count), []).append((gain, kept(before, after)))
    print(
        "| The curator | Decisions | Least gain in F1@N | Least share kept |\n" + "|---" * 4 + "|"
    )
    for (habit, count), rows in results.items():
        gain, share = np.min(rows, axis=0)
        print(f"| {habit} | {count} | {gain:+.3f} | {share:.3f} |")


def more_text(data: Path) -> None:
    coastal = sorted(data.glob("coastal/corpus/*.jsonl"))
    texts = {
        "GENIA, 300 abstracts": pl.read_ndjson(data / "genia/texts.jsonl")["text"][:300],
        "coastal": pl.concat([pl.read_ndjson(path)["text"] for path in coastal]),
    }
    print("\n| Corpus | Selected | Kept after 1% more documents |\n|---|---|---|")
    for name, text in texts.items():
        builds = []
        for part in (text.filter(np.arange(len(text)) % 100 != 50), text):
            with tempfile.TemporaryDirectory() as folder:
                part.to_frame().write_ndjson(path := Path(folder, "corpus.jsonl"))
                builds.append(run_in_memory("select", corpus=[path], say=lambda _: None))
        print(f"| {name} | {builds[0]['select/terms']['selected'].sum():,} | {kept(*builds):.3f} |")


if __name__ == "__main__":
    few_decisions(Path(sys.argv[1]))
    more_text(Path(sys.argv[1]))
