"""Prove a workspace's exports with outside tools.

    python benchmarks/publishing.py DATA WORKSPACE --classpath JARS

DATA holds skos/shapes and tbx/schemas. Needs `pip install pyshacl skosify`, Java, Jing and the
OWL API, with all that it needs in JARS (Debian: jing and libowlapi-java).
"""

import argparse
import json
import logging
import subprocess
import sys
from collections import Counter
from pathlib import Path

import pyshacl
import rdflib
import skosify
from rdflib.namespace import OWL, SH, SKOS


def shacl(graph: rdflib.Graph, shapes: Path) -> bool:
    _, report, _ = pyshacl.validate(graph, shacl_graph=rdflib.Graph().parse(shapes))
    found = Counter(str(s).split("#")[1] for s in report.objects(None, SH.resultSeverity))
    print(f"pyshacl, {shapes.name}: {dict(found) or 'conforms'}")
    return not found["Violation"]


def unrepaired(path: Path, graph: rdflib.Graph) -> bool:
    """Skosify's checks return nothing, so compare the graph that it repairs with ours."""
    logging.disable(logging.WARNING)
    repaired = skosify.skosify(str(path), break_cycles=True, eliminate_redundancy=True)
    kinds = "broader narrower related prefLabel altLabel hiddenLabel hasTopConcept topConceptOf"
    # It makes top concepts of the retired ones, which we keep out of the tree on purpose.
    retired = set(graph.subjects(OWL.deprecated))
    changed = sum(
        retired.isdisjoint(pair)
        for kind in (SKOS[name] for name in kinds.split())
        for pair in set(graph.subject_objects(kind)) ^ set(repaired.subject_objects(kind))
    )
    print(f"Skosify: {changed} links and labels changed")
    return not changed


def owl_api(path: Path, classpath: str, counts: dict[str, int]) -> bool:
    source = Path(__file__).with_name("OwlLoad.java")
    command = ["java", "-Dfile.encoding=UTF-8", "-cp", classpath, str(source), str(path)]
    concepts, broader, faults = map(int, subprocess.check_output(command, text=True).split())
    print(f"OWL API, {path.name}: {concepts} concepts, {broader} broader, {faults} OWL 2 DL faults")
    return concepts >= counts["concepts"] and broader == counts["broader"] and not faults


def tbx(path: Path, schemas: Path) -> bool:
    core, basic = (
        not subprocess.run(["jing", schemas / name, path], capture_output=True).returncode
        for name in ("TBXcoreStructV03.rng", "TBX-Basic_DCA.sch")
    )
    print(f"TBX: core schema {core}, TBX-Basic rules {basic}")
    return core and basic


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path)
    parser.add_argument("workspace", type=Path)
    parser.add_argument("--classpath", required=True)
    arguments = parser.parse_args()
    exports, shapes = arguments.workspace / "exports", arguments.data / "skos" / "shapes"
    graph = rdflib.Graph().parse(exports / "kb.ttl")
    counts = json.loads((exports / "metrics.json").read_text())["counts"]
    passed = [
        *(shacl(graph, shapes / f"{name}.shacl.ttl") for name in ("skohub", "skos")),
        unrepaired(exports / "kb.ttl", graph),
        *(owl_api(exports / name, arguments.classpath, counts) for name in ("kb.ttl", "kb.rdf")),
        tbx(exports / "kb.tbx", arguments.data / "tbx" / "schemas"),
    ]
    sys.exit(not all(passed))


if __name__ == "__main__":
    main()
