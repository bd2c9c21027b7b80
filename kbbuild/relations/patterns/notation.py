"""Read one pattern, such as `X(not @person) [lead] to Y`."""

import re
from collections.abc import Collection

from kbbuild.errors import BuildError, choose_from
from kbbuild.relations.patterns.model import ROLES, Element, Pattern, WordSet

CONDITIONS = ("is", "not", "has", "lacks", "likely")

_PIECE = re.compile(r"[XYAB_]\([^()]*\)\??(?!\S)|\S+")
_PHRASE = re.compile(r"([XY_])(?:\((.*)\))?")
_VERB = re.compile(r"\[(.+)\]|<(.+)>")
_WORD = re.compile(r"-?(?:\*?[^\s*()\[\]<>{}|?]+|[^\s*()\[\]<>{}|?]+\*)")


def pieces(text: str) -> list[str]:
    """Split a pattern into the text of its elements."""
    return _PIECE.findall(text)


def word_set(words: list[str], classes: Collection[str], place: str) -> WordSet:
    """Check the alternatives of an element or the members of a class."""
    for word in words:
        if not _WORD.fullmatch(word):
            raise BuildError(
                f"{place}: cannot read `{word}`. Write a word, `start*`, `*ending` or `@class`, "
                "with `|` between alternatives and no space inside [ ] or < >."
            )
        name = word.removeprefix("-")
        if name.startswith("@") and name not in classes:
            remedy = choose_from(name, sorted(classes))
            raise BuildError(f"{place}: no word class `{name}` is defined. {remedy}")
    return frozenset(word.lower() for word in words)


def _element(text: str, classes: Collection[str], place: str) -> Element:
    if text == "^":
        return Element("start")
    optional = len(text) > 1 and text.endswith("?")
    text = text.removesuffix("?") if optional else text
    if phrase := _PHRASE.fullmatch(text):
        conditions = []
        for condition in phrase[2].split(",") if phrase[2] is not None else []:
            test, _, words = condition.strip().partition(" ")
            if test not in CONDITIONS:
                remedy = choose_from(test, CONDITIONS)
                raise BuildError(f"{place}: unknown condition `{test}`. {remedy}")
            conditions.append((test, word_set(words.strip().split("|"), classes, place)))
        return Element("phrase", phrase[1].strip("_"), frozenset(), optional, tuple(conditions))
    if verb := _VERB.fullmatch(text):
        inside = verb[1] or verb[2]
        slot = "X" if inside == "X" else ""
        verbs = word_set(["@process_verb"] if slot else inside.split("|"), classes, place)
        return Element("active" if verb[1] else "passive", slot, verbs, optional)
    return Element("word", "", word_set(text.split("|"), classes, place), optional)


def parse_pattern(
    name: str, confidence: float, text: str, classes: Collection[str], place: str
) -> Pattern:
    """Read a pattern, or say what is wrong with it."""
    compound = text.startswith("{") and text.endswith("}")
    elements = tuple(
        _element(piece, classes, place) for piece in pieces(text[1:-1] if compound else text)
    )
    pattern = Pattern(name, confidence, elements, compound, text)
    slots = [element for element in elements if element.slot]
    between = [element for element in elements if not element.slot]
    if sorted(element.slot for element in slots) != ["X", "Y"]:
        problem = "must hold X once and Y once. Write them in capitals, as in `X [cause] Y`"
    elif any(element.optional for element in slots):
        problem = "makes X or Y optional. Remove the `?`"
    elif any(element.kind == "start" for element in elements[1:]):
        problem = "has `^` inside it. That marks the start of a sentence, so put it first"
    elif name not in ROLES and any(element.is_verb for element in slots):
        problem = f"has X as a verb, which suits only roles ({', '.join(ROLES)}). Name the verb"
    elif compound and not (
        elements[0].kind == elements[-1].kind == "phrase"
        and slots == [elements[0], elements[-1]]
        and all(element.kind == "word" and not element.optional for element in between)
    ):
        problem = "is a compound. Put X and Y at its ends, and only plain words between them"
    elif not compound and not any(element.is_fixed for element in elements):
        problem = "has no word that must occur. Add one, or write a compound as `{Y X}`"
    elif not compound and any(element.slot for element in elements[1 : pattern.anchor]):
        problem = "may have at most one of X and Y before its first fixed word, at its very start"
    else:
        return pattern
    raise BuildError(f"{place}: the pattern `{text}` {problem}.")
