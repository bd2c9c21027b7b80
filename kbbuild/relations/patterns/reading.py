"""Read pattern files: the built-in one of a language, then the user's."""

import re
from collections.abc import Iterator, Mapping
from importlib.resources import files

from kbbuild.errors import BuildError, choose_from
from kbbuild.relations.inventory import RELATIONS
from kbbuild.relations.patterns.model import DEFINES, LEXICON_CLASSES, ROLES, PatternSet
from kbbuild.relations.patterns.notation import parse_pattern, pieces, word_set

LANGUAGES = ("en", "fr", "es", "de", "nl")
COMPUTED_CLASSES = (
    "@plural",
    "@capitalised",
    "@proper",
    "@process",
    "@process_verb",
    *LEXICON_CLASSES,
)

_CLASS = re.compile(r"(@[a-z_]+)\s*=(.*)")
_TRANSITIVE = re.compile(r"([XY]\S*(?: [^\[\]]*\))?) \[([^\]]+)\] ([XY](?:\([^()]*\))?)")


def _statements(name: str, text: str, language: str) -> Iterator[tuple[str, str]]:
    """Give the place and text of each statement for the language. Indented lines continue one."""
    statements: list[tuple[str, str]] = []
    for number, raw in enumerate(text.splitlines(), 1):
        line = re.sub(r"(?:^|\s)#.*", "", raw).rstrip()
        if line[:1].isspace() and statements:
            statements[-1] = (statements[-1][0], statements[-1][1] + line)
        elif line:
            statements.append((f"{name}, line {number}", line))
    current = language
    for place, statement in statements:
        keyword, *rest = statement.split()
        if keyword == "language":
            current = " ".join(rest)
            if current not in LANGUAGES:
                remedy = choose_from(current, LANGUAGES)
                raise BuildError(f"{place}: unknown language `{current}`. {remedy}")
        elif current == language:
            yield place, " ".join([keyword, *rest])


def _confidence(text: str, place: str) -> float:
    if not re.fullmatch(r"0?\.\d*[1-9]\d*|1(\.0*)?", text):
        raise BuildError(
            f"{place}: `{text}` is not a confidence. Give a number above 0 and at most 1 "
            "after the relation, as in `causes 0.9 X [cause] Y`."
        )
    return float(text)


def _reworded(text: str, wordings: list[str]) -> list[str]:
    """Give a plain transitive pattern in the language's other voices and word orders."""
    if not (parts := _TRANSITIVE.fullmatch(text)) or len(pieces(text)) != 3:
        return []
    subject, verb, target = parts.groups()
    filled = {"A": subject, "B": target, "V": verb, "[V]": f"[{verb}]", "<V>": f"<{verb}>"}
    return [" ".join(filled.get(piece, piece) for piece in pieces(each)) for each in wordings]


def read_patterns(language: str, user_files: Mapping[str, str] | None = None) -> PatternSet:
    """Give the built-in patterns, extended by the user's files (name: text)."""
    names = ["common.txt", f"{language}.txt", f"{language}-words.txt"]
    built_in = [files(__package__) / name for name in names]
    texts = {path.name: path.read_text("utf-8") for path in built_in if path.is_file()}
    sources = [*texts.items(), *(user_files or {}).items()]
    statements = [each for name, text in sources for each in _statements(name, text, language)]

    found = PatternSet()
    definitions = [(place, match) for place, text in statements if (match := _CLASS.match(text))]
    classes = {*COMPUTED_CLASSES, *(match[1] for _, match in definitions)}
    for place, match in definitions:
        members = word_set(match[2].split(), classes, place)
        found.classes[match[1]] = found.classes.get(match[1], frozenset()) | members
        _reject_circle(match[1], found, place)

    wordings = [text.removeprefix("also ") for _, text in statements if text.startswith("also ")]
    for place, text in statements:
        keyword, _, rest = text.partition(" ")
        if keyword == "also":
            parse_pattern("causes", 1, _reworded("X [cause] Y", [rest])[0], classes, place)
    for place, text in statements:
        keyword, _, rest = text.partition(" ")
        if keyword == "derive":
            if len(endings := rest.lower().split()) != 2:
                raise BuildError(
                    f"{place}: `derive` takes a noun's ending and its verb's. "
                    "Write it as in `derive sion de`, with `-` for no ending."
                )
            found.derivations.append((endings[0].strip("-"), endings[1].strip("-")))
        elif keyword in (*RELATIONS, *ROLES, DEFINES):
            number, _, wording = rest.partition(" ")
            confidence = _confidence(number, place)
            for each in [wording, *_reworded(wording, wordings)]:
                found.patterns.append(parse_pattern(keyword, confidence, each, classes, place))
        elif keyword != "also" and not _CLASS.match(text):
            remedy = choose_from(keyword, [*RELATIONS, *ROLES, DEFINES])
            if keyword.startswith("@"):
                remedy = "Write a word class as `@name = word word`, its name in lower case."
            raise BuildError(f"{place}: `{keyword}` is not a relation or a role. {remedy}")
    return found


def _reject_circle(name: str, found: PatternSet, place: str) -> None:
    waiting, seen = [name], set()
    while waiting:
        for member in found.classes.get(waiting.pop(), ()):
            inner = member.removeprefix("-")
            if inner == name:
                raise BuildError(
                    f"{place}: the class `{name}` contains itself. List only the words to add."
                )
            if inner.startswith("@") and inner not in seen:
                seen.add(inner)
                waiting.append(inner)
