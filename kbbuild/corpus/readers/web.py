"""HTML: the main text of a page, without its navigation, code and notes' marks."""

from typing import TYPE_CHECKING

from kbbuild.corpus.readers.records import (
    Reading,
    Record,
    UnreadableError,
    as_text,
    one_line,
    year_in,
)
from kbbuild.corpus.readers.superscripts import raised
from kbbuild.corpus.readers.trees import (
    LINE_BREAK,
    MAX_DEPTH,
    Role,
    name_of,
    tree_text,
    without_declaration,
)

if TYPE_CHECKING:
    from lxml.etree import _Element as Element
    from lxml.html import HtmlElement

_BLOCKS = set(
    "p div h1 h2 h3 h4 h5 h6 li dt dd td th tr caption figcaption blockquote section article main "
    "header table ul ol dl hr details summary address center body "
    "head item cell row list quote".split()  # the last as trafilatura names them
)
_NOT_TEXT = """
    //script | //style | //template | //noscript | //svg | //math | //pre | //code | //kbd
    | //button | //nav | //footer | //aside | //select | //del | //s | //*[@hidden]
    | //body/header[not(.//h1) or .//nav] | //sup[.//a] | //a[sup]
    | //*[@role="navigation" or @role="banner" or @role="contentinfo" or @role="doc-bibliography"]
    | //*[contains(@class, "mw-editsection") or contains(@class, "headerlink")]
    | //*[@class="references" or @class="ref-list" or @id="refs"]
"""
_LINKS = 0.8  # of its characters
_SHORT_PAGE = 300  # characters; trafilatura cannot judge less


def read_html(data: bytes, reading: Reading) -> list[Record]:
    from trafilatura import bare_extraction
    from trafilatura.settings import Document

    if (page := parse_html(as_text(data))) is None:
        return []

    def meta(*names: str) -> str | None:
        found = (page.xpath("//meta[@name=$n or @property=$n]/@content", n=name) for name in names)
        return one_line(next((values[0] for values in found if values), None))

    title = meta("citation_title", "og:title", "dc.title", "DC.title")
    title = title or one_line(page.findtext(".//title") or page.xpath("string(//h1)"))
    date = meta("citation_publication_date", "citation_date", "article:published_time", "dc.date")
    year = year_in(date or meta("date", "DC.date") or page.xpath("string(//time/@datetime)"))
    source = meta("citation_journal_title", "og:site_name")
    _drop_links(page)
    text = html_text(page)
    if len(text) > _SHORT_PAGE:
        main = bare_extraction(page, include_comments=False, favor_recall=True, fast=True)
        found = tree_text(main.body, _role) if isinstance(main, Document) else ""
        text = _spanned(text, found, one_line(page.xpath("string(//h1)")), title)
    return [Record(text, title=title, year=year, source=source)]


def _drop_links(page: "HtmlElement") -> None:
    """Drop the blocks that are little but links: menus, lists of contents and the like."""
    for block in list(page.iter("ul", "ol", "table", "div", "p")):
        links = sum(len("".join(a.text_content().split())) for a in block.iterfind(".//a[@href]"))
        if links and links > _LINKS * len("".join(block.text_content().split())):
            block.drop_tree()


def _spanned(text: str, main: str, *titles: str | None) -> str:
    """Give a page's text from the first block of its main text to the last.

    trafilatura finds the main text well, but at times leaves out headings and lists inside it.
    """
    blocks, wanted = text.split("\n\n"), set(main.split("\n\n"))
    found = [at for at, block in enumerate(blocks) if block in wanted]
    if 2 * sum(len(blocks[at]) for at in found) > len(main):
        # The text starts at its heading, if that is near; what stands above is the site's own.
        near = range(max(found[0] - 3, 0), min(found[0] + 3, found[-1]))
        headed = (
            at
            for at in near
            if blocks[at] in titles and sum(map(len, blocks[found[0] : at])) < len(main) / 3
        )
        return "\n\n".join(blocks[max(headed, default=found[0]) : found[-1] + 1])
    # In one piece, it is trafilatura's last resort: the whole page, run together.
    return main if len(wanted) > 1 else text


def parse_html(text: str) -> "HtmlElement | None":
    """Parse a page, and drop what is never running text."""
    from lxml import etree, html

    try:
        parser = html.HTMLParser(remove_comments=True, remove_pis=True)
        page = html.document_fromstring(without_declaration(text).replace("\0", ""), parser)
    except etree.ParserError:  # no element at all
        return None
    if any("Excessive depth" in error.message for error in parser.error_log):
        raise UnreadableError(f"too deep: HTML nests more than {MAX_DEPTH} deep")
    for element in page.xpath(_NOT_TEXT):
        if element.getparent() is not None:
            element.drop_tree()
    for element in list(page.iter("sup")):
        element.text = raised(element.text or "")
        element.drop_tag()
    return page


def html_text(page: "HtmlElement") -> str:
    """Give all the text of a page's body."""
    body = page.find("body")
    return "" if body is None else tree_text(body, _role)


def _role(element: "Element") -> Role:
    name = name_of(element)
    if name in ("br", "lb"):
        element.text = LINE_BREAK
    return Role.BLOCK if name in _BLOCKS else Role.INLINE
