"""Read a PDF into pages of clean paragraphs, with its title, year and source."""

import re
import unicodedata
from collections import Counter
from functools import partial
from typing import TYPE_CHECKING

from kbbuild.corpus.readers.pdf.blocks import page_blocks
from kbbuild.corpus.readers.pdf.furniture import without_furniture
from kbbuild.corpus.readers.pdf.imprint import own_text
from kbbuild.corpus.readers.pdf.lines import Page, read_page
from kbbuild.corpus.readers.pdf.paragraphs import Paragraph, joined_paragraphs
from kbbuild.corpus.readers.records import (
    PAGE_BREAK,
    Reading,
    Record,
    UnreadableError,
    one_line,
    year_in,
)
from kbbuild.isolation import Lost, isolated_map

if TYPE_CHECKING:
    from pypdfium2 import PdfDocument

_PAGES_A_CORE = 40  # fewer are read before another process has started
# TeX draws an accent and then its letter.
_ACCENTS = dict(zip("´`¨ˆ˜¸ˇ˚", "\u0301\u0300\u0308\u0302\u0303\u0327\u030c\u030a", strict=True))
_LOOSE_ACCENT = re.compile("([´`¨ˆ˜¸ˇ˚])(?<![^a-z]`)([A-Za-zı])")
_FILE_NAME = re.compile(r"\.\w{2,4}$|^untitled|^Microsoft |^\S*$", re.IGNORECASE)


def read_pdf(data: bytes, reading: Reading) -> list[Record]:
    with _open(data) as document:
        count, details = len(document), document.get_metadata_dict()
        cores = min(reading.cores, count // _PAGES_A_CORE)
        pages = [read_page(page) for page in document] if cores < 2 else []
    if cores >= 2:
        parts = [range(count * n // cores, count * (n + 1) // cores) for n in range(cores)]
        for part in isolated_map(partial(_read_pages, data), parts, seconds=reading.max_seconds):
            if isinstance(part, Lost):
                raise UnreadableError(part.status)
            pages += part
    found = joined_paragraphs([page_blocks(lines) for lines in without_furniture(pages)])
    texts: list[list[str]] = [[] for _ in pages]
    for paragraph in found:
        if text := own_text(paragraph):
            texts[paragraph.page].append(text)
    text = _whole(PAGE_BREAK.join("\n\n".join(page) for page in texts))
    sample = "".join(text[:: len(text) // 3000 + 1].split())
    if not sample:
        raise UnreadableError("no text: a scan or a picture; run OCR on it")
    if sum(map(str.isalpha, sample)) < 0.3 * len(sample):
        raise UnreadableError("no text: its fonts do not say what letters they draw; run OCR on it")
    blank = sum(not page.lines for page in pages)
    journal = re.match(r"(.{4,100}?),? (?:doi:|\d+ \(\d{4}\))", details["Subject"])
    return [
        Record(
            text,
            title=_whole(_title(details["Title"], found) or "") or None,
            year=_year(pages[0], details["CreationDate"]),
            source=journal[1] if journal else None,
            format="pages",
            remark=f"{blank} of {count} pages have no text; if they are scans, run OCR"
            if blank > count / 10
            else None,
        )
    ]


def _open(data: bytes) -> "PdfDocument":
    from pypdfium2 import PdfDocument, PdfiumError, raw

    if b"%PDF-" not in data[:1024]:
        raise UnreadableError("damaged: not a PDF file; fetch it again")
    # PDFium would mend a file that was cut short, and give part of it.
    if b"%%EOF" not in data.rstrip(b"\0")[-4096:]:
        raise UnreadableError("damaged: the PDF is truncated; fetch it again")
    try:
        return PdfDocument(data)
    except PdfiumError as error:
        if error.err_code in (raw.FPDF_ERR_PASSWORD, raw.FPDF_ERR_SECURITY):
            raise UnreadableError("encrypted: save it without its password") from None
        raise UnreadableError("damaged: not a readable PDF; fetch it again") from None


def _read_pages(data: bytes, numbers: range) -> list[Page]:
    with _open(data) as document:
        return [read_page(document[number]) for number in numbers]


def _whole(text: str) -> str:
    """Put accents on their letters, and the halves of surrogate pairs together."""

    def accented(found: re.Match[str]) -> str:
        letter = unicodedata.normalize("NFC", found[2].replace("ı", "i") + _ACCENTS[found[1]])
        # In it´s, the accent is an apostrophe.
        return letter if len(letter) == 1 and found[0] != "´s" else found[0]

    text = _LOOSE_ACCENT.sub(accented, text)
    return text.encode("utf-16", "surrogatepass").decode("utf-16", "ignore")


def _title(stated: str, found: list[Paragraph]) -> str | None:
    """Give the stated title, or else the largest print of the first page."""
    if not _FILE_NAME.search(stated.strip()):
        return one_line(stated)
    first = [p for p in found if p.page == 0 and 3 < len(p.text) < 300]
    sizes = Counter(round(p.size) for p in found[:200] for _ in p.pieces)
    largest = max(first, key=lambda paragraph: paragraph.size, default=None)
    return (
        one_line(largest.text)
        if largest and largest.size > 1.1 * max(sizes, key=sizes.__getitem__)
        else None
    )


def _year(first: Page, created: str) -> int | None:
    """Give the year of the copyright or publication line, or else that of the file."""
    stated = (re.search(r"(?:©|Copyright|Published).{0,40}", line.text) for line in first.lines)
    years = (year_in(found[0]) for found in stated if found)
    return next(filter(None, years), year_in(created.removeprefix("D:")[:4]))
