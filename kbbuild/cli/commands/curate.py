"""`kbbuild curate`."""

from datetime import date
from pathlib import Path

import click

from kbbuild.curation.actions import ACTIONS, REMOVE
from kbbuild.relations.inventory import RELATIONS

_ACTIONS = [
    f"  {name:<17}{action.meaning}"
    for name, action in ACTIONS.items()
    if name.removeprefix(REMOVE) not in RELATIONS
]
_EPILOG = (
    "\b\nActions:\n"
    + "\n".join(_ACTIONS)
    + f"\n\nA relation's name adds that link to the value, and {REMOVE}NAME removes it: broader, "
    + ", ".join(RELATIONS)
)


@click.command(epilog=_EPILOG, context_settings={"ignore_unknown_options": True})
@click.argument("words", nargs=-1, metavar="SUBJECT ACTION [VALUE]")
@click.option("--note", default="", help="Why, for the record.")
@click.option("--language", metavar="CODE", default="", help="The language of a label or text.")
@click.option("--author", help="Who decided. Default: git's user.name.")
@click.option(
    "--import",
    "source",
    type=click.Path(path_type=Path),
    help="Take the decisions from a reviewed copy of exports/terms.csv or terms.xlsx.",
)
def command(
    words: tuple[str, ...], note: str, language: str, author: str | None, source: Path | None
) -> None:
    """Record a decision in data/curation.csv.

    \b
    kbbuild curate aerogenerator merge "wind turbine"
    kbbuild curate groyne label épi --language fr
    """
    from kbbuild.workspace.building import git
    from kbbuild.workspace.curating import add_decisions, sheet_decisions
    from kbbuild.workspace.root import find_root

    if len(words) not in ((0,) if source else (2, 3)):
        raise click.UsageError("give SUBJECT ACTION [VALUE], each in quotes, or --import FILE.")
    root = find_root(Path.cwd())
    if author is None:
        author = git(root, "config", "user.name").stdout.decode(errors="replace")
    given = dict(zip(("subject", "action", "value"), words, strict=False), place="the new decision")
    shared = {"note": note, "language": language, "author": author, "date": str(date.today())}
    decisions = sheet_decisions(source) if source else [given]
    added = add_decisions(root, [shared | dict(decision) for decision in decisions])
    already = len(decisions) - len(added)
    click.echo(
        f"Recorded {len(added)}"
        + f" ({already} there already)" * bool(already)
        + "."
        + " Run `kbbuild build` to apply." * bool(len(added))
    )
    for row in added.to_dicts():
        if not row["known"] and row["action"] not in ("create", "rename_category"):
            click.echo(f"Note: the last build has no term `{row['subject']}`.", err=True)
