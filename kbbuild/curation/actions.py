"""The actions of `data/curation.csv`, and what each takes as its value."""

import re
from dataclasses import dataclass
from typing import Literal

from kbbuild.errors import BuildError, choose_from
from kbbuild.namespaces import IRI
from kbbuild.relations.inventory import RELATIONS

REMOVE = "remove_"

Value = Literal["nothing", "concept", "label", "text", "category", "iri", "coordinates", "senses"]


@dataclass(frozen=True)
class Action:
    value: Value
    meaning: str
    single: bool = False  # a subject takes one value a language


ACTIONS: dict[str, Action] = {
    "accept": Action("nothing", "The subject is a term."),
    "reject": Action("nothing", "The subject is not a term, or not a name."),
    "create": Action("nothing", "The subject is a concept, though the corpus may lack it."),
    "merge": Action("concept", "The subject becomes a variant of the value.", single=True),
    "keep_apart": Action("concept", "The subject and the value are different concepts."),
    "split": Action("senses", "The subject has these senses: `river | money`.", single=True),
    "remove_split": Action("nothing", "The subject has one sense."),
    "prefer": Action("label", "The value is the preferred label.", single=True),
    "label": Action("label", "The value is one more label."),
    "admit": Action("label", "The value is an admitted label."),
    "deprecate": Action("label", "The value is a label to avoid."),
    "hide": Action("label", "The value is a label only for searches to find."),
    "remove_label": Action("label", "The value is not a label."),
    "remove_definition": Action("nothing", "No definition found in the corpus will do."),
    "define": Action("text", "The value is the definition.", single=True),
    "scope_note": Action("text", "The value says how to use the concept."),
    "category": Action("category", "The subject is in the category."),
    "remove_category": Action("category", "The subject is not in the category."),
    "rename_category": Action("category", "The subject, a category, takes this name.", single=True),
    "match": Action("iri", "The subject is this concept of a vocabulary."),
    "remove_match": Action("iri", "The subject is not this concept of a vocabulary."),
    "place": Action("coordinates", "The entity lies here, or at `none`.", single=True),
    **{name: Action("concept", relation.description) for name, relation in RELATIONS.items()},
    **{REMOVE + name: Action("concept", "The link does not hold.") for name in RELATIONS},
}

# Read as `type_of` and its removal, with the subject and the value exchanged.
INVERSES = {"narrower": "type_of", "remove_narrower": "remove_type_of"}

_OTHER_NAMES = {
    "accept": "accepted approve approved",
    "reject": "rejected",
    "create": "create_concept",
    "merge": "merge_into merge_with",
    "prefer": "preferred prefer_label preferred_label pref_label",
    "label": "alt_label alternative_label",
    "admit": "admitted admitted_label",
    "deprecate": "deprecated deprecated_label",
    "hide": "hidden hidden_label",
    "define": "definition",
    "match": "exact_match",
    "place": "place_entity",
    "type_of": "broader broader_link is_a kind_of",
    "remove_type_of": "remove_broader remove_broader_link",
}
_SPELLINGS = {
    prefix + spelling.replace("_", ""): name
    for name in (*ACTIONS, *INVERSES)
    for spelling in (name, *_OTHER_NAMES.get(name, "").split())
    for prefix in (("",) if name.startswith(REMOVE) else ("", "add"))
}
_WANTED = {
    "senses": "a context word for each sense, as in `river | money`,",
    "concept": "the other term",
    "label": "a label",
    "text": "its text",
    "category": "a category's name",
    "iri": "the other concept's IRI",
    "coordinates": "latitude and longitude, or `none`",
}
_NUMBER = r"([-+]?\d+(?:[.,]\d+)?)"
_COORDINATES = re.compile(rf"{_NUMBER}\s*(?:;|,\s|\s)\s*{_NUMBER}|([-+]?[\d.]*\d),([-+]?\d+\.\d+)")


def standard_action(written: str, place: str) -> str:
    """Give an action's standard name, however it was typed."""
    if name := _SPELLINGS.get(re.sub(r"^(skos|kb):|[\s_-]", "", written.lower())):
        return name
    typed = re.sub(r"[\s_-]+", "_", written.lower())
    names = [*ACTIONS, "broader", "remove_broader", *INVERSES]
    shown = [name for name in names if typed.startswith(REMOVE) or REMOVE not in name]
    problem = f"`{written}` is not an action" if written else "the action is empty"
    raise BuildError(f"{place}: {problem}. {choose_from(typed, shown)}")


def check_row(*, place: str, subject: str, action: str, value: str, language: str) -> None:
    """Refuse a decision that lacks something, or whose value cannot be read."""
    kind = ACTIONS[action].value
    if not subject:
        raise BuildError(f"{place}: the subject is empty. Write the term that `{action}` is about.")
    if kind != "nothing" and not value:
        raise BuildError(f"{place}: `{action}` has no value. Write {_WANTED[kind]} there.")
    if language and not re.fullmatch(r"[a-z]{2,3}(-[a-z]{4})?(-([a-z]{2}|\d{3}))?", language):
        raise BuildError(f"{place}: `{language}` is not a language code. Write one such as `fr`.")
    if kind == "iri" and not re.fullmatch(f"{IRI}$", value):
        raise BuildError(f"{place}: `{value}` is not an IRI. Write it in full.")
    if kind == "coordinates":
        coordinates(value, place)
    if kind == "senses" and len(sense_names(value)) < 2:
        raise BuildError(f"{place}: `{value}` names one sense. Write {_WANTED[kind]} there.")


def sense_names(value: str) -> list[str]:
    """Read the value of `split`: distinct words, with bars, commas or semicolons between them."""
    names = [name.strip() for name in re.split(r"[|,;]", value) if name.strip()]
    return list({name.lower(): name for name in names}.values())


def coordinates(value: str, place: str) -> tuple[float | None, float | None]:
    """Read `latitude, longitude` in decimal degrees; `none` gives no coordinates."""
    if value.lower() == "none":
        return None, None
    if found := _COORDINATES.fullmatch(value.replace("−", "-")):
        latitude, longitude = (float(n.replace(",", ".")) for n in found.groups() if n)
        if abs(latitude) <= 90 and abs(longitude) <= 180:
            return latitude, longitude
    raise BuildError(
        f"{place}: `{value}` is not a position. Write latitude and longitude in degrees, such as "
        "`45.0 -65.8`, or `none`."
    )
