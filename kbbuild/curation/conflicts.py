"""Find decisions that cannot both hold."""

from collections.abc import Callable, Hashable, Mapping, Sequence
from typing import Any

from kbbuild.curation.actions import ACTIONS, REMOVE
from kbbuild.errors import BuildError

Row = Mapping[str, Any]  # place, line, subject, action, value, language
Identify = Callable[[str], Hashable]  # equal for all the names of one thing

_ANY_VALUE = ("define", "split", "remove_split")
_OPPOSITES = {
    "remove_definition": ("define",),
    "deprecate": ("prefer", "admit"),
    "hide": ("prefer", "admit", "label"),
    "remove_label": ("prefer", "admit", "label", "deprecate", "hide"),
}


class ContradictionError(BuildError):
    """Two decisions that cannot both hold."""

    def __init__(self, one: Row, other: Row) -> None:
        first, second = sorted((one, other), key=lambda row: row["line"])
        self.lines: tuple[int, int] = first["line"], second["line"]
        same_file = first["place"].rpartition(",")[0] == second["place"].rpartition(",")[0]
        super().__init__(
            f"{first['place']} (`{_quoted(first)}`) contradicts "
            + (second["place"].rpartition(", ")[2] if same_file else second["place"])
            + f" (`{_quoted(second)}`). Remove one of the two"
            + ("." if same_file else ", or use --replace.")
        )


def check_conflicts(rows: Sequence[Row], identify: Identify) -> None:
    """Raise an error that names both lines of the first contradiction."""
    about = _through_merges(rows, identify)
    _check_rejections(rows, identify)
    stated: dict[tuple[Hashable, str, Hashable, str], Row] = {}
    chosen: dict[Hashable, tuple[Hashable, Row]] = {}
    for row in rows:
        name, action = row["action"], ACTIONS[row["action"]]
        if name == "merge":
            continue
        subject = row["subject"].lower() if name == "rename_category" else about(row["subject"])
        value = about(row["value"]) if action.value == "concept" else row["value"]
        value = row["value"].lower() if action.value == "category" else value
        # Whatever its value, a definition or a split contradicts its removal.
        stated.setdefault(
            (subject, name, "" if name in _ANY_VALUE else value, row["language"]), row
        )
        if subject == value and action.value == "concept" and not name.startswith(REMOVE):
            _refuse_link_to_itself(row, rows, about)
        if action.single:
            earlier, first = chosen.setdefault((subject, name, row["language"]), (value, row))
            if earlier != value:
                raise ContradictionError(first, row)
    for (subject, name, value, language), row in stated.items():
        opposites = _OPPOSITES.get(name, [name[len(REMOVE) :]] if name.startswith(REMOVE) else [])
        for opposite in opposites:
            if other := stated.get((subject, opposite, value, language)):
                raise ContradictionError(other, row)


def _through_merges(rows: Sequence[Row], identify: Identify) -> Identify:
    """Give a name's identity once the merges are made, and refuse merges that disagree."""
    merges: dict[Hashable, Row] = {}

    def about(name: str) -> Hashable:
        while (identity := identify(name)) in merges:
            name = merges[identity]["value"]
        return identity

    again = []
    for row in (row for row in rows if row["action"] == "merge"):
        subject = identify(row["subject"])
        if subject == identify(row["value"]):
            continue
        if subject in merges:
            again.append((merges[subject], row))
        elif about(row["value"]) == subject:
            raise ContradictionError(merges[identify(row["value"])], row)
        else:
            merges[subject] = row
    for first, second in again:
        if about(first["value"]) != about(second["value"]):
            raise ContradictionError(first, second)
    return about


def _check_rejections(rows: Sequence[Row], identify: Identify) -> None:
    rejected = {identify(row["subject"]): row for row in rows if row["action"] == "reject"}
    for row in rows:
        for name in affirmed(row):
            if rejection := rejected.get(identify(name)):
                raise ContradictionError(rejection, row)


def concepts_named(row: Row) -> list[str]:
    """Give the subject, and the value where that is a concept too."""
    if row["action"] == "rename_category":
        return []
    return [row["subject"], *[row["value"]] * (ACTIONS[row["action"]].value == "concept")]


def affirmed(row: Row) -> list[str]:
    """Give the names that a decision takes to be concepts."""
    action = row["action"]
    denies = action in ("reject", "keep_apart") or action.startswith(REMOVE)
    return [] if denies else concepts_named(row)


def _refuse_link_to_itself(row: Row, rows: Sequence[Row], about: Identify) -> None:
    for merge in rows:
        if merge["action"] == "merge" and about(merge["subject"]) == about(row["subject"]):
            raise ContradictionError(merge, row)
    raise BuildError(
        f"{row['place']}: `{row['subject']}` and `{row['value']}` are the same concept. "
        "Correct the line, or part the two with `keep_apart`."
    )


def _quoted(row: Row) -> str:
    return ",".join(filter(None, (row["subject"], row["action"], row["value"][:60])))
