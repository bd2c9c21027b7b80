"""What a pattern file says, once it is read."""

from dataclasses import dataclass, field
from typing import Literal

WordSet = frozenset[str]
"""Lower-case words, `prefix*` and `*suffix` wildcards, `@classes`, and `-exceptions`."""

ROLES = ("agent", "patient", "result", "location", "instrument")
DEFINES = "defines"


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


@dataclass(frozen=True)
class Pattern:
    """A wording that states `X name Y`. A compound pattern lies inside one noun phrase."""

    name: str
    confidence: float
    elements: tuple[Element, ...]
    compound: bool
    text: str


@dataclass
class PatternSet:
    """A language's word classes, patterns, and noun endings with their verb endings."""

    classes: dict[str, WordSet] = field(default_factory=dict)
    patterns: list[Pattern] = field(default_factory=list)
    derivations: list[tuple[str, str]] = field(default_factory=list)
