"""`kbbuild stage`, which `dvc.yaml` calls."""

from pathlib import Path

import click


@click.command(hidden=True)
@click.argument("names", nargs=-1)
def command(names: tuple[str, ...]) -> None:
    """Run the named stages, or all, in the current folder, whether or not they are up to date."""
    from kbbuild.stages.runner import run_stages

    run_stages(Path.cwd(), names)
