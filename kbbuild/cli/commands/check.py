"""`kbbuild check`."""

import json
import sys
from pathlib import Path

import click

from kbbuild.cli.printing import echo

_MOST = 5


@click.command()
@click.argument("file", required=False, type=click.Path(path_type=Path))
@click.option("--json", "as_json", is_flag=True, help="Write every finding as JSON.")
@click.option("--all", "everything", is_flag=True, help=f"List all findings, not {_MOST} a code.")
def command(file: Path | None, as_json: bool, everything: bool) -> None:
    """Check a SKOS file for violations and quality faults.

    FILE is Turtle, RDF/XML, JSON-LD or N-Triples; the default is the workspace's export. The exit
    status is 1 if there is a violation.
    """
    from kbbuild.checks.files import check_file, findings_text
    from kbbuild.locations import find_export

    found = check_file(file or find_export(Path.cwd(), "kb.ttl"))
    if as_json:
        click.echo(json.dumps([finding._asdict() for finding in found], indent=2))
    else:
        echo(findings_text(found, most=None if everything else _MOST))
    sys.exit(any(finding.severity == "violation" for finding in found))
