"""`kbbuild curate`."""

from pathlib import Path

import click

from kbbuild.cli.printing import echo
from kbbuild.curation.actions import ACTIONS, REMOVE
from kbbuild.relations.inventory import RELATIONS

_ACTIONS = [
    f"  {name:<19}{action.meaning}"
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
@click.option("--replace", is_flag=True, help="Take out earlier decisions that it contradicts.")
@click.option("--withdraw", is_flag=True, help="Take this decision out again.")
@click.option(
    "--import",
    "source",
    type=click.Path(path_type=Path),
    help="Take the decisions from a reviewed term sheet, or from an export that was edited.",
)
def command(
    words: tuple[str, ...],
    note: str,
    language: str,
    author: str | None,
    replace: bool,
    withdraw: bool,
    source: Path | None,
) -> None:
    """Record a decision in data/curation.csv.

    \b
    kbbuild curate aerogenerator merge "wind turbine"
    kbbuild curate groyne label épi --language fr
    """
    from kbbuild.curation.edited import Edits
    from kbbuild.locations import find_root
    from kbbuild.workspace.curating import add_decisions, signature, withdraw_decisions
    from kbbuild.workspace.importing import read_edits

    if len(words) not in ((0,) if source else (2, 3)):
        raise click.UsageError("give SUBJECT ACTION [VALUE], each in quotes, or --import FILE.")
    root = find_root(Path.cwd())
    given = dict(zip(("subject", "action", "value"), words, strict=False))
    edits = read_edits(root, source) if source else Edits([given])
    shared = {"note": note, "language": language} | signature(root, author)
    decisions = [shared | {k: v for k, v in d.items() if v} for d in edits.decisions]
    if withdraw:
        if not len(withdrawn := withdraw_decisions(root, decisions)):
            raise click.ClickException("data/curation.csv: has no such decision. Check its words.")
        echo(f"Withdrew {len(withdrawn)}. Run `kbbuild build` to apply.")
        return
    recorded = add_decisions(root, decisions, replace=replace)
    n_added = len(recorded.added)
    already = f" ({len(decisions) - n_added} there already)" * (n_added < len(decisions))
    echo(f"Recorded {n_added}{already}." + " Run `kbbuild build` to apply." * bool(n_added))
    for row in recorded.replaced.select("subject", "action", "value").iter_rows():
        echo(f"Replaced: {' '.join(row)}")
    for name in recorded.added["unknown"].drop_nulls().unique(maintain_order=True):
        echo(f"Note: the corpus of the last build has no term `{name}`.")
    for change in edits.left_over:
        echo(f"Not imported, as no decision can say it: {change}")
