"""DOCX: the body with its tables, text boxes and notes, as it reads with all changes accepted."""

import posixpath
import re
from typing import TYPE_CHECKING

from kbbuild.corpus.readers.archives import Allowance, open_zip
from kbbuild.corpus.readers.records import Reading, Record, UnreadableError, year_in
from kbbuild.corpus.readers.trees import LINE_BREAK, Role, first_text, name_of, parse_xml, tree_text

if TYPE_CHECKING:
    from lxml.etree import _Element as Element

# `Fallback` repeats a text box for older programs.
_SKIPPED = {"del", "moveFrom", "instrText", "oMath", "oMathPara", "Fallback", "pPr", "rPr", "sdtPr"}
_SKIPPED |= {"rt"}  # a phonetic guide
_CHARACTERS = dict.fromkeys(["tab", "ptab", "br", "cr"], LINE_BREAK) | {"noBreakHyphen": "-"}
_SKIPPED_STYLE = re.compile(
    r"toc \d|contents \d|table of figures|.*bibliography.*|source code|html preformatted|index \d"
)


def read_docx(data: bytes, reading: Reading) -> list[Record]:
    """Read a Word document. Headers, footers and comments are in parts that are never opened."""
    archive = open_zip(data, Allowance(len(data), reading.max_bytes), "DOCX")

    def part(name: str) -> list["Element"]:
        return [parse_xml(archive.read(name))] if name in archive.namelist() else []

    links = [link for root in part("_rels/.rels") for link in root]
    main = [
        link.get("Target") for link in links if link.get("Type", "").endswith("/officeDocument")
    ]
    body = part(main[0].lstrip("/")) if main else []
    if not body or name_of(body[0]) != "document":
        raise UnreadableError("damaged: a zip file with no Word document in it")
    folder = posixpath.dirname(main[0].lstrip("/"))
    styles = {
        _attribute(style, "styleId"): _setting(style, "{*}name").lower()
        for root in part(f"{folder}/styles.xml")
        for style in root.iter("{*}style")
    }

    def style_of(paragraph: "Element") -> str:
        return styles.get(_setting(paragraph, "{*}pPr/{*}pStyle"), "")

    def role(element: "Element") -> Role:
        name = name_of(element)
        if name == "p":
            return Role.SKIPPED if _SKIPPED_STYLE.fullmatch(style_of(element)) else Role.BLOCK
        if name == "r":
            hidden = element.find("{*}rPr/{*}vanish")
            if hidden is not None and _attribute(hidden, "val") not in ("0", "false"):
                return Role.SKIPPED
            if _setting(element, "{*}rPr/{*}vertAlign") == "superscript":
                return Role.RAISED
        return (
            Role.SKIPPED
            if name in _SKIPPED
            else Role.FLOAT
            if name == "txbxContent"
            else Role.INLINE
        )

    roots = body + part(f"{folder}/footnotes.xml") + part(f"{folder}/endnotes.xml")
    for element in (element for root in roots for element in root.iter("{*}*")):
        # Only these hold text; space between other elements is the XML's own layout.
        name = name_of(element)
        element.text, element.tail = element.text if name == "t" else _CHARACTERS.get(name), None
    text = "\n\n".join(filter(None, (tree_text(root, role) for root in roots)))
    titles = (p for p in body[0].iter("{*}p") if style_of(p) in ("title", "heading 1"))
    core = part("docProps/core.xml")
    title = core and first_text(core[0], "title")
    return [
        Record(
            text,
            title=title or next((tree_text(p, role) for p in titles), None) or None,
            year=year_in(core and first_text(core[0], "created")),
        )
    ]


def _attribute(element: "Element", name: str) -> str:
    return next((v for key, v in element.items() if key.rpartition("}")[2] == name), "")


def _setting(element: "Element", path: str) -> str:
    found = element.find(path)
    return "" if found is None else _attribute(found, "val")
