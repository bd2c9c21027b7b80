"""Time every stage, command and Python call, as whole processes, on corpora of five sizes.

    python benchmarks/speed.py DATA [--jate-python PYTHON] [--only sample coastal 2M 7M 21M]

DATA holds `coastal/` and `large/`. With PYTHON, JATE is timed as in terms_speed.py. Rebuilds are
compared with a clean build in another folder, under another hash seed.
"""

import argparse
import shutil
import tempfile
from collections import defaultdict
from pathlib import Path

from terms_speed import jate_seconds
from workspaces import new_workspace, print_table, read_records, set_param, timed, write_records

CORPORA = ("sample", "coastal", "2M", "7M", "21M")
LABELS = "SELECT ?label { [] a kb:Term; skos:prefLabel ?label } ORDER BY ?label LIMIT 10"
COMMANDS = {
    "--help": ["--help"],
    "query": ["query", LABELS],
    "show": ["show", "erosion"],
    "similar": ["similar", "erosion"],
    "frame": ["frame", "erosion"],
    "check": ["check"],
    "terms": ["terms", "data/corpus", "-o", "terms.csv"],
    "evaluate": ["evaluate", "gold.csv", "--ranking", "terms.csv"],
    "release": ["release", "1.0"],
    "diff": ["diff"],
    "curate": ["curate", "erosion", "scope_note", "Of land."],
    "build, after that decision": ["build"],
}
CALLS = {
    "sql": "sql('SELECT label FROM terms ORDER BY rank LIMIT 10')",
    "sparql": f"sparql('{LABELS}')",
    "graph": "graph()",
    "network": "network()",
    "similar": "similar('erosion')",
}
PRINTED = ("kb.ttl", "kb.rdf", "kb.tbx", "terms.csv", "report.html")


def workspace(name: str, data: Path, folder: Path) -> Path:
    root, large = folder / name, sorted(data.glob("large/*.jsonl.gz"))
    if name == "sample":
        timed(folder, "kbbuild", "init", root, "--example")
        set_param(root, "base_iri", "https://terms.test/kb/")
    elif name == "coastal":
        new_workspace(root, data, data.glob("coastal/corpus/*"))
    elif name == "2M":
        write_records(new_workspace(root, data), read_records(large)[::10])
    else:
        new_workspace(root, data, large[: 1 if name == "7M" else 3])
    return root


def edit_one_percent(root: Path, data: Path) -> None:
    """Remove, edit and add a third of a percent of the documents each, all through the file."""
    (path,) = (root / "data" / "corpus").iterdir()
    records = read_records([path])
    for record in records[1::300]:
        record["text"] += " The work continues next year."
    del records[::300]
    records += read_records([data / "large" / "nsf-2.jsonl.gz"])[: len(records) // 300]
    write_records(root, records, path.name)


def same_as_clean(root: Path, data: Path) -> str:
    clean = new_workspace(root.with_name("clean"), data, root.glob("data/corpus/*"))
    timed(clean, "dvc", "repro", hash_seed=1)
    same = all(
        (root / "exports" / name).read_bytes() == (clean / "exports" / name).read_bytes()
        for name in PRINTED
    )
    shutil.rmtree(clean)
    return "yes" if same else "NO"


def measure(name: str, root: Path, data: Path) -> dict[str, str]:
    build = timed(root, "dvc", "repro")
    found = {"`dvc repro`": build.seconds, "its peak GB": build.gigabytes}
    found |= {f"stage {stage}": seconds for stage, seconds in build.stages.items()}
    found["nothing changed"] = timed(root, "dvc", "repro").seconds
    facts = {}
    if name == "7M":
        edit_one_percent(root, data)
        found["1% of documents changed"] = timed(root, "dvc", "repro").seconds
    if name in ("coastal", "7M"):
        facts["same bytes as a clean build"] = same_as_clean(root, data)
    if name == "coastal":
        set_param(root, "min_au", 0.99)
        facts["stages rerun for `entities.min_au`"] = ", ".join(timed(root, "dvc", "repro").stages)
    for call, code in CALLS.items():
        script = f"import kbbuild; kbbuild.open().{code}"
        found[f"Python `{call}`"] = timed(root, "python", "-c", script).seconds
    (root / "gold.csv").write_text("term\nerosion\nsediment\n")
    for command, arguments in COMMANDS.items():
        found[f"kbbuild {command}"] = timed(root, "kbbuild", *arguments).seconds
    return {row: f"{value:.{1 + (value < 2)}f}" for row, value in found.items()} | facts


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path)
    parser.add_argument("--jate-python", type=Path)
    parser.add_argument("--only", nargs="+", choices=CORPORA, default=CORPORA)
    arguments = parser.parse_args()
    data, table = arguments.data.resolve(), defaultdict(dict)
    try:
        for name in arguments.only:
            with tempfile.TemporaryDirectory() as folder:
                for row, value in measure(name, workspace(name, data, Path(folder)), data).items():
                    table[row][name] = value
        if arguments.jate_python:
            seconds = jate_seconds(data / "large" / "nsf-1.jsonl.gz", arguments.jate_python)
            table["JATE's term list, scaled"]["7M"] = f"{seconds:,.0f}"
    finally:
        print_table(table)


if __name__ == "__main__":
    main()
