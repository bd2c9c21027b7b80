"""List the ways in which a run of words can be read as a name built on a generic word."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass

from kbbuild.entities.recognition.words import Kind, Word
from kbbuild.entities.types import LANDFORMS, Generic

MAX_TOKENS = 8
_INNER = (Kind.JOIN, Kind.PARTICLE, Kind.LINK)
_RANKS = ("prince", "princess", "duke")  # `Prince of Wales Island`


@dataclass(frozen=True)
class Reading:
    """Words `start` to `end` of a run, read as one name."""

    start: int
    end: int
    generic: Generic
    shape: str
    specific: tuple[Word, ...]
    key: str
    beyond: tuple[Word, ...]  # the capitalised words that go on past the specific part

    @property
    def specific_key(self) -> str:
        return "".join(word.key for word in self.specific)

    @property
    def name_words(self) -> list[Word]:
        return [word for word in self.specific if word.kind in (Kind.NAME, Kind.NUMBER)]


def readings(
    run: Sequence[Word], at: int, generic: Generic, generics: Mapping[str, Generic]
) -> list[list[Reading]]:
    """Give the readings around the generic word at `at`, for each shape, longest first."""
    found = []
    if "after" in generic.shapes:
        found.append(readings_leftward(run, at, at + 1, run[at].key, generic, generics))
    following = run[at + 1].kind if at + 1 < len(run) else Kind.OTHER
    if following == Kind.LINK and "linked" in generic.shapes:
        found.append(readings_rightward(run, at, at + 1, run[at].key, generic))
    if following == Kind.NAME and "before" in generic.shapes:
        found.append(readings_rightward(run, at, at + 1, run[at].key, generic))
    return [group for group in found if group]


def readings_leftward(
    run: Sequence[Word],
    stop: int,
    end: int,
    generic_key: str,
    generic: Generic,
    generics: Mapping[str, Generic],
) -> list[Reading]:
    """Read `X Bay`, with the specific part ending before `stop`."""
    last = stop - 1
    if last > 0 and run[last].kind == Kind.POSSESSIVE:
        last -= 1
    starts = []
    for at in _name_words(run, range(last, -1, -1), generic):
        # `Mud Bay Phinney Bay` is two names, while `Long Island Sound` and `Cape Cod Bay` are one.
        other = generics.get(run[at].key)
        if at < last and other and other.shapes >= {"after"} and _follows_name(run, at):
            break
        starts.append(at)
    found = []
    for start in reversed(starts):
        specific = tuple(run[start:stop])
        key = _key(generic, "", specific, generic_key)
        beyond = tuple(word for word in run[starts[-1] : start] if word.kind == Kind.NAME)
        if run[start].kind == Kind.NAME:
            found.append(Reading(start, end, generic, "after", specific, key, beyond))
    return found


def readings_rightward(
    run: Sequence[Word], start: int, first: int, prefix: str, generic: Generic
) -> list[Reading]:
    """Read `Cape X` or `Bay of X`, with the links or the specific part starting at `first`."""
    linked = first
    while first < len(run) and run[first].kind in (Kind.LINK, Kind.PARTICLE):
        first += 1
    prefix += "".join(word.key for word in run[linked:first])
    shape = "linked" if first > linked else "before"
    ends = [at + 1 for at in _name_words(run, range(first, len(run)), generic)]
    found = []
    for end in reversed(ends):
        specific = tuple(run[first:end])
        beyond = tuple(word for word in run[end : ends[-1]] if word.kind == Kind.NAME)
        key = _key(generic, prefix, specific, "", whole=shape == "linked")
        found.append(Reading(start, end, generic, shape, specific, key, beyond))
    return found


def _name_words(run: Sequence[Word], places: range, generic: Generic) -> Iterator[int]:
    """Walk along a name, over the hyphens and particles inside it, and give its words' places."""
    kinds = (Kind.NAME,) if generic.type in LANDFORMS else (Kind.NAME, Kind.NUMBER)
    for step, at in enumerate(places[:MAX_TOKENS]):
        breaks = ("the",) if at and run[at - 1].key in _RANKS else ("of", "the")
        if run[at].kind in kinds:
            yield at
        elif step == 0 or run[at].kind not in _INNER or run[at].key in breaks:
            return


def _follows_name(run: Sequence[Word], at: int) -> bool:
    return at > 0 and run[at - 1].kind == Kind.NAME


def _key(
    generic: Generic, before: str, specific: Sequence[Word], after: str, *, whole: bool = False
) -> str:
    """Outside geography the generic word is no part of the name: `the Cassini mission`.

    With a link it is, since the University of Miami is neither Miami nor Miami University.
    """
    key = "".join(word.key for word in specific)
    return before + key + after if whole or generic.type in LANDFORMS else key
