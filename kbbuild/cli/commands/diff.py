"""`kbbuild diff`."""

import json
from contextlib import suppress
from pathlib import Path

import click

from kbbuild.cli.printing import echo
from kbbuild.errors import BuildError

_MOST = 20


@click.command()
@click.argument("old", required=False)
@click.argument("new", required=False)
@click.option("--json", "as_json", is_flag=True, help="Write every change as JSON.")
@click.option("--all", "everything", is_flag=True, help=f"List all changes, not {_MOST} a kind.")
def command(old: str | None, new: str | None, as_json: bool, everything: bool) -> None:
    """Compare releases, git revisions or the current build.

    OLD and NEW are each a release's version, a git revision (which is built again, aside) or
    `current`. They default to the last release and the current build.
    """
    from kbbuild.locations import find_root
    from kbbuild.store.changes_text import changes_text
    from kbbuild.workspace.comparing import CURRENT, differences
    from kbbuild.workspace.releasing import outdated_plan

    root = find_root(Path.cwd())
    changes = differences(root, old, new)
    with suppress(BuildError):  # a fault in the inputs is for the next build to name
        if CURRENT in (old, new or CURRENT) and outdated_plan(root):
            click.echo("Note: the build lacks your latest changes. Run `kbbuild build`.", err=True)
    if as_json:
        click.echo(json.dumps(changes, indent=2, ensure_ascii=False))
    else:
        echo(changes_text(changes, most=None if everything else _MOST))
