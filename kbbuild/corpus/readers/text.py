"""Plain text, CoNLL-U and JSON Lines."""

import json

from kbbuild.corpus.readers.records import Record
from kbbuild.errors import BuildError
from kbbuild.files import decode

_LONGEST_TITLE = 150


def read_plain(data: bytes, place: str) -> list[Record]:
    """Read a text file. A short first paragraph that is no sentence is also its title."""
    text = decode(data)
    first, gap, _ = text[:1000].strip().partition("\n\n")
    is_title = gap and len(first) <= _LONGEST_TITLE and "\n" not in first and first[-1] != "."
    return [Record(text, title=first.strip() if is_title else None)]


def read_conllu(data: bytes, place: str) -> list[Record]:
    """Pass on text that is annotated already."""
    return [Record(decode(data), format="conllu")]


def read_json_lines(data: bytes, place: str) -> list[Record]:
    """Read one document a line. A record without an `id` goes by its line number."""
    records = []
    for number, line in enumerate(decode(data).split("\n"), 1):
        if not line.strip():
            continue
        try:
            parsed = json.loads(line, strict=False)
        except json.JSONDecodeError as error:
            raise BuildError(
                f"{place}, line {number}: not valid JSON ({error.msg}: column {error.colno}). "
                'Each line must be one object, such as {"id": "a", "text": "..."}.'
            ) from None
        fields = {k.lower(): v for k, v in parsed.items()} if isinstance(parsed, dict) else {}
        if not isinstance(fields.get("text", 0), str | None):
            raise BuildError(
                f"{place}, line {number}: the record has no `text` string. "
                'Write each document as {"id": "a", "title": "...", "text": "..."}.'
            )
        text, name, title = (_text(fields.get(key)) for key in ("text", "id", "title"))
        records.append(Record(text.replace("\r\n", "\n"), name or str(number), title or None))
    return records


def _text(value: object) -> str:
    # JSON can escape half a surrogate pair, which no table can store.
    return "" if value is None else str(value).encode(errors="replace").decode()
