"""Find names built on generic words. Each distinct run of words is read once."""

from collections import Counter, defaultdict
from collections.abc import Container, Iterator, Mapping, Sequence
from dataclasses import replace

import numpy as np
import polars as pl

from kbbuild.arrays import expand_ranges
from kbbuild.corpus.columns import Tag
from kbbuild.entities.recognition.coordination import conjuncts
from kbbuild.entities.recognition.judge import Judge, Setting
from kbbuild.entities.recognition.phrases import count_in
from kbbuild.entities.recognition.readings import Reading, readings
from kbbuild.entities.recognition.words import Kind, Word, Words
from kbbuild.entities.types import LANDFORMS, Generic, plurals

# `form` is set only where the text leaves part of the name out.
MENTIONS = pl.Schema(
    {
        "start": pl.Int64,
        "end": pl.Int64,
        "type": pl.String,
        "key": pl.String,
        "specific": pl.String,
        "shape": pl.String,
        "form": pl.String,
    }
)

Run = tuple[tuple[Word, ...], Setting]


def plural_keys(generics: Mapping[str, Generic]) -> dict[str, str]:
    """Give the singular of each plural generic word."""
    return {plural: key for key in generics for plural in plurals(key)}


def pattern_mentions(
    words: Words,
    generics: Mapping[str, Generic],
    *,
    listed: Container[str],
    regions: Container[str],
) -> pl.DataFrame:
    """Find `X Bay`, `Bay of X`, `Cape X` and their coordinations."""
    runs, singulars = _runs(words), plural_keys(generics)
    small_generics = words.corpus.language in ("fr", "es", "nl")
    judge = Judge(generics, listed, regions, _common_phrases(words), words.zipf, small_generics)
    options = {
        run: {
            at: readings(run, at, generics[word.key], generics)
            for at, word in enumerate(run)
            if word.key in generics
        }
        for run in {run for run, _ in runs}
    }
    for (run, setting), starts in runs.items():
        for key in _standing_alone(run, setting, options[run], small_generics):
            judge.attested[key] += len(starts)
    rows = []
    for (run, setting), starts in runs.items():
        for reading, form in _names(run, setting, options[run], singulars, judge):
            name = (reading.generic.type, reading.key, reading.specific_key, reading.shape, form)
            rows += [(start + reading.start, start + reading.end, *name) for start in starts]
    return pl.DataFrame(rows, MENTIONS, orient="row")


def _standing_alone(
    run: Sequence[Word], setting: Setting, options: Mapping[int, list[list[Reading]]], small: bool
) -> Iterator[str]:
    """Give the names whose bounds the capitals alone make plain."""
    for at, groups in options.items():
        if groups and (small or run[at].kind == Kind.NAME) and not setting.heading:
            whole = groups[0][0]
            doubtful = setting.initial and whole.start == 0 and at > 0 and run[0].ordinary
            if not doubtful and not _goes_on(run, whole):
                yield whole.key


def _names(
    run: Sequence[Word],
    setting: Setting,
    options: Mapping[int, list[list[Reading]]],
    singulars: Mapping[str, str],
    judge: Judge,
) -> Iterator[tuple[Reading, str | None]]:
    for at, word in enumerate(run):
        if word.key in singulars and (
            listed := conjuncts(run, at, singulars[word.key], judge, setting)
        ):
            yield from (_completed(run, at, reading, judge) for reading in listed)
            continue
        chosen = [judge.choose(group, setting) for group in options.get(at, [])]
        # Of `Northern Gulf` and `Gulf of Mexico`, the better known.
        for reading in sorted(filter(None, chosen), key=lambda reading: -judge.support(reading)):
            following = run[reading.end].kind == Kind.GENERIC if reading.end < len(run) else None
            here = setting if following is None else replace(setting, before_noun=bool(following))
            small = word.kind == Kind.GENERIC
            # `Shark River Slough` is no River Slough.
            tail = reading.shape == "before" and at > 0 and run[at - 1].kind == Kind.NAME
            if tail and "after" in reading.generic.shapes and not judge.support(reading):
                continue
            if not _goes_on(run, reading) and judge.is_name(reading, small=small, setting=here):
                yield reading, None
                break


