"""Plain text, CoNLL-U and JSON Lines."""

import json
import re

from kbbuild.corpus.readers.bibliographic import is_tagged, tagged_records
from kbbuild.corpus.readers.pages import text_pages
from kbbuild.corpus.readers.records import PAGE_BREAK, Reading, Record, as_text, record_ids, year_in
from kbbuild.corpus.readers.rows import is_export, read_delimited
from kbbuild.errors import BuildError

_LONGEST_TITLE = 150
_NEW_DOCUMENT = re.compile(r"^# newdoc(?: id *= *(.*?))? *$", re.MULTILINE)
_USUAL_KEYS = {"id", "title", "text", "source", "year", "date"}
_JSON = json.JSONDecoder(strict=False)


def read_plain(data: bytes, reading: Reading) -> list[Record]:
    """Read a text file. A short first paragraph that is no sentence is also its title.

    PubMed and Web of Science name their exports `.txt` too.
    """
    text = as_text(data)
    if is_tagged(text):
        return tagged_records(text)
    if is_export(text):
        return read_delimited(data, reading)
    first, gap, _ = text[:1000].strip().partition("\n\n")
    is_title = gap and len(first) <= _LONGEST_TITLE and "\n" not in first and first[-1] != "."
    title = first.strip() if is_title else None
    if PAGE_BREAK in text and (pages := text_pages(text)):
        return [Record(pages, title=title, format="pages")]
    return [Record(text, title=title)]


def read_conllu(data: bytes, reading: Reading) -> list[Record]:
    """Pass on text that is annotated already, cut where `# newdoc` starts a document."""
    text = as_text(data)
    before, *parts = _NEW_DOCUMENT.split(text)
    names, texts = parts[::2], parts[1::2]
    if len(texts) < 2:
        return [Record(text, format="conllu")]
    texts[0] = before + texts[0]
    return [
        Record(part, name, format="conllu")
        for name, part in zip(record_ids([names], len(texts)), texts, strict=True)
    ]


def read_json_lines(data: bytes, reading: Reading) -> list[Record]:
    """Read one document a line. A record without an `id` goes by its line number."""
    records = []
    for number, line in enumerate(as_text(data).split("\n"), 1):
        if not line or line.isspace():
            continue
        try:
            parsed = _JSON.decode(line)
        except json.JSONDecodeError as error:
            raise BuildError(
                f"{reading.place}, line {number}: not valid JSON ({error.msg}: column "
                f"{error.colno}). "
                'Each line must be one object, such as {"id": "a", "text": "..."}.'
            ) from None
        fields = parsed if isinstance(parsed, dict) else {}
        if not fields.keys() <= _USUAL_KEYS:
            fields = {key.strip().lower(): value for key, value in fields.items()}
        if not isinstance(fields.get("text", 0), str | None):
            raise BuildError(
                f"{reading.place}, line {number}: the record has no `text` string. "
                'Write each document as {"id": "a", "title": "...", "text": "..."}.'
            )
        values = [fields.get(key) for key in ("text", "id", "title", "source")]
        texts = ["" if value is None else str(value) for value in values]
        if (
            "\\ud" in line or "\\uD" in line
        ):  # JSON can escape half a pair, which no table can store
            texts = [value.encode(errors="replace").decode() for value in texts]
        text, name, title, source = texts
        year = year_in(fields.get("year") or fields.get("date"))
        records.append(Record(text, name or str(number), title or None, year, source or None))
    return records
