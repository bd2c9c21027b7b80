"""`kbbuild query`."""

import sys
from pathlib import Path

import click

import kbbuild
from kbbuild.cli.printing import echo


@click.command()
@click.argument("sparql", required=False)
@click.option(
    "-f",
    "--file",
    type=click.Path(path_type=Path, allow_dash=True),
    help="Read the query from a file, or from standard input with -.",
)
@click.option(
    "--format",
    "form",
    type=click.Choice(["table", "csv", "json"], case_sensitive=False),
    default="table",
    help="A table (default), CSV, or SPARQL's JSON results.",
)
def command(sparql: str | None, file: Path | None, form: str) -> None:
    """Query the knowledge base with SPARQL.

    The prefixes skos, kb, dct, prov, geo, owl, rdf, rdfs and xsd are bound.

    \b
    kbbuild query 'SELECT ?bay { [] kb:kind "bay"; skos:prefLabel ?bay }'
    """
    from kbbuild.api.results import answer_text
    from kbbuild.files import read_text
    from kbbuild.namespaces import prefixes

    if (sparql is None) == (file is None):
        raise click.UsageError("give either a query or -f FILE.")
    if file is not None:
        sparql = sys.stdin.read() if str(file) == "-" else read_text(file)
    with kbbuild.open() as base:
        text = answer_text(base.query(sparql or ""), form, prefixes(base.meta["base_iri"]))
    (echo if form == "table" else click.echo)(text.removesuffix("\n"))
