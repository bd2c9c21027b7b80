"""Fill the slots of matches with the true heads of their phrases."""

from itertools import chain

import numpy as np
import polars as pl

from kbbuild.corpus.columns import Tag
from kbbuild.relations.grammar.parse import Parse
from kbbuild.relations.grammar.tokens import among
from kbbuild.relations.grammar.units import Mark
from kbbuild.relations.patterns.model import Element

MATCHES = pl.Schema(
    {
        "certainty": pl.Float64,
        "marks": pl.UInt8,
        "trigger": pl.Int64,  # the unit that the match was anchored on
        "main_clause": pl.Boolean,  # the first slot is the subject of a finite verb
    }
    | {
        f"{slot}_{column}": pl.Int64
        for slot in "xy"
        for column in ("unit", "start", "head", "end", "limit")
    }
)


Columns = dict[str, np.ndarray]  # those of `MATCHES`, or none where nothing matched


class Sites(dict[str, np.ndarray]):
    """Matches in the making, as columns. X and Y hold the units in the slots."""

    @classmethod
    def at(cls, anchors: np.ndarray) -> "Sites":
        return cls(
            trigger=anchors,
            first=anchors,
            next=anchors,
            marks=np.zeros(len(anchors), dtype=np.uint8),
            certainty=np.ones(len(anchors)),
            main_clause=np.zeros(len(anchors), dtype=bool),
            opens_list=np.zeros(len(anchors), dtype=bool),
        )

    def where(self, rows: np.ndarray) -> "Sites":
        return Sites({name: column[rows] for name, column in self.items()})


def meets(
    parse: Parse, element: Element, form: np.ndarray, start: np.ndarray, end: np.ndarray
) -> np.ndarray:
    """Mark the phrases that meet an element's conditions, given their heads' forms and spans."""
    fits = np.ones(len(form), dtype=bool)
    for test, words in element.conditions:
        mask = parse.words[words]
        if test in ("is", "not"):
            fits &= mask[form] == (test == "is")
        elif test in ("has", "lacks"):
            fits[fits] = parse.has(mask, start[fits], end[fits]) == (test == "has")
    return fits


def attach_first(parse: Parse, sites: Sites, element: Element, following: Element) -> Sites:
    """Fill a slot that opens its pattern: with a verb's subject, or with what is described."""
    units, clauses = parse.units, parse.clauses
    preferred = dict(element.conditions).get("likely")
    likely = parse.words[preferred] if preferred else None
    if not following.is_verb:
        sites = sites.where(units.symbol[sites["first"] - 1] == ord("N"))
        if likely is None:
            sites[element.slot] = sites["first"] - 1
            return sites
        found = [clauses.antecedent(at - 1, likely) for at in sites["first"].tolist()]
    else:
        passive = following.kind == "passive"
        verbs = sites["first"].tolist()
        found = [clauses.subject(at, passive=passive, likely=likely) for at in verbs]
    attached = [(row, *each) for row, each in enumerate(found) if each]
    # What is said of the thing defined holds of its genus too, which matters if the user listed it.
    attached += [
        (row, genus, certainty, marks, False, genus)
        for row, _, certainty, marks, _, genus in attached
        if genus >= 0 and parse.known_ends[units.head[genus]]
    ]
    flat = np.fromiter(chain.from_iterable(attached), float)
    row, unit, certainty, marks, opens_list, _ = flat.reshape(-1, 6).T
    sites = sites.where(row.astype(int))
    sites[element.slot] = unit.astype(np.int32)
    sites["certainty"] = certainty
    sites["marks"] |= marks.astype(np.uint8)
    sites["opens_list"] = sites["main_clause"] = opens_list.astype(bool)
    return sites


def _with_repeated_preposition(parse: Parse, sites: Sites, slot: str) -> Sites:
    """Repeat a match that ends "by storms" for the waves in "by storms at sea or by waves"."""
    symbol, form, at = parse.units.symbol, parse.units.form, sites[slot]
    rows = np.flatnonzero(among(symbol[at - 1], "p") & (sites["next"] == at + 1))
    found, places = [np.arange(len(at))], [at]
    for offset in range(1, 9):
        rows = rows[among(symbol[at[rows] + offset], "NAop,&")]
        here = at[rows] + offset
        again = among(symbol[here], "N") & among(symbol[here - 2], "&")
        again &= (form[here - 1] == form[at[rows] - 1]) & ~among(symbol[here + 1], "V")
        found.append(rows[again])
        places.append(here[again])
    sites = sites.where(np.concatenate(found))
    sites[slot] = np.concatenate(places)
    return sites


