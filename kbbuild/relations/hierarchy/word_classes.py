"""What the shape of a noun says about its general class, in each language. Model-written."""

import tomllib
from dataclasses import dataclass
from functools import cache
from importlib.resources import files

from kbbuild.relations.hierarchy.upper_labels import UPPER_LABELS

_MIN_STEM = 3
# Short words that two languages share are too often false friends (`pain`, `pie`, `gift`).
_MIN_COGNATE = 6


@dataclass(frozen=True)
class WordClasses:
    """One language's entry in `data/word_classes.toml`."""

    words: dict[str, str]
    suffixes: dict[str, str]
    cognates: dict[str, str]
    vague: frozenset[str]
    designators: frozenset[str]
    titles: frozenset[str]
    compounding: bool

    def listed_class(self, noun: str) -> str | None:
        """Give the class of a listed noun, or of a closed compound that ends in one."""
        cuts = range(_MIN_STEM, len(noun) - _MIN_STEM) if self.compounding else ()
        return next(
            (self.words[noun[cut:]] for cut in (0, *cuts) if noun[cut:] in self.words), None
        )

    def suffix_class(self, noun: str) -> str | None:
        """Give the class that the longest known suffix suggests."""
        endings = (noun[cut:] for cut in range(_MIN_STEM, len(noun)))
        return next((self.suffixes[end] for end in endings if end in self.suffixes), None)

    def english_spellings(self, noun: str) -> list[str]:
        """Guess how English spells a learned word, given without accents."""
        if len(noun) < _MIN_COGNATE or not self.cognates:
            return []
        respelt = [
            noun.removesuffix(ending) + english
            for ending, english in self.cognates.items()
            if noun.endswith(ending)
        ]
        guesses = [*respelt, noun]
        return guesses + [
            guess.replace("k", "c").replace("z", "c").replace("f", "ph") for guess in guesses
        ]


@cache
def word_classes(language: str) -> WordClasses:
    """Give a language's lists, which are empty for a language that has none."""
    text = (files(__package__) / "data" / "word_classes.toml").read_text(encoding="utf-8")
    entry = tomllib.loads(text).get(language, {})
    labels = UPPER_LABELS.get(language, {})

    def classes(table: str) -> dict[str, str]:
        return {
            word: name for name, words in entry.get(table, {}).items() for word in words.split()
        }

    return WordClasses(
        words=classes("words") | {label.lower(): name for name, label in labels.items()},
        suffixes=classes("suffixes"),
        cognates=dict(pair.split(">") for pair in entry.get("cognates", "").split()),
        vague=frozenset(entry.get("vague", "").split()),
        designators=frozenset(entry.get("designators", "").split()),
        titles=frozenset(entry.get("titles", "").split()),
        compounding=entry.get("compounding", False),
    )
