"""Fit the scorer for causes on the development part of SemEval-2010 Task 8.

    PYTHONPATH=benchmarks python training/causes.py DATA

DATA holds relations/semeval2010_task8_train.tsv (Hendrickx et al., 2010; CC BY 3.0). The quarter
that benchmarks/relations.py holds out is never read.
"""

import argparse
from pathlib import Path

import numpy as np
import polars as pl
from relations import build, located, semeval_part  # type: ignore[import-not-found]
from sklearn.linear_model import LogisticRegression
from sklearn.preprocessing import OneHotEncoder

from kbbuild.corpus.columns import Corpus
from kbbuild.relations.causal import WEIGHTS, as_matches, candidate_pairs, pair_features
from kbbuild.relations.grammar.parse import Parse, parse_corpus
from kbbuild.relations.links import mention_columns
from kbbuild.relations.patterns.reading import read_patterns
from kbbuild.relations.statements import with_concepts

NONE, FORWARD, BACKWARD = range(3)
# The task marks one pair a sentence, and mostly the right one. A build must choose among them all,
# so the pairs that compete with a marked cause for its causal word count as weak negatives.
RIVAL_WEIGHT = 0.01
INVERSE_PENALTY = 1.0
MIN_WEIGHT = 0.05


def labelled_pairs(gold: pl.DataFrame) -> tuple[Parse, pl.DataFrame]:
    tables = build(gold, pl.concat([gold["e1"], gold["e2"]]), "links")
    corpus = Corpus.from_tables("en", lambda name: tables[f"annotate/{name}"])
    mentions = mention_columns(
        *(tables[name] for name in ("identify/mentions", "identify/concepts", "select/terms"))
    )
    parse = parse_corpus(corpus, mentions, read_patterns("en"))
    pairs = candidate_pairs(parse)
    spans = as_matches(parse, pairs.with_columns(x_unit="left", y_unit="right"))
    ids, concepts = located(tables)
    rows = {row["id"]: row for row in gold.iter_rows(named=True)}
    labels = {"Cause-Effect(e1,e2)": FORWARD, "Cause-Effect(e2,e1)": BACKWARD}
    marked = []
    for pair in with_concepts(parse, with_concepts(parse, spans, "x"), "y").iter_rows(named=True):
        row = rows[ids[pair["sentence_id"]]]
        first, second = (concepts.get((row["id"], row[end].lower()), ()) for end in ("e1", "e2"))
        if pair["x_concept"] in first and pair["y_concept"] in second:
            marked.append(
                (
                    pair["left"],
                    pair["cue"],
                    pair["right"],
                    labels.get(row["relation"], NONE),
                    int(row["id"]),
                )
            )
    positives = pl.DataFrame(marked, ["left", "cue", "right", "label", "id"], orient="row").unique(
        maintain_order=True
    )

    def list_of(name: str) -> pl.Expr:
        return pl.col(name).map_batches(
            lambda at: pl.Series(parse.clauses.list_bounds(at.to_numpy())[0]), pl.Int64
        )

    causes = positives.filter(pl.col("label") != NONE)
    rivals = (
        pairs.join(causes.select("cue", "id", a="left", b="right"), on="cue")
        .filter((list_of("left") != list_of("a")) | (list_of("right") != list_of("b")))
        .join(positives, on=["left", "right"], how="anti")
        .select("left", "cue", "right", label=pl.lit(NONE, pl.Int64), id="id", weight=RIVAL_WEIGHT)
    )
    return parse, pl.concat([positives.with_columns(weight=1.0), rivals]).sort(pl.all())


def fit(features: pl.DataFrame, pairs: pl.DataFrame) -> pl.DataFrame:
    """Give each feature's log-odds for the two directions, against no cause."""
    encoder = OneHotEncoder()
    matrix = encoder.fit_transform(features.to_numpy())
    model = LogisticRegression(C=INVERSE_PENALTY, max_iter=2000)
    model.fit(matrix, pairs["label"], sample_weight=pairs["weight"])
    weights = np.column_stack([model.intercept_, model.coef_])
    names = [("bias", "-")] + [
        (template, value)
        for template, values in zip(features.columns, encoder.categories_, strict=True)
        for value in values
    ]
    table = pl.DataFrame(names, ["template", "feature"], orient="row").with_columns(
        forward=(weights[FORWARD] - weights[NONE]).round(3),
        backward=(weights[BACKWARD] - weights[NONE]).round(3),
    )
    return table.filter(pl.max_horizontal(pl.col("forward", "backward").abs()) >= MIN_WEIGHT)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path)
    parse, pairs = labelled_pairs(semeval_part(parser.parse_args().data, held_out=False))
    weights = fit(pair_features(parse, pairs), pairs)
    weights.write_csv(str(WEIGHTS), separator="\t", quote_style="never")
    print(len(pairs), "pairs,", len(weights), "weights")


if __name__ == "__main__":
    main()
