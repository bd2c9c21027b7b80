"""Tables in which each row is a document: CSV, TSV and workbooks."""

import re
from collections.abc import Iterator, Sequence

from kbbuild.corpus.readers.archives import Allowance, open_zip
from kbbuild.corpus.readers.bibliographic import titled_abstract
from kbbuild.corpus.readers.records import (
    Reading,
    Record,
    UnreadableError,
    as_text,
    one_line,
    record_ids,
    year_in,
)
from kbbuild.errors import BuildError
from kbbuild.inputs.cells import Row, column_name, split_top, text_readings, workbook_sheets

# In order of preference. The two-letter names are Web of Science's.
_ABSTRACTS = "abstract abstracts abstract_note abstract_text ab".split()
_TEXTS = (
    "text full_text fulltext body content description summary sentence paragraph "
    "texte résumé texto resumen descripción zusammenfassung beschreibung tekst samenvatting"
).split()
_TITLES = (
    "title article_title document_title item_title ti headline titre título titel name"
).split()
_YEARS = "year publication_year py pub_year date publication_date année año jahr jaar".split()
_SOURCES = "source_title publication_title journal journal/book so source publisher".split()
_IDS = "id document_id eid pmid ut ut_(unique_wos_id) pui key doi".split()

_EXPORT = re.compile(r'"?(?:PT\tAU\t|(?:[^\t\n]{1,40}\t)+"?Abstract"?[\t\n])')
_LOWER_WORD = re.compile(r"(?<!\S)[a-zà-ÿ]{2,}(?!\S)")
_SAMPLED = 200
_PROSE_WORDS = 3  # in lower case, in an average cell


def is_export(text: str) -> bool:
    """Say whether a text starts with the tab-separated header of a bibliographic export."""
    return bool(_EXPORT.match(text, 0, 3000))


def read_delimited(data: bytes, reading: Reading) -> list[Record]:
    readings = text_readings(as_text(data), reading.place)
    known = {*_ABSTRACTS, *_TEXTS, *_TITLES, *map(column_name, reading.text_columns)}
    _, top, rest = max(readings, key=lambda found: _fit(found[0], found[1], known))
    try:
        return _documents(top, rest, reading) if top else []
    except BuildError as error:
        raise UnreadableError(f"damaged: {str(error).removeprefix(f'{reading.place}, ')}") from None


def read_workbook(data: bytes, reading: Reading) -> list[Record]:
    """Read every sheet. Where several hold text, an id starts with its sheet's name."""
    if data.startswith(b"PK"):
        open_zip(data, Allowance(len(data), reading.max_bytes), "XLSX")
    try:
        sheets = workbook_sheets(data, reading.place)
    except BuildError as error:
        kind = "encrypted" if "password" in str(error) else "damaged"
        raise UnreadableError(kind + str(error).removeprefix(reading.place)) from None
    found: dict[str, list[Record]] = {}
    faults: dict[str, UnreadableError] = {}
    for name, rows in sheets.items():
        try:
            found |= {name: _documents(*split_top(iter(rows)), reading)} if rows else {}
        except UnreadableError as error:
            faults[name] = error
    if faults and not found:
        raise next(iter(faults.values()))
    records = [
        record._replace(id=f"{name}!{record.id}") if len(found) > 1 else record
        for name, of_sheet in found.items()
        for record in of_sheet
    ]
    if faults and records:
        records[0] = records[0]._replace(remark=f"no text column in sheet {', '.join(faults)}")
    return records


def _fit(separator: str, top: list[Row], known: set[str]) -> tuple[int, bool, int]:
    """Rate a separator: by the width of a header that it reveals, then by rows of equal width."""
    headers = (cells for _, cells in top if any(column_name(cell[:60]) in known for cell in cells))
    width = max(map(len, headers), default=0)
    widths = [len(cells) for _, cells in top]
    regular = max((widths.count(width) for width in set(widths) if width > 1), default=0)
    # In a single column, commas are part of the text.
    return width, width == 1 and separator == "\t", regular


def _documents(top: list[Row], rows: Iterator[Row], reading: Reading) -> list[Record]:
    named = [column_name(name) for name in reading.text_columns]
    at = _header_row([cells for _, cells in top], named)
    header = [column_name(cell) for cell in top[at][1]]
    body = [*top[at + 1 :], *rows]
    for line, cells in body:
        if any(cell.strip() for cell in cells[len(header) :]):
            raise UnreadableError(
                f"damaged: line {line} has {len(cells)} cells, and the header has {len(header)}; "
                "put double quotes around a value that contains the separator"
            )

    def column(name: str) -> list[str]:
        index = header.index(name)
        return [cells[index].strip() if index < len(cells) else "" for _, cells in body]

    def present(names: Sequence[str]) -> list[str]:
        return [name for name in names if name in header]

    def first(names: Sequence[str]) -> list[str]:
        return column(found[0]) if (found := present(names)) else [""] * len(body)

    titles, remark = first(_TITLES), None
    chosen = present(named)
    if not chosen and present(_ABSTRACTS):
        texts = list(map(titled_abstract, titles, first(_ABSTRACTS)))
    else:
        if not chosen and not named and not (chosen := present(_TEXTS)):
            chosen = [name for name in header if _is_prose(column(name))]
            remark = f"took the text from {', '.join(chosen)}; `corpus.text_columns` names others"
        if not chosen:
            raise UnreadableError(
                f"no text column: {f'{named[0]} is not' if named else 'no prose'} among "
                f"{', '.join(filter(None, header))[:200]}; name one in `corpus.text_columns`"
            )
        cells_of_rows = zip(*map(column, chosen), strict=True)
        texts = ["\n\n".join(dict.fromkeys(filter(None, cells))) for cells in cells_of_rows]
    ids = record_ids(map(column, present(_IDS)), len(body))
    years = first(_YEARS + [name for name in header if name.endswith(("_year", "_date"))])
    return [
        Record(text, name, one_line(title), year_in(year), one_line(source), remark=remark)
        for text, name, title, year, source in zip(
            texts, ids, titles, years, first(_SOURCES), strict=True
        )
    ]


def _header_row(top: list[list[str]], named: list[str]) -> int:
    """Find the first row that names a known column, or else that is about as full as any."""
    filled = [sum(bool(cell.strip()) for cell in cells) for cells in top]
    full = [at for at, count in enumerate(filled) if 2 * count > max(filled)]
    known = {*named, *_ABSTRACTS, *_TEXTS}
    return next((at for at in full if known.intersection(map(column_name, top[at]))), full[0])


def _is_prose(cells: list[str]) -> bool:
    sample = [cell for cell in cells if cell][:_SAMPLED]
    words = sum(len(_LOWER_WORD.findall(cell)) for cell in sample)
    return words > _PROSE_WORDS * len(sample) and 2 * len(set(sample)) > len(sample)
