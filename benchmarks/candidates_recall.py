"""How many gold terms are among the candidates' forms, and how many survive the filters.

python benchmarks/candidates_recall.py DATA [--languages en fr nl]

DATA holds `acter/` (for reporting only) and `genia/` (on which the patterns were developed).
"""

import argparse
from collections.abc import Iterator
from pathlib import Path

import polars as pl

from kbbuild.stages.memory import run_in_memory


def gold_sets(data: Path, languages: list[str]) -> Iterator[tuple[str, str, Path, set[str]]]:
    """Give each set's name, language, corpus and lower-case terms."""
    for language in languages:
        for domain in ("corp", "equi", "wind"):
            folder = data / "acter" / language / domain
            lines = (folder / "terms_nes.tsv").read_text(encoding="utf-8").splitlines()
            gold = {line.split("\t")[0] for line in lines}
            yield f"ACTER {language} {domain}", language, folder / "texts", gold
    if "en" in languages:
        terms = pl.read_csv(data / "genia" / "terms.csv", infer_schema=False)["term"]
        yield "GENIA", "en", data / "genia" / "texts.jsonl", set(terms.str.to_lowercase())


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path)
    parser.add_argument("--languages", nargs="+", default=["en", "fr", "nl"])
    arguments = parser.parse_args()
    print("| Set | Gold | Forms | Recall | Selectable forms | Their recall |\n" + "|---" * 6 + "|")
    for name, language, corpus, gold in gold_sets(arguments.data, arguments.languages):
        params = {"language": language, "terms": {"min_frequency": 1}}
        tables = run_in_memory("extract", corpus=[corpus], params=params)
        forms = tables["extract/forms"].join(tables["extract/candidates"], on="term_id")
        cells = [name, f"{len(gold):,}"]
        for kept in (forms, forms.filter(is_general=False, is_fragment=False)):
            found = set(kept["form"].str.to_lowercase())
            cells += [f"{len(found):,}", f"{len(found & gold) / len(gold):.3f}"]
        print("| " + " | ".join(cells) + " |")


if __name__ == "__main__":
    main()
