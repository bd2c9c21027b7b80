"""What the user has said about categories, in seeds and in the curator's decisions."""

from collections.abc import Callable, Iterable, Sequence

import polars as pl

from kbbuild.categories.category import Category
from kbbuild.categories.seeds import OTHER, folded
from kbbuild.errors import BuildError
from kbbuild.terms.lookup import TermLookup

STATEMENTS = pl.Schema(
    {"row": pl.Int64, "concept_id": pl.UInt32, "category": pl.String, "member": pl.Boolean}
)


def concept_finder(
    concepts: pl.DataFrame, labels: pl.DataFrame, lookup: TermLookup
) -> Callable[[str], int | None]:
    """Give a function from a label or form to its concept: of several senses, the dominant one."""
    ranked = concepts.sort(-pl.col("sense").fill_null(0).cast(pl.Int64), "frequency", "concept_id")
    by_term = dict(ranked.select("term_id", "concept_id").drop_nulls().iter_rows())
    by_label = dict(ranked.select("label", "concept_id").iter_rows())
    by_any_label = dict(
        ranked.select("concept_id")
        .join(labels, on="concept_id", maintain_order="left")
        .select(pl.col("label").str.to_lowercase(), "concept_id")
        .iter_rows()
    )

    def find(text: str) -> int | None:
        if text in by_label:
            return by_label[text]
        return by_term.get(lookup.find(text), by_any_label.get(text.lower()))

    return find


def renames(decisions: pl.DataFrame) -> list[tuple[str, str, str]]:
    """Give the old name, new name and place of each renaming, in the order of the file."""
    rows = decisions.filter(pl.col("action") == "rename_category").sort("line")
    return list(rows.select("subject", "value", "place").iter_rows())


def membership_decisions(
    decisions: pl.DataFrame, existing: Iterable[str], row_of: dict[int, int]
) -> pl.DataFrame:
    """Give the curator's statements, with each category under its name before any renaming."""
    spelling = {folded(name): name for name in [*existing, OTHER]}
    for old, new, _ in renames(decisions):
        spelling.setdefault(folded(new), spelling.setdefault(folded(old), old))
    chosen = decisions.filter(pl.col("action").is_in(["category", "not_category"])).sort("line")
    rows = [
        (row_of.get(concept), concept, spelling.setdefault(folded(name), name), act == "category")
        for concept, act, name in chosen.select("subject_id", "action", "value").iter_rows()
    ]
    return pl.DataFrame(rows, STATEMENTS, orient="row")


def renamed(
    categories: Sequence[Category], decisions: pl.DataFrame
) -> tuple[dict[str, str], list[str]]:
    """Give each category's final name by its first, and a note on each renaming that missed."""
    current = {folded(category.name): category.name for category in categories}
    names = {category.name: category.name for category in categories}
    notes = []
    for old, new, place in renames(decisions):
        if folded(old) not in current:
            notes.append(f"{place}: there is no category `{old}` to rename now.")
            continue
        first = current.pop(folded(old))
        if folded(new) in current or folded(new) == OTHER:
            raise BuildError(f"{place}: the name `{new}` is taken. Choose another for `{old}`.")
        current[folded(new)], names[first] = first, new
    return names, notes
