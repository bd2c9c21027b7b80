"""Every method's F1@N and average precision on ACTER, in one table.

python benchmarks/measures.py DATA [--language en] [--resources FOLDER]

DATA holds `acter/`. Methods that need a dump or a thesaurus run only with --resources, a folder
that has `reference/` and `vocabularies/` as a workspace's data folder does. `supervised` is
cross-validated on each domain's own gold list; no other method sees any of it.
"""

import argparse
from pathlib import Path
from statistics import mean

from kbbuild.stages.comparison import evaluate_methods

DOMAINS = ("corp", "equi", "wind")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path)
    parser.add_argument("--language", default="en", choices=["en", "fr", "nl"])
    parser.add_argument("--resources", type=Path)
    arguments = parser.parse_args()
    figures: dict[str, list[tuple[float, float]]] = {}
    for domain in DOMAINS:
        folder = arguments.data / "acter" / arguments.language / domain
        comparison = evaluate_methods(
            folder / "terms_nes.tsv",
            params={"language": arguments.language},
            data=arguments.resources,
            corpus=[folder / "texts"],
        )
        for method, judged in comparison.rankings.items():
            figures.setdefault(method, []).append((judged.f1(), judged.average_precision()))
    for row in figures.values():
        row.append((mean(f1 for f1, _ in row), mean(precision for _, precision in row)))
    print(f"| Method, F1@N / AP | {' | '.join(DOMAINS)} | Mean |\n" + "|---" * 5 + "|")
    for method, row in sorted(figures.items(), key=lambda item: -item[1][-1][1]):
        cells = " | ".join(f"{f1:.3f} / {precision:.3f}" for f1, precision in row)
        print(f"| `{method}` | {cells.replace('0.', '.')} |")


if __name__ == "__main__":
    main()
