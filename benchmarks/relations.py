"""Score definitions on WCL, and causes and part_of on SemEval-2010 Task 8.

    python benchmarks/relations.py DATA [--part held-out|development] [--only SET] [--errors]

DATA holds relations/wcl.tsv and relations/semeval2010_task8_train.tsv. Each sentence is a
document, its terms are known terms, and every setting has its default.
"""

import argparse
import json
import re
import tempfile
import zlib
from pathlib import Path

import polars as pl

from kbbuild.stages.memory import run_in_memory

SEMEVAL_RELATIONS = {"causes": "Cause-Effect", "part_of": "Component-Whole"}
Tables = dict[str, pl.DataFrame]


def read_gold(path: Path) -> pl.DataFrame:
    return pl.read_csv(path, separator="\t", quote_char=None, infer_schema=False)


def semeval_part(data: Path, held_out: bool) -> pl.DataFrame:
    """Every fourth sentence is held out."""
    gold = read_gold(data / "relations/semeval2010_task8_train.tsv")
    return gold.filter((pl.col("id").cast(int) % 4 == 0) == held_out)


def wcl_part(data: Path, held_out: bool) -> pl.DataFrame:
    """Half of the terms are held out, each with all its sentences."""
    gold = read_gold(data / "relations/wcl.tsv")
    even = pl.Series([zlib.crc32(term.lower().encode()) % 2 == 0 for term in gold["term"]])
    return gold.filter(even == held_out)


def build(gold: pl.DataFrame, terms: pl.Series, target: str = "links") -> Tables:
    with tempfile.TemporaryDirectory() as folder:
        data = Path(folder)
        (data / "corpus").mkdir()
        records = (
            json.dumps({"id": number, "text": re.sub("</?e[12]>", "", sentence)})
            for number, sentence in gold.select("id", "sentence").rows()
        )
        (data / "corpus/gold.jsonl").write_text("\n".join(records))
        terms.unique().sort().to_frame("term").write_csv(data / "terms.csv")
        return run_in_memory(target, data=data, say=lambda _: None)


def located(tables: Tables) -> tuple[list[str], dict[tuple[str, str], set[int]]]:
    """Give each sentence's gold id, and the concepts of each (gold id, lower-case text)."""
    sentences = tables["annotate/sentences"]
    documents = tables["annotate/documents"]["document_id"].str.split("#").list.last()
    ids, texts = documents.gather(sentences["document"]).to_list(), sentences["text"].to_list()
    concepts: dict[tuple[str, str], set[int]] = {}
    mentions = tables["identify/mentions"].select(
        "concept_id", "sentence_id", "start_char", "end_char"
    )
    for concept, sentence, start, end in mentions.rows():
        concepts.setdefault((ids[sentence], texts[sentence][start:end].lower()), set()).add(concept)
    return ids, concepts


def report(name: str, found: set, wanted: set, sentences: dict[str, str], errors: bool) -> None:
    right = len(found & wanted)
    precision, recall = right / max(len(found), 1), right / len(wanted)
    f1 = 2 * right / (len(found) + len(wanted))
    print(
        f"{name}: precision {precision:.3f}, recall {recall:.3f}, F1 {f1:.3f} ({len(wanted)} gold)"
    )
    if errors:
        for kind, items in (("wrong", found - wanted), ("missed", wanted - found)):
            for number, *detail in sorted(items):
                print(f"  {name} {kind}", *detail, sentences[number])


def score_semeval(gold: pl.DataFrame, tables: Tables, errors: bool) -> None:
    """Count every link between a sentence's two marked terms, in either direction."""
    ids, concepts = located(tables)
    evidence = tables["links/evidence"].select("sentence_id", "subject_id", "relation", "object_id")
    stated = {(ids[sentence], *link) for sentence, *link in evidence.rows()}
    for relation, name in SEMEVAL_RELATIONS.items():
        found, wanted = set(), set()
        for row in gold.iter_rows(named=True):
            for first, second in (("e1", "e2"), ("e2", "e1")):
                if row["relation"] == f"{name}({first},{second})":
                    wanted.add((row["id"], first))
                if any(
                    (row["id"], subject, relation, target) in stated
                    for subject in concepts.get((row["id"], row[first].lower()), ())
                    for target in concepts.get((row["id"], row[second].lower()), ())
                ):
                    found.add((row["id"], first))
        sentences = dict(gold.select("id", pl.col("relation") + " " + pl.col("sentence")).rows())
        report(relation, found, wanted, sentences, errors)


def score_wcl(gold: pl.DataFrame, tables: Tables, errors: bool) -> None:
    """Score the sentences taken to define anything, then those taken to define the marked term."""
    ids, concepts = located(tables)
    term = dict(gold.select("id", pl.col("term").str.to_lowercase()).rows())
    definitions = tables["links/definitions"].select("sentence_id", "concept_id")
    defined = {(ids[sentence], concept) for sentence, concept in definitions.rows()}
    wanted = {(number,) for number in gold.filter(is_definition="1")["id"]}
    sentences = dict(gold.select("id", pl.col("term") + ": " + pl.col("sentence")).rows())
    of_term = {
        (number,)
        for number, concept in defined
        if concept in concepts.get((number, term[number]), ())
    }
    report("definitions, any term", {(number,) for number, _ in defined}, wanted, sentences, errors)
    report("definitions, marked term", of_term, wanted, sentences, errors)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path)
    parser.add_argument("--part", choices=["held-out", "development"], default="held-out")
    parser.add_argument("--only", choices=["wcl", "semeval"])
    parser.add_argument("--errors", action="store_true", help="list the development part's errors")
    arguments = parser.parse_args()
    held_out = arguments.part == "held-out"
    if arguments.errors and held_out:
        parser.error("--errors needs --part development: the held-out part is not to be read")
    if arguments.only != "semeval":
        gold = wcl_part(arguments.data, held_out)
        score_wcl(gold, build(gold, gold["term"]), arguments.errors)
    if arguments.only != "wcl":
        gold = semeval_part(arguments.data, held_out)
        score_semeval(gold, build(gold, pl.concat([gold["e1"], gold["e2"]])), arguments.errors)


if __name__ == "__main__":
    main()
