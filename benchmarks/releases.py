"""Release 99% of the coastal corpus, add the rest, and see what holds.

python benchmarks/releases.py DATA [--draw N] [--keep FOLDER]
"""

import argparse
import tempfile
from pathlib import Path

from workspaces import new_workspace, read_records, timed, write_records

import kbbuild


def published(root: Path) -> dict[str, set]:
    """Read the graph as a user of the export sees it."""
    patterns = {
        "IRIs": "?a a ?kind FILTER (?kind IN (skos:Concept, skos:Collection, kb:Frame))",
        "concepts": "?a a skos:Concept; skos:prefLabel ?b MINUS { ?a owl:deprecated true }",
        "broader links": "?a skos:broader ?b",
        "definitions": "?a skos:definition ?b",
        "categories": "?a a skos:Collection MINUS { ?a owl:deprecated true }",
        "category members": "?a skos:member ?b",
        "frames": "?a a kb:Frame MINUS { ?a owl:deprecated true }",
    }
    with kbbuild.open(root) as base:
        return {
            name: {tuple(row.values()) for row in base.sparql(f"SELECT ?a ?b {{ {pattern} }}")}
            for name, pattern in patterns.items()
        }


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path)
    parser.add_argument("--draw", type=int, default=0, help="which hundredth is held back")
    parser.add_argument("--keep", type=Path, help="build here, and leave the workspace")
    arguments = parser.parse_args()
    records = read_records(arguments.data.glob("coastal/corpus/*"))
    later = records[arguments.draw :: 100]
    del records[arguments.draw :: 100]
    with tempfile.TemporaryDirectory() as folder:
        root = new_workspace((arguments.keep or Path(folder, "coastal")).resolve(), arguments.data)
        write_records(root, records)
        timed(root, "kbbuild", "build")
        timed(root, "kbbuild", "release", "1.0")
        before = published(root)
        write_records(root, later, "later.jsonl")
        timed(root, "kbbuild", "build")
        after = published(root)
        diff = timed(root, "kbbuild", "diff").output
    print(diff, "\n| | Released | Unchanged | New |\n|---|--:|--:|--:|")
    for name, old in before.items():
        kept, new = len(old & after[name]) / len(old), len(after[name] - old)
        print(f"| {name} | {len(old):,} | {kept:.2%} | {new:,} |")
    print(f"\nThe diff has {len(diff.splitlines())} lines and {len(diff.split()):,} words.")


if __name__ == "__main__":
    main()
