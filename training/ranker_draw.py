"""Draw candidates to be labelled from one of the ranker's corpora.

    python training/ranker_draw.py WORK CORPUS COUNT

Writes rows for ranker_labels/CORPUS.tsv, with `term` left empty. Likely terms are drawn more often
than the mass of phrases that are plainly none, and each row records its chance. The commonest are
always drawn: they are few, and a wrong verdict on them shows most.
"""

import math
import sys
from pathlib import Path

import numpy as np
import polars as pl
from ranker_data import evidence_of

from kbbuild.terms.measures.scaling import best_rows
from kbbuild.terms.ranker.default import default


def draw(work: Path, name: str, count: int) -> pl.DataFrame:
    evidence = evidence_of(work / "corpora" / f"{name}.jsonl", name[:2])
    weight = np.clip(default(evidence).score, 0.02, 0.5) ** 0.8
    chance = np.minimum(count * weight / weight.sum(), 1)
    chance[best_rows(evidence.frequency, math.isqrt(evidence.corpus_words) // 2)] = 1
    drawn = np.random.default_rng(0).random(len(chance)) < chance
    table = evidence.candidates.select(candidate="label", term=None, chance=chance)
    return table.filter(drawn).with_columns(pl.col("chance").round_sig_figs(2))


if __name__ == "__main__":
    rows = draw(Path(sys.argv[1]), sys.argv[2], int(sys.argv[3]))
    rows.write_csv(sys.stdout, separator="\t", quote_style="never")
