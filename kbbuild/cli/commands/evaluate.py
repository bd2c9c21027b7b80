"""`kbbuild evaluate`."""

from pathlib import Path
from typing import Any

import click


@click.command()
@click.argument("gold", required=False, type=Path)
@click.option(
    "--method",
    "methods",
    metavar="NAME",
    multiple=True,
    help="Compare with just this ranker or measure. May be repeated.",
)
@click.option(
    "--corpus",
    metavar="PATH",
    multiple=True,
    type=Path,
    help="Read these files or folders, with no workspace. May be repeated.",
)
@click.option("--language", metavar="CODE", help="en, fr, nl, es or de.")
@click.option("--encoder", metavar="MODEL", help="A neural encoder's name or folder.")
@click.option(
    "--ranking",
    metavar="FILE",
    type=Path,
    help="Score this finished list instead: the output of `kbbuild terms`, or a term on each line.",
)
@click.option(
    "-n", type=click.IntRange(min=1), metavar="N", help="Cut here, not at the gold list's size."
)
@click.option(
    "--format",
    "form",
    type=click.Choice(["table", "csv", "json"], case_sensitive=False),
    default="table",
    help="A table (default), CSV or JSON.",
)
@click.option(
    "--plot",
    type=click.Path(dir_okay=False, path_type=Path),
    help="Where to draw the curves: .svg, .png or .pdf. In a workspace, exports/evaluation.svg.",
)
def command(
    gold: Path | None,
    methods: tuple[str, ...],
    corpus: tuple[Path, ...],
    language: str | None,
    encoder: str | None,
    ranking: Path | None,
    n: int | None,
    form: str,
    plot: Path | None,
) -> None:
    """Score all ranking methods against a gold list of terms.

    GOLD has a column `term`, or a term at the start of each line; in a workspace it is
    data/gold.csv unless you name another. Each lower-cased form takes one slot of the ranking.
    """
    from kbbuild.export.sheets import csv_text
    from kbbuild.files import replacing, shown
    from kbbuild.inputs.params_file import read_params
    from kbbuild.locations import find_root
    from kbbuild.stages.comparison import evaluate_methods, evaluate_ranking, find_gold
    from kbbuild.terms.evaluation.display import PLOT_FORMATS, as_json, as_plot, as_text

    if ranking and (corpus or methods or language or encoder):
        raise click.UsageError(
            "--ranking goes with no --corpus, --method, --language or --encoder."
        )
    if plot and plot.suffix.lower()[1:] not in PLOT_FORMATS:
        raise click.UsageError("the name after --plot must end in .svg, .png or .pdf.")
    data, params = None, dict[str, Any]()
    if not corpus and not (ranking and gold):
        root = find_root(Path.cwd())
        data, params = root / "data", read_params(root / "params.yaml").model_dump(mode="json")
        plot = plot or (None if ranking else root / "exports" / "evaluation.svg")
    params |= {key: v for key, v in {"language": language, "encoder": encoder}.items() if v}
    gold = gold or find_gold(data)
    if ranking:
        result = evaluate_ranking(gold, ranking)
    else:
        result = evaluate_methods(gold, methods, params=params, data=data, corpus=corpus or None)
    if form == "csv":
        click.echo(csv_text(result.table(n)), nl=False)
    else:
        click.echo((as_json if form == "json" else as_text)(result, n))
    if plot:
        with replacing(plot) as aside:
            aside.write_bytes(as_plot(result, plot.suffix.lower()[1:]))
        click.echo(f"Wrote {shown(plot)}", err=True)
