"""Score the hierarchy's edges on the gold taxonomies of TExEval-2 (SemEval-2016 Task 13).

    python benchmarks/taxonomies.py DATA

The task gives terms and no corpus. So each term is a known term and has one neutral sentence,
and the links can come only from heads and, unless it is turned off, from the lexicon.
"""

import argparse
import json
import tempfile
from pathlib import Path

import polars as pl

from kbbuild.relations.reach import Ancestors
from kbbuild.stages.memory import run_in_memory


def found_edges(terms: list[str], *, lexicon: bool) -> set[tuple[str, str]]:
    with tempfile.TemporaryDirectory() as folder:
        data = Path(folder)
        (data / "corpus").mkdir()
        records = (json.dumps({"id": term, "text": f"It was about the {term}."}) for term in terms)
        (data / "corpus/terms.jsonl").write_text("\n".join(records))
        pl.DataFrame({"term": terms}).write_csv(data / "terms.csv")
        params = {"terms": {"only_known": True}, "hierarchy": {"lexicon": lexicon}}
        tables = run_in_memory("hierarchy", data=data, params=params, say=lambda _: None)
    labels = tables["identify/concepts"]["label"].str.to_lowercase()
    links = tables["hierarchy/relations"].filter(relation="type_of")
    return set(
        zip(*(labels.gather(links[end]) for end in ("subject_id", "object_id")), strict=True)
    )


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path)
    data = parser.parse_args().data
    for domain in ("food", "science"):
        table = pl.read_csv(
            data / f"relations/texeval2_{domain}.tsv", separator="\t", quote_char=None
        )
        gold = set(table.select(pl.all().str.to_lowercase()).rows())
        above = Ancestors(gold)
        for lexicon in (True, False):
            found = found_edges(sorted({term for edge in gold for term in edge}), lexicon=lexicon)
            right = len(found & gold)
            implied = sum(broader in above.of(term) for term, broader in found)
            print(
                f"{domain}, lexicon {'on' if lexicon else 'off'}: "
                f"precision {right / len(found):.3f}, "
                f"recall {right / len(gold):.3f}, F1 {2 * right / (len(found) + len(gold)):.3f}, "
                f"precision with ancestors {implied / len(found):.3f} ({len(gold)} gold edges)"
            )


if __name__ == "__main__":
    main()
