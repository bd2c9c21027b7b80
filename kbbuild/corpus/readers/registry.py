"""Choose a file's reader by its extension, and unpack archives in memory."""

from collections.abc import Callable
from pathlib import PurePosixPath

from kbbuild.corpus.readers.archives import Allowance, gunzip, zip_members
from kbbuild.corpus.readers.bibliographic import read_tagged
from kbbuild.corpus.readers.markup import read_markdown, read_rst
from kbbuild.corpus.readers.pdf.document import read_pdf
from kbbuild.corpus.readers.records import EMPTY, READ, Reading, Record, UnreadableError
from kbbuild.corpus.readers.rows import read_delimited, read_workbook
from kbbuild.corpus.readers.text import read_conllu, read_json_lines, read_plain
from kbbuild.corpus.readers.web import read_html
from kbbuild.corpus.readers.word import read_docx
from kbbuild.corpus.readers.xml_formats import read_xml
from kbbuild.errors import BuildError
from kbbuild.inputs.cells import WORKBOOKS

Reader = Callable[[bytes, Reading], list[Record]]

# Each reader imports its library when it is first called.
_EXTENSIONS: dict[Reader, str] = {
    read_plain: ".txt .text",
    read_json_lines: ".jsonl .ndjson",
    read_conllu: ".conllu",
    read_pdf: ".pdf",
    read_docx: ".docx .docm",
    read_html: ".html .htm .xhtml",
    read_xml: ".xml .nxml .jats .tei .tmx",
    read_markdown: ".md .markdown .mdown .mkd .mdx .rmd .qmd",
    read_rst: ".rst .rest",
    read_delimited: ".csv .tsv .tab",
    read_workbook: " ".join(WORKBOOKS),
    read_tagged: ".ris .nbib .medline .ciw",
}
READERS = {suffix: read for read, suffixes in _EXTENSIONS.items() for suffix in suffixes.split()}
_PLAIN = (None, read_plain, read_json_lines, read_conllu, read_delimited, read_tagged)
MAX_NESTING = 4

_CONVERT = dict.fromkeys([".doc", ".odt", ".rtf", ".pages", ".ppt", ".pptx"], "DOCX or PDF")
_CONVERT |= dict.fromkeys([".7z", ".rar", ".tar", ".tgz", ".bz2", ".xz"], "zip")
_CONVERT |= {".json": "JSON Lines", ".bib": "RIS"}


def extension(name: str) -> str:
    """Give the part of a name that decides how it is read, such as `.jsonl.gz`."""
    stem, dot, suffix = name.lower().rpartition("/")[2].rpartition(".")
    return extension(stem) + ".gz" if dot and suffix == "gz" else dot and dot + suffix


def is_readable(name: str) -> bool:
    return extension(name).replace(".gz", "") in (*READERS, ".zip")


def needs_isolation(name: str) -> bool:
    """Say whether a file goes through a parser that is slow, or that could crash or hang."""
    suffix = extension(name).replace(".gz", "")
    return suffix == ".zip" or READERS.get(suffix) not in _PLAIN


def read_records(name: str, data: bytes, reading: Reading) -> list[Record]:
    """Read the documents of one file. A file that gives none keeps a row that says why."""
    return _read(name, data, reading, Allowance(len(data), reading.max_bytes), 0)


def _read(name: str, data: bytes, reading: Reading, room: Allowance, depth: int) -> list[Record]:
    try:
        records = _by_extension(name, data, reading, room, depth) or [Record("")]
    except UnreadableError as error:
        return [Record("", status=str(error))]
    except BuildError:
        raise
    except Exception as error:  # parsers fail on damaged files in more ways than they document
        detail = " ".join(str(error).split())[:200] or type(error).__name__
        return [Record("", status=f"damaged: {detail}")]
    return [
        r._replace(text="", status=EMPTY) if r.status == READ and _is_blank(r.text) else r
        for r in records
    ]


def _by_extension(
    name: str, data: bytes, reading: Reading, room: Allowance, depth: int
) -> list[Record]:
    suffix = extension(name)
    if depth > MAX_NESTING:
        raise UnreadableError(f"too deep: archives nest more than {MAX_NESTING} deep")
    if not is_readable(name):
        kind = suffix.replace(".gz", "")
        remedy = f": save it as {_CONVERT[kind]}" if kind in _CONVERT else ""
        raise UnreadableError(f"unknown format{remedy}")
    if suffix.endswith(".gz"):
        return _read(name[:-3], gunzip(data, room), reading, room, depth + 1)
    if suffix == ".zip":
        records = []
        for member, content in zip_members(data, room):
            if isinstance(content, UnreadableError):
                found = [Record("", status=str(content))]
            else:
                found = _read(member, content, reading.within(member), room, depth + 1)
            records += [
                r._replace(member=str(PurePosixPath(member, r.member or ""))) for r in found
            ]
        return records
    return READERS[suffix](data, reading)


def _is_blank(text: str) -> bool:
    return not text or text.isspace()
