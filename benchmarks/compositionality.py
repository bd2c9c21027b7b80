"""Spearman's correlation of each compositionality measure with the ratings of Reddy et al. (2011).

python benchmarks/compositionality.py DATA

DATA holds `compositionality/`. The corpus is the sentences of Tayyar Madabushi et al. (2021), a
document each, and their compounds are the known terms. The default was chosen on the compounds
that have no rating, against the share of their uses that is literal.
"""

import json
import sys
import tempfile
from pathlib import Path

import polars as pl

from kbbuild.senses.compositionality import MEASURES
from kbbuild.stages.memory import run_in_memory
from kbbuild.terms.lookup import TermLookup


def main(folder: Path) -> None:
    sentences, rated = (
        pl.read_csv(folder / name, separator="\t", quote_char=None)
        for name in ("astitch_sentences.tsv", "reddy2011.tsv")
    )
    with tempfile.TemporaryDirectory() as name:
        data = Path(name)
        (data / "corpus").mkdir()
        records = ({"id": at, "text": text} for at, text in enumerate(sentences["sentence"]))
        (data / "corpus/sentences.jsonl").write_text("\n".join(map(json.dumps, records)))
        sentences.select(term="compound").unique().sort("term").write_csv(data / "terms.csv")
        selected = run_in_memory("select", data=data, say=lambda _: None)
    lookup = TermLookup(selected["select/terms"], selected["select/term_forms"])
    rated = rated.with_columns(term_id=lookup.find_all(rated["compound"]))
    for measure in MEASURES:
        params = {"senses": {"compositionality": measure}}
        scores = run_in_memory("senses", params=params, tables=selected)["senses/compositionality"]
        both = rated.join(scores, on="term_id")
        rho = both.select(pl.corr("score", "compositionality", method="spearman")).item()
        print(f"{measure}: {rho:.3f} over {len(both)} of {len(rated)} compounds")


if __name__ == "__main__":
    main(Path(sys.argv[1]) / "compositionality")
