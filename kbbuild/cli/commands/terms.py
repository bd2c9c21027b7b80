"""`kbbuild terms`."""

from pathlib import Path

import click


@click.command()
@click.argument("paths", metavar="PATH...", nargs=-1, required=True, type=Path)
@click.option("--language", metavar="CODE", help="en (the default), fr, nl, es or de.")
@click.option("--spacy-model", metavar="MODEL", help="A spaCy model, for any other language.")
@click.option(
    "--no-language-check", is_flag=True, help="Go on though the text seems in another language."
)
@click.option("--method", metavar="NAME", help="A ranker or one measure, such as c_value.")
@click.option("--encoder", metavar="MODEL", help="A neural encoder's name or folder.")
@click.option(
    "--min-frequency",
    type=click.IntRange(min=1),
    help="How often a candidate must occur. By default, 1 to 3 with the size of the corpus.",
)
@click.option(
    "--text-column",
    "text_columns",
    metavar="NAME",
    multiple=True,
    help="A column that holds the text in tables of documents. Repeat it for several.",
)
@click.option(
    "-o",
    "--output",
    type=click.Path(dir_okay=False, path_type=Path),
    help="Write to this file instead of standard output.",
)
def command(
    paths: tuple[Path, ...],
    language: str | None,
    spacy_model: str | None,
    no_language_check: bool,
    method: str | None,
    encoder: str | None,
    min_frequency: int | None,
    text_columns: tuple[str, ...],
    output: Path | None,
) -> None:
    """List the terms of files and folders, with no workspace.

    Writes all candidates, best first, as CSV: label, forms, frequency, score, selected.
    Forms are joined by |, most frequent first.
    """
    from kbbuild.export.sheets import csv_text
    from kbbuild.files import write_text
    from kbbuild.stages.term_list import term_list

    def given(**options: object) -> dict[str, object]:
        return {name: value for name, value in options.items() if value is not None}

    terms = given(method=method, min_frequency=min_frequency)
    annotation = given(spacy_model=spacy_model, check_language=not no_language_check)
    params = given(language=language, encoder=encoder, annotation=annotation, terms=terms)
    params["corpus"] = {"text_columns": text_columns}
    text = csv_text(term_list(paths, params))
    if output:
        write_text(output, text)
    else:
        click.echo(text.encode(), nl=False)
