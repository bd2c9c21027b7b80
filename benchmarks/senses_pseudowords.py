"""How many pseudowords the build finds ambiguous, and how many plain terms it splits.

python benchmarks/senses_pseudowords.py DATA [--rounds 3]

DATA holds `coastal/`. In each round, 30 random pairs of one-word noun terms are each replaced in
the text by one made-up word, and the corpus is built again. A word has at least 50 mentions, and at
most three times as many as the other. The plain terms are the one-word nouns with 30 mentions or
more to which WordNet gives one sense. Only terms whose label has an odd checksum take part:
training/senses_judge.py uses the others.
"""

import argparse
import json
import re
import tempfile
import zlib
from pathlib import Path

import polars as pl

from kbbuild.corpus.columns import Tag
from kbbuild.relations.hierarchy.lexicon import look_up
from kbbuild.senses.doubts import DOUBT_OF_PLAIN
from kbbuild.senses.settings import SenseSettings
from kbbuild.stages.memory import run_in_memory

N_PAIRS = 30


def held_out_nouns(terms: pl.DataFrame) -> pl.DataFrame:
    nouns = terms.filter(
        "selected", pl.col("label").str.contains("^[a-z]+$"), head_tag=int(Tag.NOUN)
    )
    return nouns.filter(pl.Series([zlib.crc32(n.encode()) % 2 == 1 for n in nouns["label"]]))


def pseudowords(nouns: pl.DataFrame, seed: int) -> dict[str, str]:
    """Give the made-up word that replaces each word."""
    frequent = nouns.filter(pl.col("frequency") >= 50).sort("label").select("label", "frequency")
    rows, names = frequent.sample(fraction=1, shuffle=True, seed=seed).rows(), {}
    while rows and len(names) < 2 * N_PAIRS:
        one, n = rows.pop()
        if other := next((row for row in rows if max(n / row[1], row[1] / n) <= 3), ()):
            rows.remove(other)
            letters = "bdfgkl"[len(names) // 2 % 6], "mnprt"[len(names) // 12]
            names[one] = names[other[0]] = "z{}ul{}ment".format(*letters)
    return names


def rebuilt(files: list[Path], names: dict[str, str]) -> dict[str, pl.DataFrame]:
    pattern = re.compile(rf"\b({'|'.join(names)})(e?s)?\b", re.IGNORECASE)

    def replace(text: str) -> str:
        return pattern.sub(lambda found: names[found[1].lower()] + "s" * bool(found[2]), text)

    with tempfile.TemporaryDirectory() as folder:
        data = Path(folder)
        (data / "corpus").mkdir()
        (data / "terms.csv").write_text("\n".join(["term", *sorted(set(names.values()))]))
        for file in files:
            records = (json.loads(line) for line in file.read_text().split("\n") if line)
            lines = (json.dumps({"id": r["id"], "text": replace(r["text"])}) for r in records)
            (data / "corpus" / file.name).write_text("\n".join(lines))
        return run_in_memory("senses", data=data, say=lambda _: None)


def outcomes(tables: dict[str, pl.DataFrame]) -> tuple[set[str], dict[str, float]]:
    """Give the labels of the split terms, and the scores of the suggested ones."""
    split = tables["select/terms"].join(tables["senses/senses"], on="term_id", how="semi")
    return set(split["label"]), dict(tables["senses/suggestions"].select("subject", "score").rows())


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path)
    parser.add_argument("--rounds", type=int, default=3)
    arguments = parser.parse_args()
    files = sorted((arguments.data / "coastal").rglob("*.jsonl"))
    params = {"senses": {"suggest_confidence": 0.02}}
    tables = run_in_memory("senses", corpus=files, params=params, say=lambda _: None)
    nouns = held_out_nouns(tables["select/terms"]).filter(pl.col("frequency") >= 30)
    listed = look_up(nouns.select(concept_id="term_id", word="label", rank=0))
    single = listed.filter(pl.len().over("concept_id") == 1).select(term_id="concept_id")
    plain = set(nouns.join(single, on="term_id")["label"])
    split, suggested = outcomes(tables)
    odds = [s / (1 - s) for label, s in suggested.items() if label in plain]
    print(f"{len(plain)} plain terms: {len(plain & split)} split")
    # The dictionary protects these very terms, so the evidence is also scored without its help.
    for name, limit in (
        SenseSettings().model_dump(include={"split_confidence", "suggest_confidence"}).items()
    ):
        passing = [sum(o * by >= limit / (1 - limit) for o in odds) for by in (1, DOUBT_OF_PLAIN)]
        print(f"  reach {name}: {passing[0]}, and {passing[1]} without the dictionary")

    n_made = n_split = n_found = 0
    for seed in range(arguments.rounds):
        names = pseudowords(nouns, seed)
        made, (split, suggested) = set(names.values()), outcomes(rebuilt(files, names))
        n_made, n_split = n_made + len(made), n_split + len(made & split)
        n_found += len(made & {*split, *suggested})
    print(
        f"{n_made} pseudowords: {n_found / n_made:.0%} found, {n_split / n_made:.0%} split unasked"
    )


if __name__ == "__main__":
    main()
