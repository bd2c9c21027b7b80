"""Check a file, and word the result."""

from itertools import groupby
from pathlib import Path

from kbbuild.checks.findings import Finding
from kbbuild.checks.integrity import violations
from kbbuild.checks.quality import warnings
from kbbuild.errors import BuildError
from kbbuild.files import shown
from kbbuild.inputs.rdf import read_triples


def check_file(path: Path) -> list[Finding]:
    """Give the violations, then the warnings."""
    triples = read_triples(path)
    uses_skos = any(triples.shortened(name).startswith("skos:") for name in triples.predicates())
    if not uses_skos and not triples.instances("skos:Concept", "skos:ConceptScheme"):
        raise BuildError(f"{shown(path)}: uses nothing of SKOS. Check the file and its prefixes.")
    return violations(triples) + warnings(triples)


def findings_text(found: list[Finding], *, most: int | None) -> str:
    """List at most `most` findings of each code, then count them all."""
    lines = []
    for (severity, code), group in groupby(found, key=lambda finding: finding[:2]):
        faults = [f"  {finding.resource} {finding.message}" for finding in group]
        lines += [f"{severity} {code} ({len(faults)})", *faults[:most]]
        if most is not None and len(faults) > most:
            lines.append(f"  and {len(faults) - most} more")
    n_violations = sum(finding.severity == "violation" for finding in found)
    return "\n".join([*lines, f"{n_violations} violations, {len(found) - n_violations} warnings"])
