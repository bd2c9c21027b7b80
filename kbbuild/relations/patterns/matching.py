"""Match patterns against the parse. All the places where one might match are stepped together."""

import numpy as np

from kbbuild.relations.grammar.clauses import WINDOW
from kbbuild.relations.grammar.parse import Parse
from kbbuild.relations.grammar.tokens import among
from kbbuild.relations.grammar.units import Mark
from kbbuild.relations.patterns.model import DEFINES, Element, Pattern
from kbbuild.relations.patterns.slots import (
    Columns,
    Sites,
    attach_first,
    meets,
    spread_over_list,
    to_matches,
)

_REACH = 6  # units in which a phrase may pass its place on to a complement or an example
_SYMBOLS = {
    "phrase": "N",
    "active": "VDGT",
    "passive": "VDGT",
    "start": ".",
    "word": "NAVDGTopwc&,;x",
}


class Matcher:
    """Finds the matches of patterns that run over several units."""

    def __init__(self, parse: Parse) -> None:
        self._parse = parse
        self._of_kind = {
            kind: np.flatnonzero(among(parse.units.symbol, letters)).astype(np.int32)
            for kind, letters in _SYMBOLS.items()
        }
        self._forms = {kind: parse.units.form[at] for kind, at in self._of_kind.items()}
        # How many units before each one hold a mention.
        self._n_holding = np.cumsum(np.append(False, parse.holds), dtype=np.int32)
        self._sentence_ends = np.append(-1, self._of_kind["start"]).astype(np.int32)
        self._anchors: dict[Element, np.ndarray] = {}

    def _fits(self, element: Element, at: np.ndarray) -> np.ndarray:
        units = self._parse.units
        at = at % len(units.symbol)
        fits = among(units.symbol[at], _SYMBOLS[element.kind])
        if element.words == {","}:
            fits &= among(units.symbol[at], ",")  # or the bracket before examples
        elif element.words:
            fits &= self._parse.words[element.words][units.form[at]]
        if element.is_verb:
            passive = units.marks[at] & Mark.PASSIVE > 0
            reduced = units.symbol[at] == ord("D")
            fits &= passive | reduced if element.kind == "passive" else ~passive
        elif element.kind == "word":
            fits &= (units.symbol[at] != ord("N")) | (units.end[at] - units.start[at] == 1)
        elif element.kind == "phrase" and not element.slot:
            at = at[fits]
            fits[fits] = meets(self._parse, element, units.form[at], units.start[at], units.end[at])
        return fits

    def _anchor(self, element: Element) -> np.ndarray:
        if element not in self._anchors:
            at = self._of_kind[element.kind]
            if words := element.words or dict(element.conditions).get("is"):
                at = at[self._parse.words[words][self._forms[element.kind]]]
            self._anchors[element] = at[self._fits(element, at)]
        return self._anchors[element]

    def _past_modifiers(self, at: np.ndarray, following: Element) -> np.ndarray:
        """Step over the list and the prepositional phrases after a phrase, until `following`."""
        symbol = self._parse.units.symbol
        for _ in range(3):
            stuck = np.flatnonzero(~self._fits(following, at))
            at[stuck] = self._parse.clauses.list_bounds(at[stuck] - 1)[1] + 1
            stuck = stuck[~self._fits(following, at[stuck]) & among(symbol[at[stuck]], "op")]
            at[stuck[symbol[at[stuck] + 1] == ord("N")]] += 2
        return at

    def _promising(self, pattern: Pattern, sites: Sites) -> Sites:
        """Keep the sites that could still link concepts, since finding a subject is slow."""
        parse, units, count = self._parse, self._parse.units, self._n_holding
        if pattern.name != "type_of":
            sites = sites.where(sites["marks"] & Mark.HEDGED == 0)
        for element in reversed(pattern.elements):
            if element.kind != "phrase" or not element.slot:
                continue
            if element.slot in sites:
                first = sites[element.slot]
                last = parse.clauses.list_bounds(first)[1]
                beyond = np.minimum(last + _REACH, len(count) - 1)
            else:
                ends, beyond = self._sentence_ends, sites["first"]
                first = ends[np.searchsorted(ends, beyond) - 1] + 1
                first, last = np.maximum(first, beyond - WINDOW), beyond - 1
            # A genus need be no concept, nor need the "stressors" of "stressors such as heat".
            is_free = element.slot == "Y" and pattern.name in (DEFINES, "type_of")
            keep = (count[beyond] > count[first]) | is_free
            if wanted := dict(element.conditions).get("is"):
                row, unit = parse.clauses.members(first[keep], last[keep])
                fitting = row[parse.words[wanted][units.form[unit]]]
                keep[keep] = np.bincount(fitting, minlength=keep.sum()) > 0
            sites = sites.where(keep)
        return sites

    def match(self, pattern: Pattern) -> Columns:
        """Give a row for each pair of phrases that the pattern links."""
        parse, elements = self._parse, pattern.elements
        units = parse.units
        anchor = pattern.anchor
        at = self._anchor(elements[anchor])
        if not len(at):
            return {}
        sites = Sites.at(at)
        if elements[anchor].kind != "start":
            sites["marks"] = units.marks[at]

        for number in range(anchor, len(elements)):
            element, at = elements[number], sites["next"]
            fits = self._fits(element, at)
            if element.optional:
                sites["marks"] |= np.where(fits, units.marks[at], 0).astype(np.uint8)
                sites["next"] = at + fits
                continue
            sites = sites.where(fits)
            at = sites["next"]
            if element.slot:
                sites[element.slot] = at
            if element.kind != "start":
                sites["marks"] |= units.marks[at]
            sites["next"] = (at + 1) % len(units.symbol)
            rest = [each for each in elements[number + 1 :] if not each.optional]
            if element.kind == "phrase" and rest and not elements[number + 1].optional:
                sites["next"] = self._past_modifiers(sites["next"], rest[0])
        # A negation may come last in its clause, as in German.
        closing = among(units.symbol[sites["next"]], ".,;")
        sites["marks"] |= units.marks[sites["next"]] * closing & np.uint8(Mark.NEGATED)

        sites = self._promising(pattern, sites)
        if not len(sites["first"]):
            return {}
        for number in range(anchor - 1, -1, -1):
            element = elements[number]
            if element.optional:
                sites["first"] = sites["first"] - self._fits(element, sites["first"] - 1)
            else:
                sites = attach_first(parse, sites, element, elements[anchor])
        for number, element in enumerate(elements):
            if element.slot and element.kind == "phrase":
                sites = spread_over_list(parse, sites, element, opens_pattern=number == 0)
        return to_matches(parse, sites)
