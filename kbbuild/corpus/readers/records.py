"""What every reader is given, and what it gives."""

import re
from collections.abc import Iterable
from dataclasses import dataclass
from typing import NamedTuple

READ, EMPTY = "read", "empty"
PAGE_BREAK = "\f"

_YEAR = re.compile(r"(?<!\d)(?:1[5-9]|20)\d\d(?!\d)")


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

    place: str  # the file, for messages
    language: str = "en"
    text_columns: tuple[str, ...] = ()
    max_bytes: int = 1000 * 10**6
    cores: int = 1  # how many this file may keep busy


class UnreadableError(Exception):
    """A file cannot be read, and is set aside. The message is its status."""


def year_in(text: object) -> int | None:
    """Find the year in a date, however it is written."""
    found = _YEAR.search(str(text))
    return int(found[0]) if found else None


def one_line(text: str | None) -> str | None:
    return " ".join((text or "").split()) or None


def paragraphs(blocks: Iterable[str | None]) -> str:
    """Join paragraphs, headings and cells so that none runs into the next."""
    return "\n\n".join(filter(None, map(one_line, blocks)))
