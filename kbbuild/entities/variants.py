"""Merge the spellings of one name, and never two places."""

import re
from collections import defaultdict
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from typing import NamedTuple

import numpy as np
from rapidfuzz.distance import OSA
from rapidfuzz.process import extract

from kbbuild.entities.placing.clues import Clues
from kbbuild.entities.placing.places import Entry, Place, merge_entries
from kbbuild.entities.types import LANDFORMS

MIN_LETTERS = 5  # for one edit; two edits need twice as many
LONG_NAME = 8  # two names this long seldom differ by one letter by chance
MAX_SLIPS = 3
_SMALL_WATERS = ("bay", "cove", "harbour")


@dataclass(frozen=True, eq=False)
class Name:
    """One spelling, with what is known of it. A name with no mentions is the gazetteer's."""

    key: str
    type: str
    specific: str
    form: str
    frequency: int = 0
    entries: Sequence[Entry] = ()
    regions: Clues = field(default_factory=Clues)
    documents: frozenset[int] = frozenset()
    sentences: frozenset[int] = frozenset()

    @cached_property
    def places(self) -> list[Place]:
        return merge_entries(list(self.entries))

    @property
    def own_name(self) -> bool:
        """Whether it is some gazetteer row's main name."""
        return any(entry.own for entry in self.entries)


class Doubt(NamedTuple):
    """Two names that may be one place, for the curator."""

    name: Name
    other: Name
    score: float
    reason: str


def merge_variants(
    names: Sequence[Name], zipf: Callable[[str], float]
) -> tuple[dict[Name, Name], list[Doubt]]:
    """Give each mentioned name's leader, and the pairs left in doubt.

    A name joins the best known leader that it may, and only if it clashes with none of that
    leader's other names, so that no chain of variants leads from one place to another.

    Source:
        Rojas-Garcia and Faber (2019), who add `of`, and inspect edit distances of 1 and 2 by hand.
    """

    def rank(name: Name) -> tuple[object, ...]:
        misspelt = not all(map(zipf, _words(name.form)))
        return not name.own_name, -name.frequency, not name.entries, misspelt, name.key

    groups: dict[Name, list[Name]] = {}
    index = _Index()
    doubts: list[Doubt] = []
    for name in sorted(names, key=rank):
        unsure: list[Doubt] = []
        for leader, kind in index.candidates(name) if name.frequency else ():
            verdict = _verdict(name, leader, kind, zipf)
            if verdict == "same" and not any(_clash(name, other) for other in groups[leader]):
                groups[leader].append(name)
                break
            if verdict != "different" and leader.frequency:
                score = OSA.normalized_similarity(name.specific, leader.specific)
                why = verdict if verdict != "same" else "the text tells them apart"
                unsure.append(Doubt(name, leader, round(score, 3), f"{kind}, but {why}"))
        else:
            groups[name] = [name]
            index.add(name)
            doubts += unsure[:1]
    leaders = {name: leader for leader, group in groups.items() for name in group if name.frequency}
    return leaders, doubts


