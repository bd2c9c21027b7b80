"""The annotator's accuracy on the test parts of the treebanks, and its speed.

python benchmarks/annotation.py DATA [--no-speed]

DATA holds `treebanks/` and `large/nsf-1.jsonl.gz`. Tags and lemmas are scored on the treebank's own
tokens and sentences, with hyphens split off and a fused token (du = de + le) taking its first
word's tag. Tokens and sentences are scored on its text, run together with spaces. Only a sentence
with no final mark, such as a heading, ends a paragraph.
"""

import argparse
import time
from operator import add
from pathlib import Path

import numpy as np

from kbbuild.corpus.annotation import annotate_texts, annotate_tokens
from kbbuild.corpus.columns import Corpus, Tag
from kbbuild.corpus.conllu import read_conllu
from kbbuild.corpus.model import load_model
from kbbuild.corpus.tokens import Tokens
from kbbuild.stages.memory import run_in_memory


def spans(corpus: Corpus, first_tokens: np.ndarray) -> set[tuple[int, int]]:
    """Give runs of tokens as offsets that leave out white space."""
    size = corpus.forms.str.replace_all(r"\s", "").str.len_chars().to_numpy()[corpus.form]
    edges = np.append(0, np.cumsum(size, dtype=np.int64))[np.append(first_tokens, len(corpus))]
    return set(zip(edges[:-1].tolist(), edges[1:].tolist(), strict=True))


def f1(found: set[tuple[int, int]], gold: set[tuple[int, int]]) -> float:
    return 2 * len(found & gold) / (len(found) + len(gold))


def accuracy(path: Path) -> list[float]:
    """Give the accuracy of tags and of nouns' lemmas, and the F1 of tokens and of sentences."""
    language = path.name[:2]
    text = path.read_text(encoding="utf-8").replace("\u00ad", "")
    gold = read_conllu([text], language, [path.name])
    tokens = Tokens(gold.forms, gold.form.astype(np.intp), np.uint8(1) - gold.glued, gold.document)
    tagged = annotate_tokens(tokens, gold.start_char == 0, language, load_model(language))
    lemmas = gold.lemmas.str.replace_all("_", "").gather(gold.lemma)  # Alpino's wind_molen
    same_lemma = tagged.lemmas.gather(tagged.lemma) == lemmas

    finished = gold.sentence_text.str.contains(r"[.!?]\W*$")
    gaps = [" " if stop else "\n\n" for stop in finished]
    raw = annotate_texts(["".join(map(add, gold.sentence_text, gaps))], language)
    return [
        np.mean(tagged.tag == gold.tag),
        same_lemma.to_numpy()[gold.tag == Tag.NOUN].mean(),
        f1(*(spans(corpus, np.arange(len(corpus))) for corpus in (raw, gold))),
        f1(*(spans(corpus, corpus.sentence_start[:-1]) for corpus in (raw, gold))),
    ]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path)
    parser.add_argument("--no-speed", action="store_true")
    arguments = parser.parse_args()
    print("| Test set | UPOS | Noun lemmas | Token F1 | Sentence F1 |\n" + "|---" * 5 + "|")
    for path in sorted(arguments.data.glob("treebanks/*/*-test.conllu")):
        print(f"| {path.parent.name} | {' | '.join(f'{100 * x:.1f}' for x in accuracy(path))} |")
    if arguments.no_speed:
        return
    tables = run_in_memory("ingest", corpus=[arguments.data / "large" / "nsf-1.jsonl.gz"])
    wall, cpu = time.perf_counter(), time.process_time()
    tables = run_in_memory("annotate", tables=tables)
    wall, cpu = time.perf_counter() - wall, time.process_time() - cpu
    n_tokens = len(tables["annotate/tokens"])
    print(
        f"\nThe annotate stage: {n_tokens:,} tokens in {wall:.1f} s, using {cpu:.1f} s of CPU: "
        f"{n_tokens / cpu / 1e6:.2f}M a second per core (target: 1M)."
    )


if __name__ == "__main__":
    main()
