"""`kbbuild similar`."""

import click

import kbbuild
from kbbuild.cli.printing import echo


@click.command()
@click.argument("term", nargs=-1, required=True)
@click.option(
    "-n",
    "--limit",
    type=click.IntRange(min=1),
    help="Show at most this many. The build keeps `space.neighbours` of them.",
)
def command(term: tuple[str, ...], limit: int | None) -> None:
    """List the terms that are used most like a term.

    TERM is any form of a selected term. The nearest neighbour comes first.
    """
    name = " ".join(term)
    with kbbuild.open() as base:
        neighbours = base.similar(name)[:limit]
    if neighbours.is_empty():
        raise click.ClickException(
            f"`{name}` has no neighbours, because no other term shares its contexts. Add "
            "documents that use it, or widen `space.size` in params.yaml."
        )
    width = max(len("term"), *map(len, neighbours["label"]))
    echo(f"{'term':{width}}  similarity  frequency", bold=True)
    for label, similarity, frequency in neighbours.iter_rows():
        echo(f"{label:{width}}  {similarity:#10.3g}  {frequency:9}")