class _Index:
    """The leaders so far, found by gazetteer row and by the first letter of the specific part."""

    def __init__(self) -> None:
        self.by_entry: dict[int, Name] = {}
        self.blocks: dict[tuple[str, str], tuple[list[str], list[Name]]] = defaultdict(
            lambda: ([], [])
        )

    def add(self, name: Name) -> None:
        specifics, leaders = self.blocks[name.type, name.specific[:1]]
        specifics.append(name.specific)
        leaders.append(name)
        # `North Sea` is an old name of the Caribbean, which does not make it that sea's leader.
        for entry in name.entries if name.frequency else ():
            if entry.own or len(name.places) <= 1:
                self.by_entry.setdefault(entry.entry, name)

    def candidates(self, name: Name) -> Iterator[tuple[Name, str]]:
        for entry in name.entries:
            if leader := self.by_entry.get(entry.entry):
                yield leader, "an alternate name"
        specifics, leaders = self.blocks[name.type, name.specific[:1]]
        edits = min(len(name.specific) // MIN_LETTERS, 2)
        close = extract(
            name.specific, specifics, scorer=OSA.distance, score_cutoff=edits, limit=None
        )
        for _, distance, at in close:
            yield leaders[at], "a near spelling" if distance else "the same name in another form"
        for other in _SMALL_WATERS if name.type in _SMALL_WATERS else ():
            specifics, leaders = self.blocks[other, name.specific[:1]]
            if other != name.type and name.specific in specifics:
                yield leaders[specifics.index(name.specific)], "another generic word"


def _verdict(name: Name, leader: Name, kind: str, zipf: Callable[[str], float]) -> str:
    """Give `same`, `different`, or the reason for doubt."""
    if kind == "an alternate name":
        # `West Bay` is the alternate name of one row and the main name of others.
        return "one of them has namesakes" if name.own_name and len(name.places) > 1 else "same"
    if name.entries and leader.entries:
        one = len(merge_entries([*name.entries, *leader.entries])) == 1
        same_type = name.type == leader.type
        if one and same_type and name.specific == leader.specific:
            return "same"
        # The corpus's `Buzzard Bay` may be a slip for Buzzards Bay, whatever else has that name.
        slip = same_type and name.specific != leader.specific and name.documents & leader.documents
        return "the gazetteer lists both" if slip else "different"
    if kind == "another generic word":
        if name.form.endswith(" cove") and not name.entries:
            return "same"  # in lower case, the word describes the bay and names nothing else
        return "it may be a part of it" if name.documents & leader.documents else "different"
    together = bool(name.documents & leader.documents) or _agree(name, leader)
    words, others = _words(name.form), _words(leader.form)
    if not (leader.frequency or together or _is_slip(name, leader, zipf)):
        return "different"
    if kind == "the same name in another form":
        if name.type not in LANDFORMS:
            return "the order of the words may matter"
        common = all(zipf(word) for word in words & others if word in name.specific)
        return "many places are named so" if common and not together else "same"
    differing = words ^ others
    differing = {word for word in differing if word in name.specific or word in leader.specific}
    if any(len(word) < 4 or not word.isalpha() for word in differing):
        return "different"  # `Apollo 11` and `Apollo 12`
    if differing and all(zipf(word) for word in differing):
        return "both are real words" if len(differing) > 1 else "same"
    rarer = 2 * name.frequency <= leader.frequency or bool(leader.entries and leader.frequency)
    edits = OSA.distance(name.specific, leader.specific)
    long = len(name.specific) >= LONG_NAME * edits
    if not long and _swaps_a_letter(name.specific, leader.specific):
        return "same" if together and rarer else "short names often differ by one letter"
    return "same" if together or long or (rarer and edits == 1) else "nothing else links them"


def _is_slip(name: Name, listed: Name, zipf: Callable[[str], float]) -> bool:
    """Say whether a name may be a slip for a gazetteer's name that the corpus never has.

    A full dump has a name one letter away from almost any, so a word that is real or often written
    is taken as it stands.
    """
    own = _words(name.form) - _words(listed.form) - {"of", "the"}
    return not own or (name.frequency <= MAX_SLIPS and not any(map(zipf, own)))


def _swaps_a_letter(one: str, other: str) -> bool:
    """`Limon` and `Lamon` are two places far more often than `Fundy` and `Funday` are."""
    ending = one[:-1] == other[:-1] and "s" in (one[-1], other[-1])
    return len(one) == len(other) and sorted(one) != sorted(other) and not ending


def _words(form: str) -> set[str]:
    return set(re.findall(r"\w+", re.sub("['’]", "", form.lower())))


def _clash(name: Name, other: Name) -> bool:
    """Say whether the text puts two names in different parts of the world, or contrasts them."""
    alternates = {entry.entry for entry in name.entries} & {entry.entry for entry in other.entries}
    if name.sentences & other.sentences and not alternates:
        return True
    # It takes more than one region's name to overrule the gazetteer.
    least = 3 if alternates else 1
    fits = [fit for fit in (_fit(name, other, least), _fit(other, name, least)) if fit is not None]
    return bool(fits) and max(fits) < 0.6


def _agree(name: Name, other: Name) -> bool:
    return any((fit or 0) >= 0.6 for fit in (_fit(name, other), _fit(other, name)))


def _fit(name: Name, other: Name, least: float = 1) -> float | None:
    """Give the share of a name's region clues that suit the other; None if there are too few."""
    strength = name.regions.whereabouts[1]
    points, other_strength = other.regions.whereabouts
    if other_strength < least:
        points = np.array([place.point for place in other.places]).reshape(-1, 3)
    if strength < least or len(points) == 0:
        return None
    return float(name.regions.support(points).max()) / strength
