"""Match patterns that lie inside one noun phrase: `{Y X}`, `{X - induced Y}`."""

import numpy as np

from kbbuild.corpus.columns import Tag
from kbbuild.relations.grammar.parse import Parse
from kbbuild.relations.patterns.model import Pattern
from kbbuild.relations.patterns.slots import Columns, meets


class CompoundMatcher:
    """Finds the matches of compound patterns. The last slot holds the phrase's head."""

    def __init__(self, parse: Parse) -> None:
        self._parse = parse
        units = parse.units
        self._phrases = np.flatnonzero((units.symbol == ord("N")) & (units.head > units.content))

    def match(self, pattern: Pattern) -> Columns:
        """Give a row for each phrase that the pattern fits, as `Matcher.match` does."""
        parse, (modifier, *between, last) = self._parse, pattern.elements
        corpus, units, unit = parse.corpus, parse.units, self._phrases
        if between:
            # The rarest word is the last: "induced" in "wave-induced".
            at = np.flatnonzero(parse.words[between[-1].words][corpus.form])
            unit = np.searchsorted(units.end, at.astype(units.end.dtype), "right")
            inside = (units.symbol[unit] == ord("N")) & (at < units.head[unit])
            unit, rest = unit[inside], at[inside] + 1
        else:
            rest = units.head[unit]
        head = rest - len(between) - 1
        fits = head >= units.content[unit]
        for offset, element in enumerate(between, 1):
            fits &= parse.words[element.words][corpus.form[head + offset]]
        fits &= meets(parse, last, units.form[unit], rest, units.end[unit])
        unit, head, rest = unit[fits], head[fits], rest[fits]
        fits = np.isin(corpus.tag[head], [Tag.NOUN, Tag.PROPN]) | bool(between)
        fits &= meets(parse, modifier, corpus.form[head], units.start[unit], head + 1)
        unit, head, rest = unit[fits], head[fits], rest[fits]

        columns = {
            "certainty": np.ones(len(unit)),
            "marks": units.marks[unit],
            "trigger": unit,
            "main_clause": np.zeros(len(unit), dtype=bool),
        }
        for slot, span in (
            (modifier.slot, (units.content[unit], head, head + 1)),
            (last.slot, (rest, units.head[unit], units.end[unit])),
        ):
            names = (f"{slot.lower()}_{name}" for name in ("unit", "start", "head", "end", "limit"))
            columns |= dict(zip(names, (unit, *span, span[-1]), strict=True))
        return columns
