"""What every reader is given, and what it gives."""

import re
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from typing import NamedTuple

from kbbuild.files import decode

READ, EMPTY = "read", "empty"
PAGE_BREAK = "\f"
# Follows a hyphen that ended a line, where a reader has joined the lines. The cleaner removes it.
LINE_END = "\x02"

_YEAR = re.compile(r"(?<!\d)(?:1[5-9]|20)\d\d(?!\d)")
_BROKEN = re.compile(r"-(?<=\w-) *\n\s*(?=\w)")
_CONTROL = re.compile(r"[\x00-\x08\x0e-\x1a]")


class Record(NamedTuple):
    """One document of a file."""

    text: str
    id: str | None = None  # set where the file holds several documents
    title: str | None = None
    year: int | None = None
    source: str | None = None  # the journal, book or site that published it
    format: str = "text"  # `pages` has a PAGE_BREAK after each page; `conllu` is annotated already
    status: str = READ  # or why the document was set aside, as `kind: detail`
    member: str | None = None  # its path inside an archive
    remark: str | None = None  # what the user should know of a document that was read


@dataclass(frozen=True)
class Reading:
    """What a reader needs besides the bytes."""

    place: str = ""  # the file, for messages
    language: str = "en"
    text_columns: tuple[str, ...] = ()
    max_bytes: int = 1000 * 10**6
    cores: int = 1  # how many this file may keep busy
    max_seconds: int = 300

    def within(self, member: str) -> "Reading":
        return replace(self, place=f"{self.place}/{member}")


class UnreadableError(Exception):
    """A file cannot be read, and is set aside. The message is its status."""


def year_in(text: object) -> int | None:
    """Find the year in a date, however it is written."""
    found = _YEAR.search(str(text)) if text else None
    return int(found[0]) if found else None


def one_line(text: str | None) -> str | None:
    return " ".join((text or "").split()) or None


def paragraphs(blocks: Iterable[str]) -> str:
    """Join paragraphs, headings and cells so that none runs into the next."""
    marked = (_BROKEN.sub(f"-{LINE_END}", block) for block in blocks)
    return "\n\n".join(filter(None, map(one_line, marked)))


def as_text(data: bytes) -> str:
    """Decode a file that should be text."""
    text = decode(data)
    if len(_CONTROL.findall(text, 0, 2000)) > max(8, min(len(text), 2000) // 25):
        raise UnreadableError("not text: binary, or UTF-16 without its mark; save it as UTF-8")
    return text


def record_ids(columns: Iterable[Sequence[str | None]], count: int) -> Sequence[str | None]:
    """Name records by the first column that tells them all apart, or else by number."""
    distinct = (ids for ids in columns if all(ids) and len(set(ids)) == count)
    return next(distinct, None) or [str(number) for number in range(1, count + 1)]
