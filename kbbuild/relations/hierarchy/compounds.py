"""The heads of closed compounds: `Windturbine`, `hartfalen`, `groundwater`."""

from collections.abc import Container, Iterator

from kbbuild.relations.hierarchy.phrases import PRIVATIVE

# What may stand between the two parts of a compound.
_LINKING = {
    "de": ("", "s", "es", "n", "en", "e", "er"),
    "nl": ("", "s", "en", "e", "er"),
    "en": ("",),
}
# Derivational endings that are also spelt like nouns.
_SUFFIXES = frozenset(
    "ability age dom haft heid heit hood ion keit lein ling ment ness schaft schap ship sel ster "
    "tum ware wesen wezen".split()
)
_MIN_MODIFIER = 3
_MIN_HEAD = 4
# A long head after a Greek combining form (`phyto`, `micro`) is rarely an accident of spelling.
_MIN_LEARNED_HEAD = 5


def compound_heads(word: str, language: str, attested: Container[str]) -> Iterator[str]:
    """Give the endings of a word that could be its head, longest first.

    What comes before the ending must be an attested word, give or take a linking element, or a
    combining form in -o. The caller keeps the first ending that is a concept.
    """
    for cut in range(_MIN_MODIFIER, len(word) - _MIN_HEAD + 1):
        modifier, head = word[:cut], word[cut:]
        if modifier in PRIVATIVE:
            return
        if head in _SUFFIXES or not word.isalpha():
            continue
        learned = modifier.endswith("o") and modifier != "pro" and len(head) >= _MIN_LEARNED_HEAD
        if learned or any(stem in attested for stem in _stems(modifier, language)):
            yield head


def _stems(modifier: str, language: str) -> Iterator[str]:
    for link in _LINKING.get(language, ()):
        if modifier.endswith(link) and len(modifier) - len(link) >= _MIN_MODIFIER:
            yield modifier.removesuffix(link)
    if language == "de":
        yield modifier + "e"  # Schul-buch
        yield modifier + "en"  # Mess-gerät
    if language == "nl":
        yield modifier + "en"  # bouw-plaats
