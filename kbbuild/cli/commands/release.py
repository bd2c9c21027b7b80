"""`kbbuild release`."""

from pathlib import Path

import click


@click.command()
@click.argument("version")
def command(version: str) -> None:
    """Record the current build as a release, and stamp the exports.

    From then on its IRIs stay in every build: a concept that disappears or merges is kept,
    deprecated, with its replacement.
    """
    from kbbuild.files import shown
    from kbbuild.locations import find_root
    from kbbuild.workspace.releasing import release

    path = release(find_root(Path.cwd()), version)
    click.echo(
        f"Released {version}, recorded in {shown(path)}. Publish the files in exports/, and keep "
        "the record with `git add -A && git commit`."
    )
