"""`kbbuild init`."""

from pathlib import Path

import click


@click.command()
@click.argument("folder", metavar="DIR", type=click.Path(file_okay=False, path_type=Path))
@click.option("--language", metavar="CODE", default="en", help="en (default), fr, nl, es or de.")
@click.option("--example", is_flag=True, help="Copy in the sample corpus, gazetteer and seeds.")
def command(folder: Path, language: str, example: bool) -> None:
    """Make a workspace, with git and DVC set up.

    DIR gets a commented params.yaml, the stages in dvc.yaml, and a folder data/corpus that DVC
    keeps versions of.
    """
    from kbbuild.workspace.creation import create_workspace

    create_workspace(folder, language=language, example=example)
    documents = "" if example else f"Put documents in {folder / 'data' / 'corpus'}. "
    click.echo(f"Made a workspace in {folder}. {documents}Run `kbbuild build` in it.")
