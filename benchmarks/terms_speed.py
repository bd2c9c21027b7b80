"""Time `kbbuild terms` on a large corpus, and JATE on a sample of it, as whole processes.

python benchmarks/terms_speed.py DATA --jate-python PYTHON [--sample 400]

DATA holds `large/nsf-1.jsonl.gz`. PYTHON has jate 3.3.0 and spaCy's en_core_web_sm. JATE's time is
scaled by characters, with its start-up counted once. It runs Basic, its best ranker by average
precision, with its default settings.
"""

import argparse
import tempfile
from pathlib import Path

from workspaces import print_table, read_records, timed

JATE = """
import jate
terms = list(jate.extract_corpus(".", algorithm="basic"))
open("terms", "w", encoding="utf-8").writelines(term.string + "\\n" for term in terms)
"""


def jate_seconds(corpus: Path, python: Path, n_documents: int = 400) -> float:
    """Estimate JATE's time on a corpus from documents spread evenly over it."""
    texts = [f"{record['title']}\n\n{record['text']}" for record in read_records([corpus])]
    sample = texts[:: max(1, len(texts) // n_documents)][:n_documents]
    scale = sum(map(len, texts)) / sum(map(len, sample))

    def seconds(documents: list[str]) -> float:
        with tempfile.TemporaryDirectory() as folder:
            for number, text in enumerate(documents):
                Path(folder, f"{number}.txt").write_text(text, encoding="utf-8")
            return timed(Path(folder), python.absolute(), "-c", JATE).seconds

    # The first start may compile modules, which no later run pays for.
    start_up = min(seconds(["A short text.", "Another one."]) for _ in range(2))
    sampled = seconds(sample)
    print(
        f"JATE: {sampled:.1f} s on {len(sample)} documents, 1/{scale:.1f} of the corpus, "
        f"of which {start_up:.1f} s is start-up."
    )
    return start_up + (sampled - start_up) * scale


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path)
    parser.add_argument("--jate-python", type=Path, required=True)
    parser.add_argument("--sample", type=int, default=400, help="documents for JATE")
    arguments = parser.parse_args()
    corpus = arguments.data.resolve() / "large" / "nsf-1.jsonl.gz"
    with tempfile.TemporaryDirectory() as folder:
        ours = timed(Path(folder), "kbbuild", "terms", corpus, "-o", "terms.csv")
    theirs = jate_seconds(corpus, arguments.jate_python, arguments.sample)
    print_table(
        {
            "kbbuild terms": {"Seconds": f"{ours.seconds:.1f}", "GB": f"{ours.gigabytes:.2f}"},
            "JATE, scaled": {"Seconds": f"{theirs:,.0f}"},
        }
    )
    print(f"\nkbbuild is {theirs / ours.seconds:.0f} times as fast (target: 100, within 2 GB).")


if __name__ == "__main__":
    main()
