"""`kbbuild show`."""

import shutil
import textwrap

import click

import kbbuild
from kbbuild.cli.printing import echo

_MARGIN = 14


@click.command()
@click.argument("term", nargs=-1, required=True)
def command(term: tuple[str, ...]) -> None:
    """Show a term's labels, scores, neighbours, links and examples.

    TERM is any form of a term or name, a qualified label such as "bank (river)", or an IRI.
    """
    from kbbuild.api.description import describe

    width = shutil.get_terminal_size((10_000, 0)).columns
    with kbbuild.open() as base:
        for heading, sections in describe(base.sql, " ".join(term)):
            echo(heading, bold=True)
            for title, lines in sections:
                for number, line in enumerate(lines):
                    first = f"  {'' if number else title}".ljust(_MARGIN)
                    rest = " " * (_MARGIN + 2)
                    echo(textwrap.fill(line, width, initial_indent=first, subsequent_indent=rest))
            echo("")
