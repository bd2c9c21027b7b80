"""Bibliographic records with tagged lines: RIS, MEDLINE and Web of Science's plain text.

The three differ only in their tags and in the mark after a tag, so one parser reads them all.
"""

import re

from kbbuild.corpus.readers.records import (
    Reading,
    Record,
    UnreadableError,
    as_text,
    one_line,
    record_ids,
    year_in,
)

Fields = dict[str, str]

_DASHED = re.compile(r"^(?=.{3,4}[-–])([A-Z][A-Z0-9]{1,3})[ \xa0]*[-–](?:[ \xa0]|$)", re.MULTILINE)
_SPACED = re.compile(r"^([A-Z][A-Z0-9])(?: |$)", re.MULTILINE)
_DASHED_START = re.compile(r"^(?:TY {1,2}- [A-Z]+ *|PMID- \d+ *)\n[A-Z0-9 ]{3,4}- ", re.MULTILINE)
_SPACED_START = re.compile(r"\s*(?:FN .*\nVR |PT [A-Z] *\n[A-Z]{2} )")
_OPENERS = ("TY", "PMID")

_NO_ABSTRACT = re.compile(r"\[?no abstract(?: available)?\.?\]?", re.IGNORECASE)
_RIGHTS = re.compile(
    r"(?:Copyright )?(?:©|\([Cc]\)(?= (?:19|20)\d\d\b))(?s:.){0,250}\Z"
    r"|Copyright (?:19|20)\d\d(?s:.){0,150}\Z|Published by (?:Elsevier|Oxford)(?s:.){0,150}\Z"
)
_PART = re.compile(
    r"(?:^|(?<=[.?!] ))(?:[A-Z][A-Z /&,]{2,40}|(?:Background|Objective|Aim|Purpose|Introduction|"
    r"Method|Result|Finding|Discussion|Conclusion|Significance)[\w /]{0,30}): +(?=[A-Z0-9])"
)


def read_tagged(data: bytes, reading: Reading) -> list[Record]:
    text = as_text(data)
    if text.strip() and not is_tagged(text):
        raise UnreadableError("damaged: no RIS or MEDLINE record (`TY  - ` or `PMID- `) starts it")
    return tagged_records(text)


def is_tagged(text: str) -> bool:
    return bool(_DASHED_START.search(text, 0, 1000) or _SPACED_START.match(text))


def tagged_records(text: str) -> list[Record]:
    """Make a document of each record's title and abstract."""
    spaced = bool(_SPACED_START.match(text))
    _, *parts = (_SPACED if spaced else _DASHED).split(text)
    entries: list[Fields] = []
    for tag, value in zip(parts[::2], parts[1::2], strict=True):
        if tag in (("PT",) if spaced else _OPENERS):
            entries.append({})
        if entries:
            before = entries[-1].get(tag, "") if tag == "AB" else ""
            entries[-1][tag] = " ".join([before, *value.split()]).strip()

    def first(entry: Fields, tags: str) -> str | None:
        return next(filter(None, map(entry.get, tags.split())), None)

    columns = ([entry.get(tag) for entry in entries] for tag in ("PMID", "UT", "ID", "AN", "DO"))
    records = []
    for name, entry in zip(record_ids(columns, len(entries)), entries, strict=True):
        title = first(entry, "TI T1 BTI CT")
        records.append(
            Record(
                titled_abstract(title, first(entry, "AB N2 OAB") or ""),
                name,
                title,
                year_in(first(entry, "PY Y1 DP DA")) or year_in(entry.get("DA")),
                first(entry, "JT T2 JF JO JA TA SO PB"),
            )
        )
    return records


def titled_abstract(title: str | None, abstract: str) -> str:
    """Join a title and an abstract, without the labels of its parts or its copyright line."""
    abstract = "" if _NO_ABSTRACT.fullmatch(abstract) else abstract
    if rights := _RIGHTS.search(abstract, max(len(abstract) - 300, 1)):
        abstract = abstract[: rights.start()]
    if ": " in abstract and len(_PART.findall(abstract)) > 1:
        abstract = _PART.sub("\n\n", abstract)
    return "\n\n".join(filter(None, [one_line(title), abstract.strip()]))
