"""Print text that came from the corpus."""

import re

import click

_CONTROLS = re.compile(r"[\x00-\x08\x0b-\x1f\x7f-\x9f]")


def echo(text: str, *, bold: bool = False) -> None:
    """Print a line, without control characters, which a terminal would obey."""
    click.secho(_CONTROLS.sub(" ", text), bold=bold or None)