def spread_over_list(parse: Parse, sites: Sites, element: Element, *, opens_pattern: bool) -> Sites:
    """Repeat each match for every phrase listed with the one in a slot, and test them all."""
    units, symbol = parse.units, parse.units.symbol
    if not opens_pattern:
        sites = _with_repeated_preposition(parse, sites, element.slot)
    at = sites[element.slot]
    first, last = parse.clauses.list_bounds(at)
    if opens_pattern:
        # The list may seem to start in "of dunes" or in the "In winter," that opens a clause.
        governed = (symbol[first - 1] == ord("o")) | (
            (symbol[first - 1] == ord("p")) & among(symbol[first - 2], ".;,cN")
        )
        first = np.minimum(first + 2 * governed, at)
        # A complement is shared by "the size and shape of", but seldom by a longer list.
        shared = (at - first == 2) & (units.start[at] == units.content[at])
        first = np.where(sites["opens_list"] | ((symbol[at + 1] == ord("o")) & ~shared), at, first)
        # What is said of the "other structures" in "ports and other structures" is not of ports.
        apart = parse.has(parse.words["@other"], units.start[at], units.end[at])
        first = np.where(apart & ~sites["opens_list"], at, first)
        last = np.where(sites["opens_list"], last, at)
    else:
        # In "X causes A and B causes C", B starts a new clause.
        new_clause = (symbol[last + 1] == ord("V")) & sites["main_clause"]
        # In "the size of dunes and the depth of pools", the list is not one of dunes.
        parallel = (symbol[at - 1] == ord("o")) & (symbol[last + 1] == ord("o"))
        last = np.where(new_clause, np.maximum(last - 2, at), last)
        first, last = at, np.where(parallel, at, last)
    row, unit = parse.clauses.members(first, last)
    sites, last, at = sites.where(row), last[row], at[row]
    # In "the pressure of oxygen, salinity and depth", the list need not belong to the "of".
    strays = (unit > at) & (symbol[at - 1] == ord("o")) & (symbol[at + 1] == ord(","))
    sites["certainty"] = sites["certainty"] * np.where(strays & ~sites["main_clause"], 0.7, 1)
    sites[element.slot] = unit
    # "No law governs it" does not say that laws fail to.
    qualified = units.marks[unit] & (Mark.NEGATED | Mark.HEDGED) > 0
    sites["marks"] |= qualified * np.uint8(Mark.HEDGED)

    # In "nitrogen and phosphorus loading", the first word is no phrase of its own.
    shares_head = (
        ((units.head[unit] == units.content[unit]) | parse.words["@shared_head"][units.form[last]])
        & ~parse.words["@plural"][units.form[unit]]
        & (units.start[last] == units.content[last])
        & (units.head[last] > units.content[last])
        & np.isin(parse.corpus.tag[units.head[last] - 1], [Tag.NOUN, Tag.PROPN])
        & ~parse.words["@capitalised"][units.form[last]]
        & (unit < last)
    )
    known = parse.known_ends[units.head[unit]] & parse.known_ends[units.head[last]]
    sites["certainty"] = sites["certainty"] * np.where(shares_head & ~known, 0.6, 1)
    return sites.where(meets(parse, element, units.form[unit], units.start[unit], units.end[unit]))


def slot_spans(parse: Parse, x: np.ndarray, y: np.ndarray) -> Columns:
    """Give the token spans of two slots. A mention in the earlier one must end before the later."""
    units, columns = parse.units, Columns()
    for slot, unit, other in (("x", x, y), ("y", y, x)):
        columns |= {
            f"{slot}_unit": unit,
            f"{slot}_start": units.content[unit],
            f"{slot}_head": units.head[unit],
            f"{slot}_end": units.end[unit],
            f"{slot}_limit": np.where(unit < other, units.start[other], len(parse.corpus)),
        }
    return columns


def to_matches(parse: Parse, sites: Sites) -> Columns:
    """Give the columns of `MATCHES`."""
    columns = {name: sites[name] for name in ("certainty", "marks", "trigger", "main_clause")}
    return columns | slot_spans(parse, sites["X"], sites["Y"])
