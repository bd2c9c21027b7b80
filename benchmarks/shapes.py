"""Build awkward shapes of input at two sizes, to show that no cost is quadratic.

    python benchmarks/shapes.py DATA [--only NAME...]

Each shape is built at a quarter of its size and whole, so linear cost gives a ratio up to 4, and
quadratic cost one near 16.
"""

import argparse
import itertools
import random
import re
import tempfile
from collections.abc import Callable
from pathlib import Path

from workspaces import new_workspace, print_table, read_records, timed


def tiny_files(data: Path, texts: list[str], share: float) -> None:
    sentences = (sentence for text in texts for sentence in text.split(". "))
    for number, sentence in enumerate(itertools.islice(sentences, int(100_000 * share))):
        folder = data / "corpus" / str(number // 1000)
        folder.mkdir(exist_ok=True)
        (folder / f"{number}.txt").write_text(f"{sentence}.", "utf-8")


def one_file(data: Path, texts: list[str], share: float) -> None:
    # The corpus has less than 200 MB, so it comes again with its sentences in a new order.
    again = (". ".join(reversed(text.split(". "))) for text in texts)
    text = "\n\n".join([*texts, *again])[: int(200e6 * share)]
    (data / "corpus" / "all.txt").write_text(text, "utf-8")


def no_sentence_ends(data: Path, texts: list[str], share: float) -> None:
    words = re.findall(r"[a-z]+", " ".join(texts[:8000]).lower())[: int(2e6 * share)]
    (data / "corpus" / "words.txt").write_text(" ".join(words), "utf-8")


def many_entities(data: Path, texts: list[str], share: float) -> None:
    chance = random.Random(0)
    syllables = ["".join(pair) for pair in itertools.product("bdfgklmnprstv", "aeiou")]
    for number in range(int(1000 * share)):
        name = "".join(chance.sample(syllables, 4)).title()
        text = "\n\n".join(texts[number * 4 : number * 4 + 4])
        text = re.sub(r"\. (?=[A-Z])", f" in {name} Bay. ", text)
        (data / "corpus" / f"{name}.txt").write_text(text, "utf-8")


def known_terms(data: Path, texts: list[str], share: float) -> None:
    text = "\n\n".join(texts[:5000])
    phrases = dict.fromkeys(re.findall(r"[a-z]{3,}(?: [a-z]{3,}){1,2}", text))
    listed = ["term", *itertools.islice(phrases, int(100_000 * share))]
    (data / "corpus" / "texts.txt").write_text(text, "utf-8")
    (data / "terms.csv").write_text("\n".join(listed), "utf-8")


SHAPES: dict[str, tuple[str, Callable[[Path, list[str], float], None]]] = {
    "files": ("100,000 tiny files", tiny_files),
    "file": ("one 200 MB file", one_file),
    "endless": ("2M words with no sentence end", no_sentence_ends),
    "entities": ("1,000 entities", many_entities),
    "known": ("100,000 known terms", known_terms),
}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path)
    parser.add_argument("--only", nargs="+", choices=SHAPES, default=SHAPES)
    arguments = parser.parse_args()
    texts = [record["text"] for record in read_records(arguments.data.glob("large/*.jsonl.gz"))]
    table = {}
    try:
        for title, write in (SHAPES[name] for name in arguments.only):
            runs = []
            for share in (0.25, 1):
                with tempfile.TemporaryDirectory() as folder:
                    root = new_workspace(Path(folder, "shape"), arguments.data)
                    write(root / "data", texts, share)
                    runs.append(timed(root, "dvc", "repro"))
            quarter, whole = runs
            slowest = max(whole.stages, key=whole.stages.get)
            table[title] = {
                "a quarter, s": f"{quarter.seconds:.0f}",
                "whole, s": f"{whole.seconds:.0f}",
                "ratio": f"{whole.seconds / quarter.seconds:.1f}",
                "GB": f"{whole.gigabytes:.1f}",
                "slowest stage": f"{slowest}, {quarter.stages[slowest]:.0f} to "
                f"{whole.stages[slowest]:.0f} s",
            }
    finally:
        print_table(table)


if __name__ == "__main__":
    main()
