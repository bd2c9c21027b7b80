"""Types of entity, and the generic words from which their names are built."""

import re
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from typing import NamedTuple

import polars as pl

from kbbuild.entities.keys import name_keys


class Landform(NamedTuple):
    """A type's GeoNames feature codes, and its name patterns in each language.

    In a pattern, X is the specific part of the name, and `of` is any of the language's linking
    words. `extent` is how far apart, in km, two gazetteers may put one such place.
    """

    codes: str
    extent: float
    en: str
    fr: str
    es: str
    nl: str
    de: str


# fmt: off
LANDFORMS = {
    "bay": Landform("BAY BAYS", 30, "X Bay|Bay of X|Baie X|Baie of X|Bahia X|Bahia of X",
        "baie X|baie of X", "bahía X|bahía of X", "X Baai|Baai of X", "X Bucht|X Bai|Bucht of X"),
    "gulf": Landform("GULF", 400, "X Gulf|Gulf of X", "golfe X|golfe of X", "golfo X|golfo of X",
        "X Golf|Golf of X", "X Golf|X Meerbusen|Golf of X"),
    "bight": Landform("BGHT", 200, "X Bight|Bight of X", "", "", "X Bocht|Bocht of X", ""),
    "sound": Landform("SD", 50, "X Sound|Sound of X", "pertuis X|pertuis of X", "seno X|seno of X",
        "X Sont", "X Sund"),
    "estuary": Landform("ESTY", 50, "X Estuary|X Firth|Firth of X", "estuaire of X",
        "estuario of X|ría of X", "X Estuarium", "X Ästuar|X Mündung"),
    "inlet": Landform("INLT", 30, "X Inlet", "passe of X", "bocana of X", "Zeegat of X",
        "X Seegatt"),
    "lagoon": Landform("LGN LGNS", 30, "X Lagoon|Lagoon of X", "lagune of X|étang of X",
        "laguna X|laguna of X|albufera of X", "Lagune of X", "X Haff|X Bodden|Lagune of X"),
    "fjord": Landform("FJD FJDS", 50, "X Fjord|X Fiord", "fjord of X", "fiordo X|fiordo of X",
        "X Fjord", "X Fjord|X Förde"),
    "cove": Landform("COVE", 10, "X Cove", "anse X|anse of X", "ensenada of X|cala X|caleta X",
        "X Inham", ""),
    "strait": Landform("STRT", 200, "X Strait|Strait of X|Straits of X", "détroit of X",
        "estrecho of X", "Straat of X|Nauw of X", "Straße of X|Meerenge of X"),
    "sea": Landform("SEA", 800, "X Sea|Sea of X", "mer X|mer of X", "mar X|mar of X",
        "X Zee|Zee of X", "X Meer"),
    "lake": Landform("LK LKS", 30, "X Lake|Lake X|Loch X|Lough X", "lac X|lac of X",
        "lago X|lago of X", "X Meer|Meer of X", "X See"),
    "river": Landform("STM STMI", 100, "X River|River X", "fleuve X|rivière X", "río X|río of X",
        "X Rivier|rivier X", "Fluss X"),
    "delta": Landform("DLTA", 100, "X Delta", "delta of X", "delta of X", "X Delta", "X Delta"),
    "beach": Landform("BCH BCHS", 10, "X Beach", "plage of X", "playa X|playa of X",
        "Strand of X", "X Strand"),
    "cape": Landform("CAPE", 30, "Cape X|Cape of X", "cap X|cap of X", "cabo X|cabo of X",
        "Kaap X", "Kap X"),
    "peninsula": Landform("PEN", 100, "X Peninsula", "péninsule X|péninsule of X",
        "península X|península of X", "X Schiereiland|schiereiland X", "X Halbinsel|Halbinsel X"),
    "island": Landform("ISL ISLS", 30, "X Island|X Islands|Isle of X", "île X|île of X|îles X",
        "isla X|isla of X|islas X", "X Eiland|X Eilanden|eiland X", "X Insel|X Inseln|Insel X"),
    "harbour": Landform("HBR", 10, "X Harbor|X Harbour", "port of X|rade of X", "puerto of X",
        "Haven of X", "X Hafen"),
    "creek": Landform("CRKT", 10, "X Creek", "ruisseau X", "arroyo X", "X Kreek", "X Bach"),
    "reef": Landform("RF RFC", 30, "X Reef", "récif X|récif of X", "arrecife X|arrecife of X",
        "X Rif", "X Riff"),
    "glacier": Landform("GLCR", 30, "X Glacier", "glacier X|glacier of X", "glaciar X",
        "X Gletsjer", "X Gletscher"),
    "ocean": Landform("OCN", 5000, "X Ocean", "océan X", "océano X", "X Oceaan", "X Ozean"),
}
# fmt: on

FEATURE_CODES = {code: name for name, form in LANDFORMS.items() for code in form.codes.split()}
_ALIASES = {"harbor": "harbour", "stream": "river", "fiord": "fjord"}
_SINGULARS = ("ss", "us", "is", "ics", "species", "series", "atlas", "corps")


@dataclass(frozen=True)
class Generic:
    """A generic word, such as `bay`, and where it may stand in a name."""

    word: str
    type: str
    shapes: frozenset[str]  # "after" (X Bay), "before" (Cape X), "linked" (Bay of X)


def plurals(word: str) -> list[str]:
    """Guess a generic word's plurals. A wrong guess is no word, and so matches nothing."""
    return [f"{word}s", f"{word}es", f"{word}en", f"{word}n", f"{word[:-1]}ies"]


def type_name(text: str) -> str:
    """Give the type that a user means by `Bays`, `companies` or `harbor`."""
    text = " ".join(text.lower().split())
    singulars = (name for name in (*LANDFORMS, *_ALIASES) if text in plurals(name))
    text = next(singulars, text)
    if len(text) > 4 and not text.endswith(_SINGULARS):
        text = re.sub(
            r"(?<=ch|sh|ss)es$|(?<=x)es$|(?<=virus|lcano)es$|s$", "", re.sub("ies$", "y", text)
        )
    return _ALIASES.get(text, text)


def parse_pattern(pattern: str) -> tuple[str, str] | None:
    """Give a pattern's generic word and shape, or None for text that is no pattern."""
    match pattern.split():
        case ["X", word] if word != "X":
            return word, "after"
        case [word, "X"] if word != "X":
            return word, "before"
        case [word, "of", "X"]:
            return word, "linked"
    return None


def generic_words(
    language: str, types: Iterable[str], patterns: Mapping[str, Sequence[str]]
) -> dict[str, Generic]:
    """Give the generic words by key: every landform's, and those of the user's types.

    Landforms that were not asked for are still read, so that `Salt River Bay` is never a river.
    """
    column = language if language in Landform._fields else "en"
    listed = {name: getattr(form, column).split("|") for name, form in LANDFORMS.items()}
    for name in types:
        if name not in LANDFORMS and name not in patterns:
            head = name.split()[-1]
            listed[name] = [f"X {head}", f"{head} X"]
    rows = [
        (name, *parsed)
        for group in (listed, patterns)
        for name, texts in group.items()
        for text in texts
        if (parsed := parse_pattern(text))
    ]
    generics: dict[str, Generic] = {}
    keys = name_keys(pl.Series([word for _, word, _ in rows]))
    for key, (name, word, shape) in zip(keys, rows, strict=True):
        shapes = generics[key].shapes if key in generics else frozenset()
        generics[key] = Generic(word, name, shapes | {shape})
    return generics
