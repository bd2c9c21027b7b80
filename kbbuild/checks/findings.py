"""What a check reports."""

from collections.abc import Iterable
from typing import Literal, NamedTuple

Severity = Literal["violation", "warning"]


class Finding(NamedTuple):
    severity: Severity
    code: str
    resource: str
    message: str


def findings(severity: Severity, code: str, faults: Iterable[tuple[str, str]]) -> list[Finding]:
    """Make a finding of each resource and message, in a fixed order."""
    return [Finding(severity, code, *fault) for fault in sorted(set(faults))]
