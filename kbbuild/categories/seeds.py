"""Check the user's seeds, and say which of them the corpus lacks."""

from collections.abc import Callable

import polars as pl

from kbbuild.errors import BuildError

# The category of the seeds that are in none of the others.
OTHER = "other"
MOST_REPORTED = 20


def folded(name: str) -> str:
    """Give the form in which two spellings of a category's name are equal."""
    return " ".join(name.casefold().replace("_", " ").split())


def tidy_seeds(table: pl.DataFrame) -> pl.DataFrame:
    """Require both cells of each row, and spell each category as its first row does."""
    spelling = {OTHER: OTHER}
    for term, category, place in table.select("term", "category", "place").iter_rows():
        if not term or not category:
            raise BuildError(
                f"{place}: the {'category' if term else 'term'} is empty. Give a term and its "
                "category, as in `sand,sediment`, or remove the row."
            )
        spelling.setdefault(folded(category), category)
    names = [spelling[folded(category)] for category in table["category"]]
    return table.with_columns(category=pl.Series(names, dtype=pl.String))


def report_unusable(seeds: pl.DataFrame, near: Callable[[str], list[str]]) -> list[str]:
    """Give a note on each seed whose `row` is null. Fail if no category has a seed left."""
    missing = seeds.filter(pl.col("row").is_null())
    notes = []
    for term, place in missing.select("term", "place").head(MOST_REPORTED).iter_rows():
        matches = ", ".join(f"`{match}`" for match in near(term))
        hint = f" Near matches: {matches}." if matches else ""
        notes.append(f"{place}: the seed `{term}` is not in the corpus.{hint}")
    if len(missing) > MOST_REPORTED:
        rest = ", ".join(f"`{term}`" for term in missing["term"][MOST_REPORTED:])
        notes.append(f"{len(missing) - MOST_REPORTED} more seeds are not in the corpus: {rest}.")

    positive = seeds.filter(pl.col("category") != OTHER)
    usable = set(positive.drop_nulls("row")["category"])
    if len(seeds) and not usable:
        file = seeds["place"][0].rpartition(", line ")[0]
        if positive.is_empty():
            raise BuildError(
                f"{file}: no usable seed, because all are in `{OTHER}`, which means none of the "
                "categories. Add examples of a category, or remove the file."
            )
        raise BuildError(
            f"{file}: no usable seed, because no category's seeds occur in the corpus. Name terms "
            "as the documents write them, or remove the file.\n" + "\n".join(notes[:5])
        )
    return notes + [
        f"the category `{category}` is left out, because none of its seeds is in the corpus."
        for category in sorted(set(positive["category"]) - usable)
    ]
