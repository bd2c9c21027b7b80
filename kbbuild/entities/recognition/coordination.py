"""Names that share a plural generic word: `Escambia and Pensacola bays`, `Lakes Erie and Huron`."""

from collections.abc import Iterator, Sequence

from kbbuild.entities.recognition.judge import Judge, Setting
from kbbuild.entities.recognition.readings import Reading, readings_leftward, readings_rightward
from kbbuild.entities.recognition.words import Kind, Word

_SEPARATORS = (Kind.COMMA, Kind.AND)


def conjuncts(
    run: Sequence[Word], at: int, singular: str, judge: Judge, setting: Setting
) -> list[Reading]:
    """Give the names listed before or after the plural at `at`; none unless there are several."""
    generic = judge.generics[singular]
    following = run[at + 1].kind if at + 1 < len(run) else Kind.OTHER
    walks = []
    if "after" in generic.shapes and following != Kind.NAME:
        walks.append(_leftward(run, at, singular, judge, setting))
    if {Kind.LINK: "linked", Kind.NAME: "before"}.get(following) in generic.shapes:
        walks.append(_rightward(run, at, singular, judge, setting))
    for walk in walks:
        found = list(walk)
        small = run[at].kind == Kind.GENERIC
        # `Atlantic and Pacific islands` names no island.
        names = [r for r in found if _is_name(r, judge, setting, small=small)]
        if len(found) > 1 and names:
            return names
    return []


def _is_name(reading: Reading, judge: Judge, setting: Setting, *, small: bool) -> bool:
    doubtful = reading.specific_key in judge.regions or judge.zipf(reading.specific[-1].text) > 4
    if small and not judge.small_generics and doubtful and not judge.support(reading):
        return False
    return judge.is_name(reading, small=False, setting=setting)


def _leftward(
    run: Sequence[Word], at: int, singular: str, judge: Judge, setting: Setting
) -> Iterator[Reading]:
    generic, stop, end = judge.generics[singular], at, at + 1
    gap: list[Kind] = []
    while options := readings_leftward(run, stop, end, singular, generic, judge.generics):
        reading = judge.choose(options, setting)
        if reading is None or not _may_join(reading, gap, judge):
            return
        yield reading
        first = stop == at
        stop = end = options[0].start
        gap = []
        while stop > 0 and run[stop - 1].kind in _SEPARATORS:
            stop = end = stop - 1
            gap.append(run[stop].kind)
        # Only the last two names of a list have `and` between them.
        if not gap or (Kind.AND in gap) != first:
            return


def _rightward(
    run: Sequence[Word], at: int, singular: str, judge: Judge, setting: Setting
) -> Iterator[Reading]:
    generic, start, first, prefix = judge.generics[singular], at, at + 1, singular
    link = run[first].key if run[first].kind == Kind.LINK else ""
    found: list[Reading] = []
    gap: list[Kind] = []
    while options := readings_rightward(run, start, first, prefix, generic):
        reading = judge.choose(options, setting)
        if reading is None or not _may_join(reading, gap, judge):
            break
        found.append(reading)
        if Kind.AND in gap:
            yield from found
            return
        first, gap = options[0].end, []
        while first < len(run) and run[first].kind in _SEPARATORS:
            gap.append(run[first].kind)
            first += 1
        if not gap or first == len(run):
            break
        start = first
        prefix = singular if run[first].kind == Kind.LINK else singular + link


def _may_join(reading: Reading, gap: Sequence[Kind], judge: Judge) -> bool:
    """Keep out a name with a generic word of its own, and `Florida` in `In Florida, A and B`."""
    if reading.specific[-1].key in judge.generics and not judge.support(reading):
        return False
    before_comma = list(gap) == [Kind.COMMA] and reading.shape == "after"
    doubtful = reading.specific_key in judge.regions or all(w.ordinary for w in reading.name_words)
    return not (before_comma and doubtful and not judge.attested[reading.key])
