"""Distil the teachers' word vectors into the ranker's lexicon.

    python training/ranker_lexicon.py WORK

Reads what ranker_teachers.py wrote to WORK/teachers. English vectors are reduced to their leading
principal components, and the other languages are mapped into that space by ridge regression on
the English words, so that what the ranker learns in one language serves in all.
"""

import sys
from pathlib import Path

import numpy as np
import polars as pl
from sklearn.cluster import KMeans

from kbbuild.spaces.weighting import unit_rows
from kbbuild.terms.ranker.lexicon import WEIGHTS

DIMENSIONS = 96
PARTS = 24  # bytes a word: product quantisation (Jégou, Douze and Schmid, 2011)


def teacher(work: Path, name: str) -> tuple[list[str], np.ndarray]:
    with np.load(work / "teachers" / f"{name}.npz") as stored:
        vectors = unit_rows(stored["vectors"].astype(np.float32))
        return stored["words"].tolist(), vectors - vectors.mean(axis=0)


def shared_space(work: Path) -> dict[str, tuple[list[str], np.ndarray]]:
    words, english = teacher(work, "en-english")
    variance, axes = np.linalg.eigh(english.T @ english)
    # Half-way whitening keeps the first few components from deciding every cosine.
    reduced = english @ (axes / np.abs(variance) ** 0.25)[:, ::-1][:, :DIMENSIONS]
    _, bridge = teacher(work, "en-multilingual")
    gram = bridge.T @ bridge + 5 * np.eye(bridge.shape[1])
    mapping = np.linalg.solve(gram, bridge.T @ reduced[: len(bridge)])
    spaces = {"en": (words, unit_rows(reduced))}
    for language in ("fr", "nl", "es", "de"):
        words, vectors = teacher(work, f"{language}-multilingual")
        spaces[language] = words, unit_rows(vectors @ mapping)
    return spaces


def without_inflections(words: list[str], vectors: np.ndarray) -> list[int]:
    """Leave out a word if a look-up by prefix would give nearly its vector anyway."""
    kept: dict[str, int] = {}
    for row in sorted(range(len(words)), key=lambda row: len(words[row])):
        word = words[row]
        stem = next((word[:-n] for n in (1, 2, 3) if len(word) - n > 3 and word[:-n] in kept), None)
        if stem is None or vectors[kept[stem]] @ vectors[row] < 0.8:
            kept[word] = row
    return [kept[word] for word in sorted(kept)]


def main(work: Path) -> None:
    for language, (words, vectors) in shared_space(work).items():
        rows = without_inflections(words, vectors)
        # Interleaving the components gives each part an even share of the variance.
        parts = [vectors[rows, part::PARTS] for part in range(PARTS)]
        fits = [KMeans(256, init="random", max_iter=10, n_init=1, random_state=0) for _ in parts]
        codes = [fit.fit_predict(part) for fit, part in zip(fits, parts, strict=True)]
        np.savez_compressed(
            WEIGHTS / f"lexicon-{language}.npz",
            words=np.frombuffer(pl.Series(words)[rows].str.join("\n").item().encode(), np.uint8),
            codes=np.array(codes, dtype=np.uint8).T,
            centres=np.array([fit.cluster_centers_ for fit in fits], dtype=np.float16),
        )
        print(language, len(rows))


if __name__ == "__main__":
    main(Path(sys.argv[1]))
