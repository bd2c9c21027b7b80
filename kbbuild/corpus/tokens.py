"""Split text into tokens, running the regular expression once per distinct chunk."""

import re
from dataclasses import dataclass
from enum import IntEnum
from functools import cache
from itertools import pairwise

import numpy as np
import polars as pl

from kbbuild.corpus.languages import built_in


class Gap(IntEnum):
    """What lies before a token, weakest first."""

    NONE = 0
    SPACE = 1
    TAB = 2
    LINE = 3
    PARAGRAPH = 4


@dataclass(frozen=True, eq=False)
class Tokens:
    """Tokens before they are tagged. `forms` may hold unused or repeated rows."""

    forms: pl.Series
    form: np.ndarray  # a row of `forms`
    gap: np.ndarray  # a Gap; PARAGRAPH at the start of each text
    text: np.ndarray  # ascending, which text the token is from

    def __len__(self) -> int:
        return len(self.form)

    def where(self, condition: pl.Expr) -> np.ndarray:
        """Evaluate an expression on the column `form` once per type, and give it per token."""
        per_type = self.forms.to_frame("form").select(condition).to_series()
        return np.asarray(per_type.to_numpy()[self.form])


FORM = pl.col("form")
ADDRESS = r"^(?:(?:https?|ftp)://.|www\..|[^@]+@[^@]+\.|10\.\d{4,}/.)"

_INVISIBLE = "[\u00ad\u200b\u2060\ufeff]"
_BLANK = r"\s\x00-\x1f\x7f-\x9f"
# Combining accents belong to their word; an underscore does only inside one.
_LETTERS = r"[^\W_][\w\u0300-\u036f]*(?<!_)"
_TOKEN = rf"""
    [{_BLANK}]
  | [^\W_]+(?=[,;)\]]?\ )
  | (?:(?:https?|ftp)://|www\.|10\.\d{{4,9}}/)[^{_BLANK}<>"]*[\w/]
  | \w[\w.+-]{{0,63}}@\w[\w-]{{0,63}}(?:\.[\w-]+)+
  | (?:[^\W\d_]|ph)(?:\.[^\W\d_]){{1,5}}(?![^\W_])      # U.S and e.g; the last stop joins later
  | (?:(?<![\w.)\]])\.\d+|\d+(?:[.,:]\d+)+)\w*
  | \w{{1,64}}(?:\.(?:com|org|net|edu|gov|html?|pdf|txt|csv|xml|js))+\b
  | CLITICS
  | {_LETTERS}
    (?: ['’]{_LETTERS}                                  # O'Brien, aujourd'hui, auto's
      | (?<=\d)\.\d\w*                                  # PM2.5
      | (?-i:(?<=[A-Z])&[A-Z]{{1,2}}(?![^\W_]))         # R&D
    )*
    (?: \+\+?(?!\w) | (?<![^\W\d_]{{2}})\#(?!\w) | [⁺⁻] )?  # Na+, C++, C#
  | [.!?]+ | -{{2,}} | _+ | \*+ | =+ | .
"""


@cache
def _token_pattern(language: str) -> re.Pattern[str]:
    pattern = _TOKEN.replace("CLITICS", built_in(language).word)
    return re.compile(pattern, re.VERBOSE | re.IGNORECASE | re.DOTALL)


def encode(values: pl.Series) -> tuple[pl.Series, np.ndarray]:
    """Give the distinct strings in order of first appearance, and each value's row among them."""
    hashes = values.hash()  # 64 bits, and twice as fast to look up as the strings
    first = hashes.arg_unique()
    rows = hashes.replace_strict(hashes.gather(first), pl.int_range(len(first), eager=True))
    return values.gather(first), rows.to_numpy().astype(np.intp, copy=False)


def tokenise(texts: pl.Series, language: str) -> Tokens:
    """Split texts into words, numbers and marks. Full stops are still tokens of their own."""
    lists = texts.fill_null("").str.replace_all(_INVISIBLE, "").str.split(" ")
    chunks, chunk = encode(lists.explode())
    pieces = _token_pattern(language).findall(" ".join(chunks.to_list()) + " ")
    forms, piece = encode(pl.Series(pieces, dtype=pl.String))

    # The pieces of each chunk end at its space, which the expansion leaves out.
    ends = np.flatnonzero((forms == " ").to_numpy()[piece])
    sizes = np.diff(ends, prepend=-1) - 1
    size = sizes[chunk]
    first = np.cumsum(size) - size
    form = piece[np.repeat((ends - sizes)[chunk] - first, size) + np.arange(size.sum())]

    gap = np.zeros(len(form) + 1, dtype=np.uint8)
    gap[first] = Gap.SPACE
    n_chunks = lists.list.len().to_numpy().astype(np.intp)
    text_start = first[np.cumsum(n_chunks) - n_chunks]
    gap[text_start] = Gap.PARAGRAPH
    text = np.repeat(np.arange(len(texts)), np.diff(text_start, append=len(form)))
    return _absorb_blanks(Tokens(forms, form, gap[:-1], text))


def spell_out(tokens: Tokens, starts: np.ndarray) -> tuple[list[str], np.ndarray]:
    """Give each sentence's text, with one space for any blank, and each token's offset in it."""
    spaced = (tokens.gap != Gap.NONE) & ~starts
    length = tokens.where(FORM.str.len_chars().cast(pl.Int64))
    start = np.cumsum(length + spaced) - length
    pieces = pl.concat([tokens.forms, " " + tokens.forms], rechunk=True)
    text = pieces.gather(tokens.form + spaced * len(tokens.forms)).str.join("").item()
    sentences = [text[left:right] for left, right in pairwise([*start[starts].tolist(), len(text)])]
    return sentences, start - np.maximum.accumulate(start * starts)


def _absorb_blanks(tokens: Tokens) -> Tokens:
    """Turn line breaks, tabs and other blanks from tokens into the gap before the next token."""
    blank = tokens.where(FORM.str.contains(f"^[{_BLANK}]$"))
    at = np.flatnonzero(blank)
    blanks = Tokens(tokens.forms, tokens.form[at], tokens.gap[at], tokens.text[at])
    kind = blanks.where(
        FORM.replace_strict(
            {"\t": Gap.TAB, "\u2029": Gap.PARAGRAPH}
            | dict.fromkeys("\n\r\v\f\x85\u2028", Gap.LINE),
            default=Gap.SPACE,
            return_dtype=pl.UInt8,
        )
    )
    following = at - np.arange(len(at))
    gap = np.append(tokens.gap[~blank], np.uint8(0))
    np.maximum.at(gap, following, np.maximum(kind, blanks.gap))
    for line_end in "\n\r":
        rows = following[blanks.where(FORM.eq(line_end))]
        gap[rows[1:][rows[1:] == rows[:-1]]] = Gap.PARAGRAPH
    return Tokens(tokens.forms, tokens.form[~blank], gap[:-1], tokens.text[~blank])
