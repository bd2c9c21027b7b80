"""Disambiguation and induction on sense-tagged concordances.

python benchmarks/senses.py DATA [--encoder MODEL] [--thesis]

DATA holds `senses/*.tsv`. Supervised accuracy is the mean over four random 60/40 splits. Induction
is told the number of senses. The defaults were chosen on the lines at even positions, so figures
for the other lines follow in brackets. --thesis reruns the comparisons of Maldonado (2015):
Tables 5.2.1 and 6.3.1, at one dimension, and chapter 7.
"""

import argparse
from functools import partial
from pathlib import Path
from typing import get_args

import numpy as np
from scipy.optimize import linear_sum_assignment
from sklearn.metrics import adjusted_rand_score
from sklearn.metrics.cluster import contingency_matrix

from kbbuild.encoder import load_encoder
from kbbuild.inputs.concordance import read_concordance
from kbbuild.senses.clustering import centroids
from kbbuild.senses.concordance import concordance_corpus
from kbbuild.senses.labeller import Labeller, space_of_words
from kbbuild.senses.settings import Ordering, Representation, SenseSettings
from kbbuild.senses.surroundings import Surroundings
from kbbuild.senses.thesis.geometry import angular_spread, parallelism
from kbbuild.senses.thesis.token_vectors import count_tokens
from kbbuild.senses.thesis.word_matrix import word_matrix
from kbbuild.spaces.weighting import unit_rows
from kbbuild.terms.ranker.lexicon import load_lexicon

THESIS = {"classifier": "rocchio", "clusterer": "kmeans"}


class Word:
    def __init__(self, path: Path) -> None:
        lines = read_concordance(path).lines()
        self.name, self.gold = path.stem, np.unique(lines["sense"], return_inverse=True)[1]
        corpus, self.spans = concordance_corpus(lines)
        self.surroundings = Surroundings(corpus, load_lexicon("en").look_up)
        self.space = partial(space_of_words, self.surroundings, corpus.lemma[self.spans.end - 1])

    def figures(self, settings: SenseSettings, encoder=None, n_splits: int = 4) -> np.ndarray:
        """Give supervised accuracy, ARI and induced accuracy, for all lines and the odd ones."""
        labeller, gold = (
            Labeller(self.surroundings, self.spans, self.space, settings, encoder),
            self.gold,
        )
        tests = [
            np.random.default_rng(seed).permutation(len(gold)) >= 0.6 * len(gold)
            for seed in range(n_splits)
        ]
        right = [labeller.classify(np.where(test, -1, gold)) == gold for test in tests]
        induced = labeller.cluster(gold.max() + 1)
        position = np.arange(len(gold))
        return np.array(
            [
                (
                    np.mean([r[test & rows].mean() for r, test in zip(right, tests, strict=True)]),
                    adjusted_rand_score(gold[rows], induced[rows]),
                    mapped_accuracy(gold[rows], induced[rows]),
                )
                for rows in (position >= 0, position % 2 == 1)
            ]
        ).T

    def geometry(self) -> str:
        tokens = count_tokens(self.surroundings, self.spans)
        direct, words = centroids(tokens.contexts, self.gold), word_matrix(tokens.segments)
        indirect = [direct @ words, direct @ unit_rows(words)]
        parallel = " ".join(f"{parallelism(direct, each):.2f}" for each in indirect)
        spread = " ".join(f"{angular_spread(each):.2f}" for each in (direct, *indirect))
        return f"{self.name}: parallelism {parallel}, spread {spread}"


def mapped_accuracy(gold: np.ndarray, induced: np.ndarray) -> float:
    table = contingency_matrix(gold, induced)
    return table[linear_sum_assignment(table, maximize=True)].sum() / len(gold)


def report(name: str, words: list[Word], encoder=None, n_splits: int = 4, **settings) -> None:
    results = [word.figures(SenseSettings(**settings), encoder, n_splits) for word in words]
    cells = [
        " / ".join(f"{each[measure, 0]:.3f}" for each in results)
        + " = {:.3f} ({:.3f})".format(*np.mean(results, axis=0)[measure])
        for measure in range(3)
    ]
    print(f"| {name} | {' | '.join(cells)} |", flush=True)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path)
    parser.add_argument("--encoder")
    parser.add_argument("--thesis", action="store_true")
    arguments = parser.parse_args()
    words = [Word(path) for path in sorted((arguments.data / "senses").glob("*.tsv"))]
    for word in words:
        print(f"{word.name}: majority {np.bincount(word.gold).max() / len(word.gold):.3f}")
    print("| Method | Supervised accuracy | Adjusted Rand index | Induced accuracy |")
    report("default", words)
    if arguments.encoder:
        report("with the encoder", words, load_encoder(arguments.encoder))
    if arguments.thesis:
        thesis = partial(report, words=words, n_splits=1, **THESIS)
        for name in get_args(Representation):
            thesis(name, representation=name)
        for matrix in ("log_likelihood", "hypothesis"):
            thesis(f"I-W-UR, {matrix}", representation="I-W-UR", word_matrix=matrix)
        for order in get_args(Ordering):
            thesis(
                f"I-W-UR, hypothesis, {order}",
                representation="I-W-UR",
                word_matrix="hypothesis",
                consolidation=order,
            )
        print(*(word.geometry() for word in words), sep="\n")


if __name__ == "__main__":
    main()
