"""How well and how fast real files are read.

python benchmarks/readers.py DATA [--only samples agreement hyphens speed]

DATA holds `documents/`, `coastal/` and `large/`. The speed is set beside pdfminer.six's, if that is
installed.
"""

import argparse
import random
import re
import tempfile
import time
from collections import Counter
from importlib.util import find_spec
from pathlib import Path

import polars as pl
import pypdfium2

from kbbuild.parallel import n_cores
from kbbuild.stages.memory import run_in_memory

PAPER = "PMC11055874_commschem"
FURNITURE = re.compile(
    r"(?i)communications chemistry|doi|http|www|\barticle\b|check for|creative commons|licen[cs]e|"
    r"springer|e-mail|et al|\b(?:chem|angew|soc|int|ed)\b"
)
COPIES = 80


def run(target: str, *paths: Path) -> dict[str, pl.DataFrame]:
    return run_in_memory(target, corpus=paths, say=lambda _: None)


def samples(data: Path) -> None:
    documents = run("ingest", data / "documents")["ingest/documents"]
    file = pl.col("document_id").str.extract("^([^#]*)")
    print("| File | Documents | Status |\n|---|---|---|")
    for name, statuses in documents.group_by(file, maintain_order=True).agg("status").iter_rows():
        kinds = Counter(s.partition(":")[0] if len(statuses) > 1 else s for s in statuses)
        counts = ", ".join(f"{count:,} {kind}" for kind, count in kinds.items())
        counts = ", ".join(f"{count:,} {kind}" for kind, count in kinds.items())
        print(f"| {name} | {len(statuses):,} | {counts} |")


def agreement(data: Path) -> None:
    def top(suffix: str) -> set[str]:
        terms = run("select", data / "documents" / (PAPER + suffix))["select/terms"]
        return set(terms.sort("rank")["label"].head(100).str.to_lowercase())

    pdf, jats = top(".pdf"), top(".xml")
    print(f"Top 100 terms shared by the PDF and the JATS: {len(pdf & jats)}")
    print(f"Page furniture among them: {sorted(filter(FURNITURE.search, pdf | jats))}")
    print(f"Only in the PDF: {sorted(pdf - jats)}\nOnly in the JATS: {sorted(jats - pdf)}")


def hyphens(data: Path) -> None:
    """Break words of clean text at line ends, and see how many come back as they were.

    Solid words break where Pyphen allows, and hyphenated ones at their hyphen. Each document is
    cleaned alone, which is the hard case: there is little else to show a word's spelling.
    """
    import pyphen

    from kbbuild.corpus.cleaning.texts import cleaned

    points, generator = pyphen.Pyphen(lang="en_US"), random.Random(0)
    print("| Corpus | Solid words restored | Hyphens kept |\n|---|---|---|")
    for name in ("wikipedia-01", "nsf-awards-02"):
        texts = pl.read_ndjson(data / "coastal" / "corpus" / f"{name}.jsonl")["text"]
        right, total = Counter[bool](), Counter[bool]()
        for text in texts.sample(150, seed=0):
            words = text.split()
            broken = {}
            for at, word in enumerate(words):
                is_compound = re.fullmatch(r"[a-z]+-[a-z]+", word)
                if generator.random() > (0.5 if is_compound else 0.1):
                    continue
                if is_compound:
                    broken[at] = word.replace("-", "-\x02")
                elif word.isalpha() and (places := points.positions(word)):
                    place = generator.choice(places)
                    broken[at] = f"{word[:place]}-\x02{word[place:]}"
            given = " ".join(broken.get(at, word) for at, word in enumerate(words))
            mended = cleaned(pl.Series([given]), "en", drop_references=False)[0]
            if len(found := re.split("(?<!-) ", mended)) == len(words):
                for at in broken:
                    total["-" in words[at]] += 1
                    right["-" in words[at]] += found[at] == words[at]
        cells = (f"{right[kind] / total[kind]:.1%} of {total[kind]:,}" for kind in (False, True))
        print(f"| {name} | {' | '.join(cells)} |")


def speed(data: Path) -> None:
    papers = [
        path for path in sorted((data / "documents").glob("*.pdf")) if "scan" not in path.name
    ]
    pages = sum(len(pypdfium2.PdfDocument(path)) for path in papers)
    with tempfile.TemporaryDirectory() as folder:
        for copy in range(COPIES):
            for path in papers:  # equal files would be read only once
                Path(folder, f"{copy}-{path.name}").write_bytes(
                    path.read_bytes() + b"\n%%%d" % copy
                )
        start = time.perf_counter()
        run("ingest", Path(folder))
        seconds = time.perf_counter() - start
    print(
        f"PDF, read and cleaned: {COPIES * pages / seconds:.0f} pages a second on {n_cores()} cores"
    )
    if find_spec("pdfminer"):
        from pdfminer.high_level import extract_text

        start = time.perf_counter()
        for path in papers:
            extract_text(path)
        print(f"pdfminer.six: {pages / (time.perf_counter() - start):.1f} pages a second on 1 core")
    start = time.process_time()
    run("ingest", data / "large" / "nsf-1.jsonl.gz")
    print(f"nsf-1.jsonl.gz, read and cleaned: {time.process_time() - start:.1f} s of CPU")


def main() -> None:
    parts = {part.__name__: part for part in (samples, agreement, hyphens, speed)}
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path)
    parser.add_argument("--only", nargs="+", choices=parts, default=list(parts))
    arguments = parser.parse_args()
    for name in arguments.only:
        parts[name](arguments.data)
        print()


if __name__ == "__main__":
    main()
