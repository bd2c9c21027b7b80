"""Encode each language's commonest words with the sentence encoders that the lexicon distils.

    python training/ranker_teachers.py WORK

Needs torch and sentence-transformers. English words are encoded by both teachers, so that
ranker_lexicon.py can map the multilingual space onto the English one.
"""

import sys
from pathlib import Path

import numpy as np
import torch
from sentence_transformers import SentenceTransformer
from wordfreq import iter_wordlist

ENGLISH = "sentence-transformers/all-mpnet-base-v2"
MULTILINGUAL = "sentence-transformers/paraphrase-multilingual-MiniLM-L12-v2"
JOBS = [
    ("en", "english", ENGLISH, 50_000),
    ("en", "multilingual", MULTILINGUAL, 15_000),
    *((language, "multilingual", MULTILINGUAL, 40_000) for language in ("fr", "nl", "es", "de")),
]


def commonest(language: str, count: int) -> list[str]:
    return [word for word in iter_wordlist(language) if word.isalpha() and len(word) > 2][:count]


def main(work: Path) -> None:
    work.mkdir(parents=True, exist_ok=True)
    for language, teacher, name, count in JOBS:
        words = commonest(language, count)
        model = SentenceTransformer(name, model_kwargs={"dtype": torch.bfloat16})
        # Batches of one length need no padding, which would double the work.
        lengths = np.array([len(ids) for ids in model.tokenizer(words)["input_ids"]])
        groups = [np.flatnonzero(lengths == length) for length in np.unique(lengths)]
        parts = [model.encode([words[row] for row in rows], batch_size=256) for rows in groups]
        vectors = np.concatenate(parts)[np.argsort(np.concatenate(groups))]
        np.savez(work / f"{language}-{teacher}.npz", words=words, vectors=vectors.astype("f2"))
        print(language, teacher, len(words), flush=True)


if __name__ == "__main__":
    main(Path(sys.argv[1]))
