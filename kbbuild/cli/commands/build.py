"""`kbbuild build`."""

from pathlib import Path

import click


@click.command()
@click.option("--force", is_flag=True, help="Run every stage, even those that are up to date.")
def command(force: bool) -> None:
    """Build the knowledge base, or what has changed of it.

    The same as `dvc repro`, but it needs no activated environment. Results go to exports/.
    """
    from kbbuild.locations import find_root
    from kbbuild.workspace.building import build

    build(find_root(Path.cwd()), force=force)
