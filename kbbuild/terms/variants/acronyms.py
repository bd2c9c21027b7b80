"""Find where the text defines acronyms, and decide what each use of one stands for."""

import numpy as np
import polars as pl

from kbbuild.arrays import expand_ranges
from kbbuild.corpus.columns import Tag
from kbbuild.terms.candidates.hashing import first_rows, is_among, sequence_hashes
from kbbuild.terms.candidates.patterns import CLASSES
from kbbuild.terms.candidates.text import FORM, Text, after, before, lists_of
from kbbuild.terms.candidates.words import Words, is_class

_WINDOW = 14  # tokens in which an expansion is sought
_MAX_LETTERS = 10
_CAPITALS = r"\p{Lu}.*\p{Lu}"


def expansion_start(letters: str, words: list[str], minor: list[bool]) -> int | None:
    """Give the index at which the run of words that ends the list and spells the acronym begins.

    All is in lower case. `minor` marks function words and hyphens, which need give no letter.

    Source:
        Schwartz and Hearst (2003): letters are matched from the right, and the first one must
        begin a word.

    Departures:
        Initials alone are tried first, since the greedy match cuts `transient tracer test (TTT)`
        down to its last two words. At most one full word may give no letter, and the last gives
        its initial.
    """
    if not 1 < len(letters) <= _MAX_LETTERS or minor[-1] or letters in words:
        return None
    start = _match_initials(letters, words, minor)
    if start is None:
        start = _match_letters(letters, words, minor)
        # A word for each letter, yet not the initials: `dissolved organic carbon (DIC)` is a slip.
        if start is not None and minor[start:].count(False) == len(letters) > 2:
            return None
        if start is not None and words[-1][0] not in letters:
            return None  # `president Calderón (PAN)`
    return start


def _match_initials(letters: str, words: list[str], minor: list[bool]) -> int | None:
    left = len(letters)
    for index in reversed(range(len(words))):
        if words[index].startswith(letters[left - 1]) and (left > 1 or not minor[index]):
            left -= 1
            if not left:
                return index
        elif not minor[index]:
            break
    return None


def _match_letters(letters: str, words: list[str], minor: list[bool]) -> int | None:
    left, idle = len(letters), 0
    for index in reversed(range(len(words))):
        word, had = words[index], left
        if word == ",":
            break
        at = len(word)
        while left > 1 and (at := word.rfind(letters[left - 1], 0, at)) >= 0:
            left -= 1
        if left == 1 and at != 0 and word.startswith(letters[0]) and not minor[index]:
            return index
        idle += left == had and not minor[index]
        if idle > (index < len(words) - 1):
            break
    return None


def written_as_acronym(text: Text, start: np.ndarray, end: np.ndarray) -> np.ndarray:
    """Mark the spans that have two capitals in their first or last token."""
    capitals = text.of_types(FORM.str.contains(_CAPITALS))
    return capitals[text.form[start]] | capitals[text.form[end - 1]]


def find_definitions(text: Text, words: Words) -> pl.DataFrame:
    """Find `expansion (ACRONYM)` and `ACRONYM (expansion)`.

    Gives start and end of the acronym, and long_start and long_end of the expansion.
    """
    opening = text.where(FORM.is_in(["(", "["])) & ~text.opens_sentence
    closing = text.where(FORM.is_in([")", "]"]))
    separator = text.where(FORM.is_in([",", ";"]))
    short = np.flatnonzero(before(opening)[words.start] | after(opening)[words.end - 1])
    start, end = words.start[short], words.end[short]
    usable = written_as_acronym(text, start, end) & (end - start <= 5)
    start, end = start[usable], end[usable]

    inner = before(opening)[start] & after(closing | separator)[end - 1]
    outer = after(opening)[end - 1]
    # An expansion holds no punctuation but what is within a name.
    barrier = ~text.where(FORM.str.contains(r"[\p{L}\p{N}]|^[-‐‑–/,&'’]$"))
    barriers = np.concatenate([[-1], np.flatnonzero(barrier), [len(barrier)]])
    bracket = start[inner] - 1
    window_start = np.maximum.reduce(
        [
            barriers[np.searchsorted(barriers, bracket) - 1] + 1,
            text.corpus.sentence_start[text.corpus.sentence[bracket]],
            bracket - _WINDOW,
        ]
    )
    close = barriers[np.searchsorted(barriers, end[outer], side="right")]
    inside = np.minimum(close, len(barrier) - 1)
    closed = closing[inside] & (text.corpus.sentence[inside] == text.corpus.sentence[end[outer]])
    windows = pl.DataFrame(
        {
            "start": np.concatenate([start[inner], start[outer][closed]]),
            "end": np.concatenate([end[inner], end[outer][closed]]),
            "window": np.concatenate([window_start, end[outer][closed] + 1]),
            "long_end": np.concatenate([bracket, close[closed]]),
        }
    ).cast(pl.Int32)
    windows = windows.filter((pl.col("long_end") - pl.col("window")).is_between(1, _WINDOW))
    offset, after_acronym = pl.col("offset"), pl.col("window") > pl.col("start")
    found = (
        windows.with_columns(offset=_expansion_offsets(text, words, windows))
        .filter(offset.is_not_null() & (~after_acronym | (offset == 0)))
        .select("start", "end", "long_end", long_start=pl.col("window") + offset)
        .sort("start", "long_start")
    )
    return found.filter(~before(text.hyphen)[found["long_start"].to_numpy()])


