"""`kbbuild senses`."""

from pathlib import Path

import click


@click.command()
@click.argument("file", type=Path)
@click.option(
    "--clusters",
    metavar="N",
    type=click.IntRange(1, 100),
    help="How many senses to induce. By default, as many as the lines show, which is usually one.",
)
@click.option("--language", metavar="CODE", help="en (the default), fr, nl, es or de.")
@click.option("--encoder", metavar="MODEL", help="A neural encoder's name or folder.")
@click.option("--classifier", metavar="NAME", help="linear (the default) or rocchio.")
@click.option("--clusterer", metavar="NAME", help="consensus (the default) or kmeans.")
@click.option(
    "--representation", metavar="NAME", help="Token vectors for rocchio and kmeans, such as I-W-R1."
)
@click.option("--dimension", type=int, help="The dimensions of an R1 or R2 representation.")
@click.option("--word-matrix", metavar="NAME", help="For I-W: counts, log_likelihood, hypothesis.")
@click.option("--consolidation", metavar="ORDER", help="For I-W: an ordering, such as ascending.")
@click.option(
    "-o",
    "--output",
    type=click.Path(dir_okay=False, path_type=Path),
    help="Write to this file instead of standard output.",
)
def command(
    file: Path,
    clusters: int | None,
    language: str | None,
    encoder: str | None,
    output: Path | None,
    **methods: str | int | None,
) -> None:
    """Label the senses in a concordance, with no workspace.

    FILE is tab-separated and unquoted, with the columns id, left, target, right and sense.
    Each empty sense is filled from the labelled lines, or by induction if there are none.
    """
    from kbbuild.encoder import load_encoder
    from kbbuild.errors import BuildError
    from kbbuild.files import shown, write_text
    from kbbuild.inputs.concordance import read_concordance
    from kbbuild.inputs.params_file import validate_params
    from kbbuild.senses.concordance import fill_senses
    from kbbuild.terms.ranker.lexicon import load_lexicon

    given = {name: value for name, value in methods.items() if value is not None}
    params = validate_params({"language": language or "en", "senses": given}, place="settings")
    concordance = read_concordance(file)
    lines = concordance.lines()
    if clusters and (lines["sense"] != "").any():
        click.echo(f"{shown(file)} has labelled lines, so --clusters is not used.", err=True)
    elif clusters and clusters > len(lines) > 0:
        raise BuildError(f"{shown(file)}: has only {len(lines)} lines. Lower --clusters.")
    senses = fill_senses(
        lines,
        load_lexicon(params.language).look_up,
        params.senses,
        language=params.language,
        n_senses=clusters,
        encoder=load_encoder(encoder) if encoder else None,
    )
    if output:
        write_text(output, concordance.text(senses))
    else:
        click.echo(concordance.text(senses).encode(), nl=False)
