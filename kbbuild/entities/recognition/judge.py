"""Decide which reading of a run, if any, is a name."""

from collections import Counter
from collections.abc import Callable, Container, Mapping, Sequence
from dataclasses import dataclass, field

from kbbuild.entities.recognition.readings import Reading
from kbbuild.entities.recognition.word_lists import (
    COMPASS_WORDS,
    INSTITUTIONS,
    PART_WORDS,
    TITLES,
)
from kbbuild.entities.recognition.words import Kind, Word
from kbbuild.entities.types import LANDFORMS, Generic

MAX_NEW_WORDS = 3
# Zipf frequency under which a word is too rare to be anything but a name: once in a million.
RARE = 3.0
_QUALIFIERS = PART_WORDS | COMPASS_WORDS


@dataclass(frozen=True)
class Setting:
    """What the sentence around a run says about it."""

    initial: bool  # the run's first word would have a capital anyway
    heading: bool
    before_noun: bool


@dataclass
class Judge:
    """Weighs readings by the gazetteer, and by how the rest of the corpus writes the name."""

    generics: Mapping[str, Generic]
    listed: Container[str]  # keys in the gazetteer
    regions: Container[str]  # keys of countries, their divisions and their adjectives
    common_phrases: Mapping[str, int]  # counts of a word and a generic word, both in lower case
    zipf: Callable[[str], float]
    small_generics: bool  # the language writes `baie de Somme`
    attested: Counter[str] = field(default_factory=Counter)  # counts of names that stand alone

    def support(self, reading: Reading) -> int:
        """Rank a reading: a name in the gazetteer above any count in the corpus."""
        return self.attested[reading.key] + 10**9 * (reading.key in self.listed)

    def choose(self, options: Sequence[Reading], setting: Setting) -> Reading | None:
        """Choose where the specific part ends. None means that it is inside a longer name."""
        for reading, shorter in zip(options, [*options[1:], None], strict=True):
            words = reading.name_words
            outer = words[0] if reading.shape == "after" else words[-1]
            if reading.key not in self.listed and shorter is not None:
                if self._is_modifier(outer, reading, shorter, setting):
                    continue
                if inner := self._known_inside(reading, options):
                    # `Sector Delaware Bay` is a Coast Guard unit, `Gulf of Maine Council` a body.
                    return inner if self._only_modifiers(inner, setting) else None
            return reading
        return None

    def is_name(self, reading: Reading, *, small: bool, setting: Setting) -> bool:
        """Say whether a chosen reading is a name. `small`: its generic word is in lower case."""
        words, listed = reading.name_words, reading.key in self.listed
        count = self.attested[reading.key]
        ordinary = all(word.ordinary for word in words)
        if all(word.key in self.generics for word in words) and reading.shape != "linked":
            return listed and not (small or setting.heading) and words[0].key != "river"
        if self.common_phrases.get(reading.key, 0) >= max(count, 1) and ordinary:
            return listed and not (small or setting.heading)  # `Sea Level`, `Barrier Island`
        if small and not self.small_generics:
            return self._is_name_in_lower_case(reading, setting)
        if listed:
            return True
        if len(words) > MAX_NEW_WORDS or any(word.key in INSTITUTIONS for word in words):
            return False
        shortest = 2 if reading.shape == "linked" else 3  # `île de Ré`
        if all(word.key in PART_WORDS or len(word.key) < shortest for word in words):
            return False
        if words[0].text.isupper() and reading.generic.type in LANDFORMS:
            # `SF Bay` is shorthand and `M/V Windy Bay` a ship; in capitals, bounds do not show.
            return False
        if (
            ordinary
            and setting.initial
            and reading.start == 0
            and setting.before_noun
            and not count
        ):
            return False  # `Elevated Bay temperatures`
        if reading.shape != "after" and words[-1].ordinary and len(words) > 1 and count < 3:
            return False
        if reading.shape != "after" and words[-1].key in self.generics and len(words) > 1:
            return False  # `Cape Fear River` is a river
        if ordinary and reading.shape == "before" and "after" in reading.generic.shapes:
            return False  # `River Basin`, `Lake Levels`
        return not (ordinary and setting.heading and count == 0)

    def _is_name_in_lower_case(self, reading: Reading, setting: Setting) -> bool:
        """`Prydz bay` is a name; `a Texas bay` and `Antarctic sea ice` are not."""
        words = reading.name_words
        if setting.initial and reading.start == 0 and all(word.ordinary for word in words):
            return False
        if reading.generic.type not in LANDFORMS:
            if reading.specific[-1].text.endswith(("'s", "’s", "'", "’")):
                return False  # `NASA's mission`
            return self.support(reading) > 0 or not (
                reading.specific_key in self.regions or all(word.ordinary for word in words)
            )
        if reading.generic.word == "Cove" and self.attested[f"{reading.specific_key}bay"]:
            return not setting.before_noun  # `Greenwich cove`, for Greenwich Bay
        if reading.specific_key in self.regions and not self.attested[reading.key]:
            return False
        if reading.generic.type == "island" and self.zipf(words[-1].text) >= RARE + 1:
            return False  # `a Pacific island`
        if self.support(reading):
            # Before a noun, `Holocene sea level` needs more than one heading's capitals.
            return not setting.before_noun or (
                self.support(reading) > 2 and self.zipf(words[-1].text) < RARE
            )
        return (
            reading.shape == "after"
            and not setting.before_noun
            and len(words) <= 2
            and not any(word.ordinary or word.text.isupper() for word in words)
            and self.zipf(words[-1].text) < RARE
        )

    def _is_modifier(self, word: Word, whole: Reading, rest: Reading, setting: Setting) -> bool:
        if whole.shape != "after" or word.key in TITLES:
            return False
        outweighs = self.support(rest) > self.attested[whole.key]
        if word.key in PART_WORDS:
            # `Mid-Atlantic Bight` and `Northern Mariana Islands` are hardly written without it.
            usual = self.attested[whole.key] >= 3 * self.support(rest) + 3
            if usual or (whole.specific[1].kind == Kind.JOIN and not outweighs):
                return False
            return outweighs or not all(w.ordinary or w.key in TITLES for w in rest.name_words)
        if word.key in COMPASS_WORDS:
            return self.attested[rest.key] > 5 * self.attested[whole.key] and self._distinct(rest)
        if whole.start == 0 and setting.initial and word.ordinary:
            return not self.attested[whole.key] and (outweighs or self._distinct(rest))
        return False

    def _known_inside(self, whole: Reading, options: Sequence[Reading]) -> Reading | None:
        """Find a shorter name that is better known than the whole."""
        for inner in options:
            if len(inner.specific) >= len(whole.specific):
                continue
            if inner.beyond and inner.shape == "after" and inner.beyond[-1].key in TITLES:
                continue
            if inner.shape != "after" and inner.name_words[-1].key in TITLES:
                continue
            if inner.shape == "after" and all(w.key in _QUALIFIERS for w in inner.beyond):
                continue  # `East Korea Bay`: these were weighed as modifiers, and kept
            count = self.attested[inner.key]
            known = count >= max(self.attested[whole.key], 1) or inner.key in self.listed
            if known and (self._distinct(inner) or count > 3 * self.attested[whole.key] + 9):
                return inner
        return None

    def _only_modifiers(self, inner: Reading, setting: Setting) -> bool:
        """Say whether the words beyond a name leave it naming the place."""
        if inner.shape != "after":
            return False
        extra = inner.beyond[1:] if setting.initial else inner.beyond
        return all(word.key in _QUALIFIERS for word in extra)

    def _distinct(self, reading: Reading) -> bool:
        """Say whether a name is unlikely to be the tail of another: not `Moon Bay`."""
        return any(
            not word.ordinary and word.key not in self.generics and word.kind == Kind.NAME
            for word in reading.name_words
        ) and (self.attested[reading.key] > 0 or self.zipf(reading.name_words[0].text) < RARE + 1)
