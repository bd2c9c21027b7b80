"""Train the default ranker.

    python training/ranker.py DATA WORK [--validate]

Run ranker_corpora.py first. Needs torch. The labels in ranker_labels/ are model-labelled; GENIA's
come from DATA. With --validate, nothing is written: whole domains are held out in turn, and each
corpus is scored by a network that saw nothing of its domain in any language.
"""

import argparse
from collections.abc import Iterator
from dataclasses import asdict, dataclass, replace
from pathlib import Path

import numpy as np
from ranker_data import Labelled, corpus_names, excerpt, genia, labelled, labels_of
from ranker_fit import fit
from ranker_validation import estimates

from kbbuild.terms.ranker.features import find_features
from kbbuild.terms.ranker.lexicon import WEIGHTS, Lexicon, load_lexicon
from kbbuild.terms.ranker.network import Network

FOLDS = 5
# Words, and how far into the corpus they start. The same labels teach what small corpora are like.
EXCERPTS = ((80, 0.1), (80, 0.7), (400, 0.3), (3000, 0.5))
GENIA_ROWS = 2500


@dataclass(frozen=True, eq=False)
class Examples:
    source: Labelled
    inputs: np.ndarray
    names: list[str]
    whole: bool  # not an excerpt, nor otherwise altered


def examples(source: Labelled, *, whole: bool = True, lexicon: Lexicon | None = None) -> Examples:
    features = find_features(source.evidence, lexicon)
    return Examples(source, features.matrix(source.rows), features.names, whole)


def all_examples(data: Path, work: Path) -> Iterator[Examples]:
    full = genia(data, work)
    rows = np.random.default_rng(0).choice(full.rows, GENIA_ROWS, replace=False)
    yield examples(replace(full, rows=rows, term=full.term[rows], chance=full.chance[rows]))
    for name in corpus_names(work):
        path, labels = work / "corpora" / f"{name}.jsonl", labels_of(name)
        if len(labels):
            source = labelled(name, path, labels)
            yield examples(source)
            if not name.startswith("en"):  # as if in a language that has no lexicon
                yield examples(source, whole=False, lexicon=load_lexicon("none"))
            for n_words, part in EXCERPTS:
                if 4 * n_words < source.evidence.corpus_words:
                    small = labelled(name, excerpt(path, n_words, part), labels)
                    if len(small.rows):
                        yield examples(small, whole=False)


def train(sets: list[Examples]) -> Network:
    inputs = np.vstack([each.inputs for each in sets])
    term = np.concatenate([each.source.term for each in sets])
    foreign = np.concatenate([np.full(len(e.inputs), e.source.domain == "genia") for e in sets])
    return fit(inputs, term, foreign, sets[0].names)


def validate(sets: list[Examples]) -> None:
    """Print each corpus's figures, as scored by a network that saw nothing of its domain."""
    domains = sorted({each.source.domain for each in sets} - {"genia"})
    print("| Corpus | F1@N | AP | Log loss | Expected / true terms |\n" + "|---" * 5 + "|")
    rows = []
    for fold in range(FOLDS):
        held_out = domains[fold::FOLDS]
        network = train([each for each in sets if each.source.domain not in held_out])
        for each in sets:
            if each.whole and each.source.domain in held_out:
                log_odds = network.apply(each.inputs)
                rows.append(estimates(log_odds, each.source.term, each.source.chance))
                print(f"| {each.source.name} | {' | '.join(f'{v:.3f}' for v in rows[-1])} |")
    print(f"| Mean | {' | '.join(f'{v:.3f}' for v in np.mean(rows, axis=0))} |")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path)
    parser.add_argument("work", type=Path)
    parser.add_argument("--validate", action="store_true")
    arguments = parser.parse_args()
    sets = list(all_examples(arguments.data, arguments.work))
    if arguments.validate:
        validate(sets)
    else:
        np.savez_compressed(WEIGHTS / "ranker.npz", **asdict(train(sets)))


if __name__ == "__main__":
    main()
