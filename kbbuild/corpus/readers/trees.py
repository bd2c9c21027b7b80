"""Parse XML safely, and turn a tree of elements into paragraphs."""

import html
import re
from collections.abc import Callable, Iterator
from enum import Enum, auto
from typing import TYPE_CHECKING

from kbbuild.corpus.readers.records import UnreadableError, as_text, one_line, paragraphs
from kbbuild.corpus.readers.superscripts import raised

if TYPE_CHECKING:
    from lxml.etree import _Element as Element

MAX_DEPTH = 256  # libxml2's own limit

_DECLARATION = re.compile(r"\A\s*<\?xml[^>]*>")
_BREAK, _GAP = "\0", "\1"  # XML cannot hold these
LINE_BREAK = "\u2028"
# Before a small letter, a line break only wraps a sentence.
_BREAKS = re.compile(rf"{_BREAK}|{LINE_BREAK}(?!\s{{0,40}}[a-zà-ÿ])")
# What is left where citations stood: "(; )", "[,]", "(see )".
_EMPTIED = re.compile(
    rf"(?<!\s)\s*+[(\[](?:see|also|e\.g\.|cf\.|refs?\.|[\s,;–-])*{_GAP}[\s,;–{_GAP}-]*[)\]]"
)
_GAPS = re.compile(rf"{_GAP}(?:\s*[,;–-]\s*{_GAP})+")
_LOOSE = re.compile(rf"(?<!\s)\s*+{_GAP}(?=[.,;:)])")


class Role(Enum):
    BLOCK = auto()  # starts and ends a paragraph
    INLINE = auto()
    RAISED = auto()
    FLOAT = auto()  # a note or figure: it follows the paragraph that it interrupts
    SKIPPED = auto()


def without_declaration(text: str) -> str:
    """Drop the XML declaration, whose encoding no longer holds once the file is decoded."""
    return _DECLARATION.sub("", text)


def parse_xml(data: bytes) -> "Element":
    """Parse XML without loading a DTD or expanding an entity."""
    from lxml import etree

    parser = etree.XMLParser(
        resolve_entities=False, no_network=True, remove_comments=True, remove_pis=True
    )
    try:
        return etree.fromstring(without_declaration(as_text(data)), parser)
    except etree.XMLSyntaxError as error:
        if "Excessive depth" in error.msg:
            raise UnreadableError(f"too deep: XML nests more than {MAX_DEPTH} deep") from None
        raise UnreadableError(f"damaged: not well-formed XML ({one_line(error.msg)})") from None


def name_of(element: "Element") -> str:
    """Give an element's name without its namespace; "" for an entity or a comment."""
    return element.tag.rpartition("}")[2] if isinstance(element.tag, str) else ""


def first_text(root: "Element", *paths: str) -> str | None:
    """Give the text at the first path that has any. Steps match in any namespace."""
    for path in paths:
        for element in root.iterfind(".//" + re.sub(r"(^|/)(?=\w)", r"\1{*}", path)):
            if text := one_line(tree_text(element, _in_title)):
                return text
    return None


def tree_text(root: "Element", role_of: Callable[["Element"], Role]) -> str:
    """Give the text below an element, a paragraph to each block."""
    floats: list[str] = []

    def content(element: "Element") -> Iterator[str]:
        yield element.text or ""
        for child in element:
            role = role_of(child) if isinstance(child.tag, str) else None
            if role is None:
                yield _entity(child)
            elif role is Role.SKIPPED:
                yield _GAP
            elif role is Role.INLINE:
                yield "".join(content(child))
            elif role is Role.RAISED:
                yield raised("".join(content(child)))
            else:
                waiting = floats.copy()
                floats.clear()
                block = _BREAK.join(["", "".join(content(child)), *floats, ""])
                floats[:] = [*waiting, block] if role is Role.FLOAT else waiting
                yield "" if role is Role.FLOAT else block
            yield child.tail or ""

    text = _BREAK.join(["".join(content(root)), *floats])
    text = _LOOSE.sub("", _GAPS.sub(_GAP, _EMPTIED.sub("", text)))
    return paragraphs(_BREAKS.split(text.replace(_GAP, "")))


def _in_title(element: "Element") -> Role:
    name = name_of(element)
    return Role.SKIPPED if name in ("xref", "fn", "note") else Role.INLINE


def _entity(node: "Element") -> str:
    """Give an entity that HTML knows, or that the file itself spells out. Others give nothing."""
    written = node.text or ""
    if not written.startswith("&"):
        return ""
    dtd = node.getroottree().docinfo.internalDTD
    declared = (e.content for e in (dtd.iterentities() if dtd else ()) if f"&{e.name};" == written)
    text = html.unescape(next(declared, written) or "")
    return "" if re.search(r"&[\w.-]+;|<", text) else text
