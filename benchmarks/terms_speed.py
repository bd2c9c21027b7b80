"""Time `kbbuild terms` on a large corpus, and JATE on a sample of it, as whole processes.

python benchmarks/terms_speed.py DATA --jate-python PYTHON [--sample 400]

DATA holds `large/nsf-1.jsonl.gz`. PYTHON has jate 3.3.0 and spaCy's en_core_web_sm. JATE's time is
scaled by characters, with its start-up counted once. It runs Basic, its best ranker by average
precision. Linear scaling flatters it, since parts of it grow faster than the corpus.
"""

import argparse
import gzip
import json
import os
import subprocess
import sys
import tempfile
import time
from pathlib import Path

JATE = """
import json, sys, jate
texts = json.load(open(sys.argv[1], encoding="utf-8"))
terms = list(jate.extract_corpus(texts, algorithm="basic"))
open(sys.argv[2], "w", encoding="utf-8").writelines(term.string + "\\n" for term in terms)
"""


def timed(*command: object) -> tuple[float, float]:
    """Run a command, and give its wall time in seconds and its peak memory in MB."""
    start = time.perf_counter()
    process = subprocess.Popen([str(part) for part in command])
    _, status, usage = os.wait4(process.pid, 0)
    if status:
        sys.exit(f"{command[0]} failed.")
    unit = 1 if sys.platform == "darwin" else 1024
    return time.perf_counter() - start, usage.ru_maxrss * unit / 1e6


def n_lines(path: Path) -> int:
    with path.open("rb") as file:
        return sum(1 for _ in file)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path)
    parser.add_argument("--jate-python", type=Path, required=True)
    parser.add_argument("--sample", type=int, default=400, help="documents for JATE")
    arguments = parser.parse_args()
    corpus = arguments.data / "large" / "nsf-1.jsonl.gz"

    with tempfile.TemporaryDirectory() as folder:
        output, given = Path(folder, "terms.csv"), Path(folder, "texts.json")
        ours, our_memory = timed(
            Path(sys.executable).with_name("kbbuild"), "terms", corpus, "-o", output
        )
        our_terms = n_lines(output) - 1

        with gzip.open(corpus, "rt", encoding="utf-8") as file:
            texts = [f"{r['title']}\n\n{r['text']}" for r in map(json.loads, file)]
        sample = texts[:: max(1, len(texts) // arguments.sample)][: arguments.sample]
        scale = sum(map(len, texts)) / sum(map(len, sample))
        del texts  # a child's peak memory starts from its parent's

        def jate(documents: list[str]) -> tuple[float, float]:
            given.write_text(json.dumps(documents), encoding="utf-8")
            return timed(arguments.jate_python, "-c", JATE, given, output)

        # The first start may compile modules, which no later run pays for.
        start_up = min(jate(["A short text.", "Another one."])[0] for _ in range(2))
        sampled, jate_memory = jate(sample)
        jate_terms = n_lines(output)

    scaled = start_up + (sampled - start_up) * scale
    print("| Run | Seconds | Peak MB | Candidates |\n|---|---|---|---|")
    print(f"| kbbuild terms, whole corpus | {ours:.1f} | {our_memory:,.0f} | {our_terms:,} |")
    print(
        f"| JATE, {len(sample)} documents | {sampled:.1f} | {jate_memory:,.0f} | {jate_terms:,} |"
    )
    print(f"| JATE, scaled by {scale:.1f} after {start_up:.1f} s of start-up | {scaled:,.0f} | | |")
    print(f"\nkbbuild is {scaled / ours:.0f} times as fast (target: 100, in at most 2,000 MB).")


if __name__ == "__main__":
    main()
