"""Find what a verb is said of, what a modifier attaches to, and what is listed with a phrase."""

import re
from functools import cache
from typing import NamedTuple

import numpy as np

from kbbuild.arrays import expand_ranges
from kbbuild.relations.grammar.tokens import among
from kbbuild.relations.grammar.units import Mark, Units
from kbbuild.relations.grammar.words import Words

# Every repetition is bounded, and so is the stretch searched, so no sentence is slow to match.
WINDOW = 40
_MORE = r"(?:(?:,N){0,12},?&N)"
_MODIFIER = rf"(?:[op]{{1,2}}G?|[DGA][op]|[GT]|w[VD]A?[op]?)N{_MORE}?|[op]?A|wV|D"
_ASIDE = r",(?:A?p,?[N,&opA]+|N[op]N(?:,N){1,6},?&N|[NwDGAp&][^,.;]*),"
_SUBJECT = re.compile(
    rf"(?:(?<![^.;cw,])|(?<=,&)|(?<=[.;]&)|(?<=\.p[NA])|(?<=\.N))(N){_MORE}?(?:{_MODIFIER}){{0,6}}"
    rf"(?:{_ASIDE}){{0,2}}(?:,&N|,D[^,.;]*|[,;]|N[VD])?$"
)
_NEW_CLAUSE = re.compile(r"V(?:N|A|[op]N)(?:[op]N)?&N$")
_LIST = re.compile(r"N(?:(?:(?:,N){1,30},?|)&N(?:&N){0,3}|(?:,N){2,30}(?=[.;]))")
_PASSIVE = int(Mark.PASSIVE)
_QUALIFIERS = int(Mark.NEGATED | Mark.HEDGED)


class Attachment(NamedTuple):
    """A noun phrase, how sure the choice is, and marks picked up on the way to it."""

    unit: int
    certainty: float = 1.0
    marks: int = 0
    opens_list: bool = True  # its list runs to the right, as a subject's does
    genus: int = -1  # "structure", where "a groyne is a structure that" gave the groyne


