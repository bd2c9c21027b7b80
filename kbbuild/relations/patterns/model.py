"""What a pattern file says, once it is read."""

from dataclasses import dataclass, field
from typing import Literal

WordSet = frozenset[str]
"""Lower-case words, `prefix*` and `*suffix` wildcards, `@classes`, and `-exceptions`."""

ROLES = ("agent", "patient", "result", "location", "instrument")
DEFINES = "defines"
# Word classes that the English lexicon fills, each with the general classes that it gathers.
LEXICON_CLASSES = {
    "@artefact": ("artefact",),
    "@organism": ("organism",),
    "@anatomy": ("anatomy",),
    "@substance": ("substance",),
    "@location": ("place",),
    "@human": ("person", "organisation"),
    "@content": ("information", "discipline"),
    "@happening": ("process", "phenomenon", "activity", "condition"),
    "@condition": ("condition",),
    "@quality": ("attribute", "quantity"),
}


@dataclass(frozen=True)
class Element:
    """One step of a pattern. A slot, X or Y, names the phrase or verb that is captured."""

    kind: Literal["phrase", "active", "passive", "word", "start"]
    slot: str = ""
    words: WordSet = frozenset()
    optional: bool = False
    conditions: tuple[tuple[str, WordSet], ...] = ()

    @property
    def is_verb(self) -> bool:
        return self.kind in ("active", "passive")

    @property
    def is_fixed(self) -> bool:
        """Whether a search can start on it: it must occur, and is no open noun phrase."""
        return not self.optional and not (self.slot and self.kind == "phrase")


@dataclass(frozen=True)
class Pattern:
    """A wording that states `X name Y`. A compound pattern lies inside one noun phrase."""

    name: str
    confidence: float
    elements: tuple[Element, ...]
    compound: bool
    text: str

    @property
    def anchor(self) -> int:
        """The number of the first fixed element."""
        return next(number for number, each in enumerate(self.elements) if each.is_fixed)


@dataclass
class PatternSet:
    """A language's word classes, patterns, and noun endings with their verb endings."""

    classes: dict[str, WordSet] = field(default_factory=dict)
    patterns: list[Pattern] = field(default_factory=list)
    derivations: list[tuple[str, str]] = field(default_factory=list)

    def spellings(self) -> set[str]:
        """Give every word that a class or a pattern names, and the parts of `as_well_as`."""
        elements = [element for pattern in self.patterns for element in pattern.elements]
        conditions = (words for element in elements for _, words in element.conditions)
        named = set().union(*self.classes.values(), *(e.words for e in elements), *conditions)
        return named | {part for word in named for part in word.removeprefix("-").split("_")}

    def active_verbs(self) -> WordSet:
        """Give the verbs that the patterns name."""
        elements = (element for pattern in self.patterns for element in pattern.elements)
        return frozenset().union(*(e.words for e in elements if e.kind == "active" and not e.slot))