def _completed(
    run: Sequence[Word], at: int, reading: Reading, judge: Judge
) -> tuple[Reading, str | None]:
    """Write out a listed name. `Aleutian and Pribilof Islands` may keep its plural."""
    specific = " ".join(word.text for word in reading.specific)
    for gap in (" -", "- ", " .", " '", " ’"):
        specific = specific.replace(gap, gap.strip())
    generic = reading.generic.word
    if reading.generic.type not in LANDFORMS:
        return reading, specific
    if reading.shape == "after":
        plural = replace(reading, key=reading.specific_key + run[at].key)
        if run[at].key in judge.generics and judge.support(plural) >= judge.support(reading):
            return plural, f"{specific} {judge.generics[run[at].key].word}"
        return reading, f"{specific} {generic}"
    first = reading.end - len(reading.specific)
    links = [word.text for word in run[max(reading.start, at + 1) : first]]
    if run[at + 1].kind == Kind.LINK and not links:
        links = [run[at + 1].text]
    return reading, " ".join([generic, *links, specific]).replace("' ", "'").replace("’ ", "’")


def _goes_on(run: Sequence[Word], reading: Reading) -> bool:
    """Say whether a name only begins a longer one, as in `Monterey Bay Aquarium`."""
    return reading.end < len(run) and run[reading.end].kind == Kind.NAME


def _runs(words: Words) -> dict[Run, list[int]]:
    """Gather the stretches of capitalised words and their connectors that hold a generic word."""
    corpus, kind = words.corpus, words.kind
    name = kind == Kind.NAME
    inside = kind != Kind.OTHER
    continues = inside & np.roll(inside, 1)
    continues[corpus.sentence_start[:-1]] = False
    start = np.flatnonzero(inside & ~continues)
    end = np.flatnonzero(inside & ~np.roll(continues, -1)) + 1
    # Most stretches hold no generic word, so begin from those that do.
    generic = np.flatnonzero(words.generic & (name | (kind == Kind.GENERIC)))
    held = np.unique(np.searchsorted(start, generic, "right") - 1)
    held = held[count_in(name, start[held], end[held]) > 0]
    # Commas and articles at either end would only multiply the distinct runs.
    solid = np.flatnonzero(name | (kind == Kind.GENERIC) | (kind == Kind.NUMBER))
    start = solid[np.searchsorted(solid, start[held])]
    end = solid[np.searchsorted(solid, end[held]) - 1] + 1
    start, end = start[end - start > 1], end[end - start > 1]
    noun = np.append(corpus.tag == Tag.NOUN.value, False)[end]
    flags = zip(words.initial[start], words.in_heading[start], noun, strict=True)
    at = expand_ranges(start, end)[1]
    code = (words.form[at] * 16 + kind[at]) * 2 + words.ordinary[at]
    distinct: dict[tuple[bytes, tuple[bool, ...]], list[int]] = defaultdict(list)
    spans = zip(
        start.tolist(), (end - start).tolist(), np.cumsum(end - start).tolist(), strict=True
    )
    for (first, length, stop), flag in zip(spans, flags, strict=True):
        distinct[code[stop - length : stop].tobytes(), flag].append(first)
    forms, keys = corpus.forms.to_list(), words.keys.to_list()
    kinds = list(Kind)
    return {
        (
            tuple(
                Word(forms[value >> 5], keys[value >> 5], kinds[value >> 1 & 15], bool(value & 1))
                for value in np.frombuffer(codes, dtype=np.int64).tolist()
            ),
            Setting(*map(bool, flag)),
        ): starts
        for (codes, flag), starts in distinct.items()
    }


def _common_phrases(words: Words) -> Counter[str]:
    """Count `barrier island` and `sea level`: a generic word and a neighbour, in lower case."""
    generic = words.kind == Kind.GENERIC
    small = words.lower_case
    at = np.flatnonzero((generic[:-1] & small[1:]) | (small[:-1] & generic[1:]))
    form = words.corpus.form
    return Counter((words.keys.gather(form[at]) + words.keys.gather(form[at + 1])).to_list())