class Clauses:
    """Reads clause structure off the units' symbols."""

    def __init__(self, units: Units, words: Words) -> None:
        self._units = units
        self.symbols = units.symbol.tobytes().decode()
        spans = np.array([found.span() for found in _LIST.finditer(self.symbols)], dtype=np.int32)
        self._list_start, self._list_end = np.vstack([(-1, -1), spans.reshape(-1, 2)]).T
        # Indexing a memoryview gives a plain int, several times as fast as indexing an array.
        self._form, self._marks = units.form.data, units.marks.data
        self._class = cache(lambda name: words[name].tobytes())
        self._subjects: dict[int, Attachment | None] = {}

    def list_bounds(self, at: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
        """Give the first and last unit of the list ("A, B and C") that each phrase is in."""
        row = np.searchsorted(self._list_start, at, side="right") - 1
        inside = at < self._list_end[row]
        first = np.where(inside, self._list_start[row], at)
        return first, np.where(inside, self._list_end[row] - 1, at)

    def _is(self, unit: int, name: str) -> bool:
        return self._class(name)[self._form[unit]] > 0

    def antecedent(self, unit: int, likely: np.ndarray | None) -> Attachment | None:
        """Choose which of "A of B in C", ending at `unit`, the words after it describe."""
        symbols = self.symbols
        if symbols[unit] != "N":
            return None
        chain = [unit]
        while len(chain) < 4 and symbols[chain[-1] - 1] in "op" and symbols[chain[-1] - 2] == "N":
            chain.append(chain[-1] - 2)
        if len(chain) == 1:
            return Attachment(unit, opens_list=False)
        if likely is not None:
            for depth, each in enumerate(chain):
                if likely[self._form[each]]:
                    return Attachment(each, 0.95 if depth < 2 else 0.85, opens_list=False)
        top = chain[-1]
        if symbols[unit + 1] == "w" and symbols[top - 1] == "V" and self._is(top - 1, "@copula"):
            return Attachment(top, 0.8, opens_list=False)  # "is a disease of the skin that"
        if self._is(unit, "@capitalised"):  # "a fault near Japan that led to an earthquake"
            return Attachment(unit, 0.5, opens_list=False)
        return Attachment(unit, 0.64 if symbols[unit - 1] == "o" else 0.68, opens_list=False)

    def subject(
        self, verb: int, *, passive: bool, likely: np.ndarray | None = None, depth: int = 0
    ) -> Attachment | None:
        """Find the phrase that a verb group is said of."""
        symbols, marks = self.symbols, self._marks
        own, previous = symbols[verb], symbols[verb - 1]
        if depth > 3:
            return None
        if own == "T":
            # "tends to cause", "is known to cause", "is able to cause"
            if previous not in "VDA" or not self._is(verb - 1, "@raising"):
                return None
            governor = verb - 2 if previous == "A" else verb - 1
            if symbols[governor] not in "VD":
                return None
            found = self.subject(governor, passive=False, likely=likely, depth=depth + 1)
            inherited = (marks[governor] | marks[verb - 1]) & _QUALIFIERS
            return found and found._replace(marks=found.marks | inherited)
        if previous == "&":
            return self._shared_subject(verb, passive, likely, depth)
        if previous == "w":
            return self._described(verb - 2, likely, depth)
        if own == "G":
            loose = previous != "N" or self._is(verb, "@loose_gerund")
            # In "it warms the ocean leading to bleaching", the whole clause leads to it.
            loose |= (
                self._is(verb, "@sequel")
                and symbols[verb - 2] in "VDGT"
                and not self._is(verb - 1, "@event")
            )
            return None if loose else self._described(verb - 1, likely, depth, 0.85)
        if own == "D" and passive:
            return self._described(verb - 1, likely, depth)
        if verb not in self._subjects:
            opening = max(symbols.rfind(".", max(verb - WINDOW, 0), verb) + 1, verb - WINDOW, 0)
            match = _SUBJECT.search(symbols, opening, verb)
            self._subjects[verb] = match and self._unless_address(match.start(1))
        if self._subjects[verb] is None and _NEW_CLAUSE.search(symbols, max(verb - 8, 0), verb):
            return Attachment(verb - 1, 0.85)  # "storms cause erosion and reefs reduce it"
        return self._subjects[verb]

    def _unless_address(self, unit: int) -> Attachment:
        """Doubt a name after a name and a comma: "Ponce, Puerto Rico is a port" is of Ponce."""
        address = (
            self.symbols[unit - 2 : unit] == "N," and self.symbols[unit - 4 : unit - 2] != ".p"
        )
        address = address and self._is(unit, "@capitalised") and self._is(unit - 2, "@capitalised")
        return Attachment(unit, 0.5 if address else 1)

    def _described(
        self, unit: int, likely: np.ndarray | None, depth: int, certainty: float = 1.0
    ) -> Attachment | None:
        """Find what a relative or participle clause after `unit` describes."""
        symbols = self.symbols
        if set_off := symbols[unit] == ",":
            unit, certainty = unit - 1, certainty * 0.9
        if not (found := self.antecedent(unit, likely)):
            return None
        # In "a groyne is a structure that traps sand", it is the groyne that traps.
        copula = found.unit - 1
        while set_off and symbols[copula] in "op" and symbols[copula - 1] == "N":
            copula -= 2
        if symbols[copula] == "V" and self._is(copula, "@copula"):
            defined = self.subject(copula, passive=False, depth=depth + 1)
            if defined and not self._is(defined.unit, "@pronoun"):
                inherited = self._marks[copula] | self._marks[found.unit]
                marked = defined.marks | (inherited & _QUALIFIERS)
                found = defined._replace(marks=marked, genus=found.unit)
        return Attachment(found.unit, found.certainty * certainty, *found[2:])

    def _shared_subject(
        self, verb: int, passive: bool, likely: np.ndarray | None, depth: int
    ) -> Attachment | None:
        """In "waves break and erode dunes", take the subject of the earlier verb of that form."""
        units = self._units
        has_auxiliary = units.start[verb] < units.head[verb]
        for earlier in range(verb - 2, max(verb - 14, -1), -1):
            symbol = self.symbols[earlier]
            if symbol in ".;c":
                break
            if symbol not in "VDGT":
                continue
            alike = all(
                self._is(earlier, name) == self._is(verb, name)
                for name in ("@participle", "@gerund", "@third_person")
            )
            if alike or (has_auxiliary and symbol == "V"):
                was_passive = bool(self._marks[earlier] & _PASSIVE)
                if symbol == "D":
                    was_passive = self.symbols[earlier + 1] in "op"
                if self.symbols[verb] == "D" and was_passive != passive:
                    break
                found = self.subject(earlier, passive=was_passive, likely=likely, depth=depth + 1)
                hedged = int(Mark.HEDGED) if self._marks[earlier] & _QUALIFIERS else 0
                return found and found._replace(
                    certainty=found.certainty * 0.85, marks=found.marks | hedged
                )
        return None

    def members(self, first: np.ndarray, last: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
        """Give every noun phrase from `first` to `last`, and the row that it came from."""
        row, unit = expand_ranges(first, last + 1)
        phrases = among(self._units.symbol[unit], "N")
        return row[phrases], unit[phrases]
