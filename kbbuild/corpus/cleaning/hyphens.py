"""Join words that are broken at the end of a line, and keep the hyphens that belong to them."""

import re
from collections import Counter
from collections.abc import Callable, Mapping, Sequence
from functools import cache

import polars as pl

from kbbuild.corpus.readers.records import LINE_END

BROKEN = rf"-(?:[ \t]*\n[ \t]*|{LINE_END})"

_LEFT = re.compile(r"[^\W\d_]*")  # matched backwards
_RIGHT = re.compile(r"[^\W\d_]{0,60}")
_CONJUNCTIONS = set("and or to et ou y o e und oder bzw en of".split())
_CLOSED_COMPOUNDS = ("de", "nl")
# Shares of general text. Its list also holds fragments of words, and short ones most of all.
_COMMON, _WORD, _LONG_WORD = 7e-6, 1e-6, 2e-7
_SLIPS = 0.005  # of the rarer half's uses: `realtime` is a slip, and `saltwater` a spelling
_ALWAYS_HYPHENATED = set(
    "based induced like dependent specific related driven mediated derived dominated free rich "
    "scale type containing associated".split()
)
_PREFIXES = set(
    "anti auto bio counter dis eco electro extra fore geo hydro hyper hypo inter intra macro micro "
    "mis mono multi nano out over photo poly pre pro sub super thermo trans tri un under".split()
)
_SUFFIXES = set(
    "able age al ally ate ed er est ful ing ion ions less ment ness ship ward wise".split()
)

Pair = tuple[str, str]


def rejoined(texts: Sequence[str], corpus: pl.Series, language: str) -> list[str]:
    """Mend the broken words of some texts. The corpus shows how each is spelt elsewhere."""
    pieces = [re.split(f"({BROKEN})", text) for text in texts]
    pairs = {_pair(p[at - 1], p[at + 1]) for p in pieces for at in range(1, len(p), 2)}
    pairs = {(left.lower(), right.lower()) for left, right in pairs if left and right}
    attested = _counts(corpus, [left + mark + right for left, right in pairs for mark in ("", "-")])

    @cache
    def joint(pair: Pair, in_chain: bool) -> str:
        return choose_joint(*pair, attested, _general(language), language, in_chain=in_chain)

    return ["".join(_mended(parts, joint)) for parts in pieces]


def choose_joint(
    left: str,
    right: str,
    attested: Mapping[str, int],
    share: Callable[[str], float],
    language: str,
    *,
    in_chain: bool = False,
) -> str:
    """Give what stands between two halves: nothing, a hyphen, or a hyphen and a space.

    The corpus's own spelling decides. Failing that, general language does: halves that are not
    both words are one word, and two words keep their hyphen unless they are usually written solid.
    `in_chain` says that another hyphen adjoins, as in `state-of-the-art`.
    """
    if not left or not right or len(left) == 1 or (right[0].isupper() and not left.isupper()):
        return "-"
    is_acronym = left[-1].isupper() and right.islower()
    left, right = left.lower(), right.lower()
    solid, hyphenated = attested.get(left + right, 0), attested.get(f"{left}-{right}", 0)
    general = share(left + right)
    if right in _CONJUNCTIONS and not hyphenated and general < _LONG_WORD and not solid:
        return "-" if in_chain else "- "
    if solid != hyphenated:
        return "" if solid > hyphenated else "-"
    if general >= _COMMON:
        return ""
    if is_acronym or right in _ALWAYS_HYPHENATED:
        return "-"
    rarer, is_short = min(share(left), share(right)), min(len(left), len(right)) < 4
    is_affixed = right in _SUFFIXES or (left in _PREFIXES and not in_chain)
    if rarer < (_WORD if is_short else _LONG_WORD) or is_affixed or language in _CLOSED_COMPOUNDS:
        return ""
    is_usual = general >= (_LONG_WORD if is_short else _SLIPS * rarer)
    return "" if is_usual and not in_chain else "-"


def _pair(before: str, after: str) -> Pair:
    left, right = _LEFT.match(before[:-61:-1]), _RIGHT.match(after)
    assert left and right
    return left[0][::-1], right[0]


def _mended(parts: list[str], joint: Callable[[Pair, bool], str]) -> list[str]:
    mended = parts.copy()
    for at in range(1, len(parts), 2):
        before, mark, after = parts[at - 1 : at + 2]
        if not (before[-1:].isalnum() or before[-1:] in (")", "]")) or not after[:1].strip():
            mended[at] = mark.replace(LINE_END, " ")  # a dash, or the end of a paragraph
            continue
        left, right = pair = _pair(before, after)
        in_chain = "-" in (before[-len(left) - 1 :][:1], after[len(right) : len(right) + 1])
        mended[at] = joint(pair, in_chain)
        if "\n" in mark and (word := re.match(r"\S+ ", after)):
            # The line ends after the word instead, so that the lines still look wrapped.
            mended[at + 1] = f"{word[0][:-1]}\n{after[word.end() :]}"
    return mended


def _counts(corpus: pl.Series, spellings: list[str]) -> Counter[str]:
    """Count each spelling where it starts a word, so that inflected forms count too."""
    if not spellings:
        return Counter()
    patterns = pl.Series([f" {spelling}" for spelling in spellings]).implode()
    found = corpus.str.replace_all("\n", " ", literal=True).str.extract_many(
        patterns, ascii_case_insensitive=True, overlapping=True
    )
    counts = found.explode().drop_nulls().str.slice(1).str.to_lowercase().value_counts()
    return Counter(dict(counts.iter_rows()))


@cache
def _general(language: str) -> Callable[[str], float]:
    import wordfreq

    if language not in wordfreq.available_languages():
        return lambda _: 0
    shares = wordfreq.get_frequency_dict(language)
    return lambda word: shares.get(word.casefold(), 0)
