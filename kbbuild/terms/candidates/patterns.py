"""Tag patterns: a small regular-expression syntax over word classes, run as one automaton.

    (ADJ | NOUN)* NOUN ("of" NOUN)?

All start positions advance together, so matching takes a few array operations per word of the
longest candidate.
"""

import re
from dataclasses import dataclass, field
from difflib import get_close_matches
from functools import cache

import numpy as np

from kbbuild.corpus.columns import Tag
from kbbuild.errors import BuildError

PARTICIPLE, GERUND, INDEX, STOP = range(len(Tag), len(Tag) + 4)
N_CLASSES = STOP + 1

NOUNS = {Tag.NOUN, Tag.PROPN}
PHRASE_CLASSES = {*NOUNS, Tag.ADJ, PARTICIPLE, GERUND, INDEX}
_FUNCTION = {Tag.ADP, Tag.AUX, Tag.CCONJ, Tag.DET, Tag.PART, Tag.PRON, Tag.SCONJ, STOP}
CLASSES: dict[str, set[int]] = {
    **{tag.name: {tag} for tag in Tag},
    "NOUN": {*NOUNS},
    "PARTICIPLE": {PARTICIPLE},
    "GERUND": {GERUND},
    "INDEX": {INDEX},
    "WORD": {*PHRASE_CLASSES, Tag.VERB, Tag.ADV} - {INDEX},
    "FUNCTION": _FUNCTION,
}
NGRAM_PATTERNS = ["WORD ((WORD | FUNCTION | INDEX)* (WORD | INDEX))?"]

_MAX_STATES = 5000
_MAX_DEPTH = 50


@dataclass(frozen=True)
class Automaton:
    """A deterministic automaton. State 0 is dead and state 1 is the start.

    A word's symbol is its class, plus `N_CLASSES * (1 + i)` if it is `literals[i]`.
    """

    literals: list[str]
    transitions: np.ndarray  # state, symbol -> state
    accepting: np.ndarray

    def match(
        self, symbol: np.ndarray, opens_sentence: np.ndarray, max_words: int
    ) -> tuple[np.ndarray, np.ndarray]:
        """Give the first and last word of every match, nested and overlapping ones included."""
        ends_sentence = np.append(opens_sentence[1:], True)
        state = self.transitions[1][symbol]
        first = np.flatnonzero(state).astype(np.int32)
        state = state[first]
        firsts, lasts = [], []
        for offset in range(max_words):
            if offset:
                going = ~ends_sentence[first + (offset - 1)]
                first = first[going]
                state = self.transitions[state[going], symbol[first + offset]]
                alive = state > 0
                first, state = first[alive], state[alive]
            firsts.append(first[self.accepting[state]])
            lasts.append(firsts[-1] + offset)
        return np.concatenate(firsts), np.concatenate(lasts)


@dataclass
class _Part:
    """A piece of a pattern, as the atoms that can begin and end it (Glushkov's construction)."""

    first: set[int] = field(default_factory=set)
    last: set[int] = field(default_factory=set)
    optional: bool = True


class _Parser:
    """Reads patterns into numbered atoms and those that may follow each. Atom 0 is the start."""

    def __init__(self) -> None:
        self.atoms = [""]
        self.follow: list[set[int]] = [set()]
        self.final: set[int] = set()

    def add(self, pattern: str) -> None:
        self.pattern = pattern
        self.rest = re.findall(r'"[^"\s]+"|\w+|\S', pattern)[::-1]
        if self.rest.count("(") > _MAX_DEPTH:
            raise self.error("it has too many brackets", "Split it into several patterns.")
        whole = self.alternatives()
        if self.rest:
            raise self.error("a `)` closes nothing", "Remove it, or add its `(`.")
        self.follow[0] |= whole.first
        self.final |= whole.last

    def error(self, problem: str, remedy: str) -> BuildError:
        return BuildError(f"terms.patterns: in `{self.pattern}`, {problem}. {remedy}")

    def take(self, *marks: str) -> str:
        return self.rest.pop() if self.rest and self.rest[-1] in marks else ""

    def alternatives(self) -> _Part:
        part = self.sequence()
        while self.take("|"):
            other = self.sequence()
            part = _Part(
                part.first | other.first, part.last | other.last, part.optional or other.optional
            )
        return part

    def sequence(self) -> _Part:
        if not self.rest or self.rest[-1] in "|)":
            raise self.error("a part is empty", "Write a tag there, such as NOUN.")
        part = _Part()
        while self.rest and self.rest[-1] not in "|)":
            item = self.repeated()
            self.link(part, item)
            part = _Part(
                part.first | item.first if part.optional else part.first,
                part.last | item.last if item.optional else item.last,
                part.optional and item.optional,
            )
        return part

    def repeated(self) -> _Part:
        part = self.atom()
        mark = self.take("?", "*", "+")
        if mark in ("*", "+"):
            self.link(part, part)
        part.optional |= mark in ("?", "*")
        return part

    def atom(self) -> _Part:
        text = self.rest.pop()
        if text == "(":
            part = self.alternatives()
            if not self.take(")"):
                raise self.error("a `(` is never closed", "Add its `)`.")
            return part
        if text.isalnum() and text not in CLASSES:
            close = get_close_matches(text.upper(), CLASSES, n=1, cutoff=0.7)
            remedy = f"Did you mean `{close[0]}`?" if close else f"Tags: {', '.join(CLASSES)}."
            raise self.error(f"`{text}` is not a tag", f'{remedy} Quote a word: "{text}".')
        if text not in CLASSES and not re.fullmatch('".+"', text):
            raise self.error(
                f"`{text}` is out of place", 'Use tags, single "words", ( | ) and one of ? * +.'
            )
        self.atoms.append(text if text in CLASSES else text.lower().replace("’", "'"))
        self.follow.append(set())
        return _Part({len(self.atoms) - 1}, {len(self.atoms) - 1}, optional=False)

    def link(self, before: _Part, after: _Part) -> None:
        for atom in before.last:
            self.follow[atom] |= after.first


@cache
def compile_patterns(*patterns: str) -> Automaton:
    """Build the automaton that accepts what any of the patterns accepts."""
    parser = _Parser()
    for pattern in patterns:
        parser.add(pattern)
    literals = sorted({atom[1:-1] for atom in parser.atoms if atom.startswith('"')})
    atoms_of_symbol = [
        frozenset(
            number
            for number, atom in enumerate(parser.atoms)
            if word_class in CLASSES.get(atom, ()) or atom == f'"{literal}"'
        )
        for literal in ["", *literals]
        for word_class in range(N_CLASSES)
    ]
    states: list[frozenset[int]] = [frozenset(), frozenset({0})]
    numbers = {state: number for number, state in enumerate(states)}
    rows = []
    for state in states:  # grows as new states are reached
        reachable = frozenset().union(*(parser.follow[atom] for atom in state))
        targets = [reachable & atoms for atoms in atoms_of_symbol]
        for target in targets:
            if target not in numbers:
                numbers[target] = len(states)
                states.append(target)
        if len(states) > _MAX_STATES:
            raise BuildError("terms.patterns: the patterns are too intricate. Simplify them.")
        rows.append([numbers[target] for target in targets])
    accepting = np.array([bool(state & parser.final) for state in states])
    return Automaton(literals, np.array(rows, dtype=np.uint16), accepting)
