"""The ranker's training corpora as stage tables, and their labels."""

import json
from dataclasses import dataclass
from pathlib import Path

import numpy as np
import polars as pl

from kbbuild.stages.memory import run_in_memory
from kbbuild.terms.evaluation.gold import read_gold
from kbbuild.terms.measures.evidence import Evidence
from kbbuild.terms.ranking.labels import listed

LABELS = Path(__file__).parent / "ranker_labels"


def corpus_names(work: Path) -> list[str]:
    return sorted(path.stem for path in (work / "corpora").glob("*.jsonl"))


def evidence_of(path: Path, language: str) -> Evidence:
    params = {"language": language}
    tables = run_in_memory("extract", corpus=[path], params=params, say=lambda _: None)
    return Evidence(tables.__getitem__, language)


def excerpt(path: Path, n_words: int, part: float) -> Path:
    """Write a smaller corpus: some words of another, from a share of the way through it."""
    texts = [json.loads(line)["text"] for line in path.read_text().splitlines()]
    text = "\n\n".join(texts)
    text = text[text.find(". ", int(part * len(text))) + 2 :]
    words = text.split(" ")[:n_words]
    target = path.parent.parent / "excerpts" / f"{path.stem}-{n_words}-{part}.txt"
    target.parent.mkdir(exist_ok=True)
    target.write_text(" ".join(words).rpartition(". ")[0] + ".")
    return target


def labels_of(name: str) -> pl.DataFrame:
    """Give `candidate`, `term` (1 or 0) and the `chance` that the candidate had of being drawn."""
    schema = pl.Schema({"candidate": pl.String, "term": pl.Int8, "chance": pl.Float64})
    path = LABELS / f"{name}.tsv"
    if not path.is_file():
        return schema.to_frame()
    return pl.read_csv(path, separator="\t", quote_char=None, schema=schema)


@dataclass(frozen=True, eq=False)
class Labelled:
    """A corpus, and the verdicts on some of its candidates."""

    name: str
    evidence: Evidence
    rows: np.ndarray
    term: np.ndarray
    chance: np.ndarray  # NaN where the candidate was not drawn at a known rate

    @property
    def domain(self) -> str:
        return self.name[3:]


def labelled(name: str, path: Path, labels: pl.DataFrame) -> Labelled:
    evidence = evidence_of(path, name[:2])
    found = evidence.forms.select("term_id", candidate=pl.col("form").str.to_lowercase())
    found = found.join(
        labels.with_columns(pl.col("candidate").str.to_lowercase()),
        on="candidate",
        maintain_order="left",
    )
    found = found.filter(
        pl.col("candidate").is_first_distinct(), pl.col("term_id").is_first_distinct()
    )
    return Labelled(name, evidence, *(found[c].to_numpy() for c in ("term_id", "term", "chance")))


def genia(data: Path, work: Path) -> Labelled:
    """Judge every candidate of the GENIA excerpt by the corpus's own list of terms."""
    evidence = evidence_of(work / "corpora/en-genia.jsonl", "en")
    term = listed(read_gold(data / "genia/terms.csv"), evidence.forms, len(evidence))
    return Labelled("en-genia", evidence, np.arange(len(term)), term, np.ones(len(term)))
