"""Every measure's and ranker's CPU time at two sizes, to show that none grows quadratically.

python benchmarks/measures_speed.py DATA [--documents 4000] [--dump FILE]

DATA holds `large/` and `skos/`. The larger corpus has four times the documents of the smaller. The
reference corpus is as many other abstracts, the thesaurus is the UAT, and the gold list is every
tenth candidate. Wikipedia's measures need a dump; gensim's package holds a short one.
"""

import argparse
import shutil
import tempfile
import time
from collections import defaultdict
from collections.abc import Iterator
from pathlib import Path

from workspaces import print_table, read_records, write_records

from kbbuild.inputs.listing import list_inputs
from kbbuild.inputs.params_file import validate_params
from kbbuild.pipeline import STAGES
from kbbuild.stages.context import StageRun
from kbbuild.stages.memory import run_in_memory
from kbbuild.stages.score import gather_evidence
from kbbuild.terms.measures.resources import MissingResourceError
from kbbuild.terms.ranking.registry import METHODS
from kbbuild.terms.ranking.scores import rank


def cpu_seconds(data: Path, n_documents: int, dump: Path | None) -> Iterator[tuple[str, float]]:
    """Time each method from a fresh start, so that none profits from another's counts."""
    records = read_records([data / "large" / "nsf-1.jsonl.gz"])
    with tempfile.TemporaryDirectory() as folder:
        root = Path(folder)
        own = root / "data"
        for kind in ("corpus", "reference", "vocabularies"):
            (own / kind).mkdir(parents=True)
        write_records(root, records[-n_documents:])
        shutil.move(own / "corpus" / "texts.jsonl", own / "reference")
        write_records(root, records[:n_documents])
        shutil.copy(data / "skos" / "UAT.rdf", own / "vocabularies")
        if dump:
            shutil.copy(dump, own / "reference")
        tables = run_in_memory("extract", data=own, params={"terms": {"min_frequency": 2}})
        tables["extract/candidates"].select(term="label")[::10].write_csv(own / "gold.csv")
        params = validate_params({}, place="settings")
        stage = StageRun(STAGES["score"], params, list_inputs(own), tables, say=lambda _: None)
        for method in METHODS:
            start = time.process_time()
            try:
                rank(gather_evidence(stage), method)
            except MissingResourceError:
                continue
            yield method, time.process_time() - start


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path)
    parser.add_argument("--documents", type=int, default=4000)
    parser.add_argument("--dump", type=Path)
    arguments = parser.parse_args()
    table: dict[str, dict[str, str]] = defaultdict(dict)
    for size in (arguments.documents // 4, arguments.documents):
        for method, seconds in cpu_seconds(arguments.data, size, arguments.dump):
            table[f"`{method}`"][f"{size:,} documents"] = f"{seconds:.2f}"
    print_table(table)


if __name__ == "__main__":
    main()
