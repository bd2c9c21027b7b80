"""What term extraction knows about each language: patterns, word lists and spelling rules."""

import tomllib
from dataclasses import dataclass, replace
from functools import cache
from importlib.resources import files
from typing import Any


@dataclass(frozen=True)
class Profile:
    """One language's file laid over `generic.toml`, which explains the fields."""

    head_first: bool
    capitalises_nouns: bool
    inflects_adjectives: bool
    patterns: list[str]
    participle: str
    gerund: str
    infinitive: str
    always_verb: str
    poor_label: str
    participle_ending: str
    possessive: str
    permutation_link: str
    plurals: list[list[str]]
    spellings: list[list[str]]
    invariant: list[str]
    compounding: list[str]
    function_words: list[str]
    stop_words: list[str]
    symbols: list[str]
    particles: list[str]
    numbered: list[str]
    containers: list[str]
    academic: list[str]
    common: list[str]
    vague: list[str]

    def with_stop_words(self, added: list[str], removed: list[str]) -> "Profile":
        """Apply a user's changes to the lists; a removed word leaves all of them."""
        allowed = {word.lower() for word in removed}

        def without(words: list[str]) -> list[str]:
            return [word for word in words if word not in allowed]

        return replace(
            self,
            stop_words=without(self.stop_words + [word.lower() for word in added]),
            symbols=without(self.symbols),
            academic=without(self.academic),
            common=without(self.common),
            vague=without(self.vague),
        )


@cache
def profile_of(language: str) -> Profile:
    """Give a language's profile, or the generic one, which needs only universal tags."""
    folder = files(__name__)
    fields = tomllib.loads((folder / "generic.toml").read_text(encoding="utf-8"))
    own = folder / f"{language}.toml"
    if own.is_file():
        fields |= tomllib.loads(own.read_text(encoding="utf-8"))
    lists: dict[str, Any] = {
        name: text.split()
        for name, text in fields.items()
        if isinstance(text, str) and Profile.__annotations__[name] is not str
    }
    return Profile(**(fields | lists))