def _expansion_offsets(text: Text, words: Words, windows: pl.DataFrame) -> pl.Series:
    """Align each distinct pair of acronym and window once."""
    start, end, window, long_end = (column.to_numpy() for column in windows)
    pair = sequence_hashes(text.form, np.minimum(start, window), np.maximum(end, long_end))
    distinct, which = np.unique(pair * np.uint64(2) + (window > start), return_inverse=True)
    first = first_rows(which, len(distinct))
    row, position = expand_ranges(window[first], long_end[first])
    minor = is_class(words.token_class[position], *CLASSES["FUNCTION"], Tag.PUNCT)
    minor |= text.hyphen[position]
    letters = _plain(text.corpus.text(start[first], end[first]).str.strip_suffix("s"))
    offsets = list(
        map(
            expansion_start,
            letters.str.replace_all(r"\W", "").to_list(),
            lists_of(_plain(text.types["form"].gather(text.form[position])), row).to_list(),
            lists_of(pl.Series(minor), row).to_list(),
        )
    )
    return pl.Series(offsets, dtype=pl.Int32).gather(which)


def _plain(words: pl.Series) -> pl.Series:
    """Acronyms drop accents: `Électricité de France (EDF)`."""
    return words.str.to_lowercase().str.normalize("NFKD").str.replace_all(r"\p{M}", "")


def resolve_acronyms(
    text: Text, definitions: pl.DataFrame, start: np.ndarray, end: np.ndarray, variant: np.ndarray
) -> tuple[np.ndarray, np.ndarray]:
    """Give the occurrences that are acronyms with a meaning, and the variant that each means.

    `definitions` has start, short and long, the last two being variant hashes. In order of trust:
    the document's own definition; the one expansion that the document uses; the corpus's main
    expansion, if enough of the documents that use the acronym vouch for it.
    """
    corpus = text.corpus

    def located(at: np.ndarray, **columns: np.ndarray) -> pl.DataFrame:
        document = corpus.sentence_document[corpus.sentence[at]]
        return pl.DataFrame({"start": at, "document": document, **columns})

    short, long = definitions["short"].to_numpy(), definitions["long"].to_numpy()
    defined = located(definitions["start"].to_numpy(), short=short, long=long)
    row = np.flatnonzero(is_among(variant, short))
    row = row[written_as_acronym(text, start[row], end[row])]
    size = corpus.end_char[end[row] - 1] - corpus.start_char[start[row]]
    uses = located(start[row], row=row, short=variant[row], size=size).sort("start")
    spelt_out = np.flatnonzero(is_among(variant, long))
    scope = ["document", "short"]

    in_document = (
        located(start[spelt_out], long=variant[spelt_out])
        .unique(["document", "long"])
        .join(defined.select("short", "long").unique(), on="long")
        .join(uses.select(scope).unique(), on=scope)
        .filter(pl.len().over(scope) == 1)
        .select(*scope, used="long")
    )
    main = (
        in_document.group_by("short", "used")
        .len("votes")
        .filter(pl.col("votes") * 4 >= pl.col("votes").sum().over("short") * 3)
        .join(uses.group_by("short").agg(pl.col("document").n_unique(), pl.min("size")), on="short")
        # Two letters stand for many things: `CA` is defined once, and is California elsewhere.
        .filter(pl.col("votes") * pl.when(size=2).then(4).otherwise(20) >= pl.col("document"))
        .select("short", main="used")
    )
    for strategy in ("backward", "forward"):
        uses = uses.join_asof(
            defined.rename({"long": strategy}),
            on="start",
            by=scope,
            strategy=strategy,
            check_sortedness=False,
        )
    meant = (
        uses.join(in_document, on=scope, how="left")
        .join(main, on="short", how="left")
        .select("row", long=pl.coalesce("backward", "forward", "used", "main"))
        .drop_nulls()
    )
    return meant["row"].to_numpy(), meant["long"].to_numpy()
