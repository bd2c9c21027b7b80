"""The XML formats, told apart by their root: JATS, TEI, TMX and PubMed's own."""

import re
from typing import TYPE_CHECKING

from kbbuild.corpus.readers.bibliographic import titled_abstract
from kbbuild.corpus.readers.records import Reading, Record, UnreadableError, record_ids, year_in
from kbbuild.corpus.readers.trees import Role, first_text, name_of, parse_xml, tree_text
from kbbuild.corpus.readers.web import read_html

if TYPE_CHECKING:
    from lxml.etree import _Element as Element

_LANGUAGE = "{http://www.w3.org/XML/1998/namespace}lang"


def _roles(**names: str) -> dict[str, Role]:
    return {name: Role[role.upper()] for role, listed in names.items() for name in listed.split()}


# Any other element is inline.
_JATS = _roles(
    block="p title sec td th tr list-item term def def-item caption disp-quote break abstract kwd "
    "article-title subtitle verse-line app glossary statement speech attrib book-part",
    raised="sup",
    float="fig table-wrap fn boxed-text fig-group",
    skipped="ref-list ref label math tex-math disp-formula inline-formula code preformat object-id "
    "supplementary-material media graphic permissions alt-text element-citation mixed-citation "
    "contrib-group aff uri email",
)
_TEI = _roles(
    block="p head div ab l lg item cell row label sp speaker figDesc list table titlePart entry "
    "def form trailer opener closer byline u abstract",
    float="note figure",
    skipped="listBibl bibl biblStruct fw formula del sic orig rdg code egXML eg gap teiHeader",
)
_TEI_SKIPPED_TYPES = ("bibr", "foot", "references", "bibliography", "contents", "codeblock")
_TMX_CODES = ("bpt", "ept", "ph", "it", "ut")
# Some tools write their inline tags as text: <a0>, </a0>, <x1/>, {1}.
_TMX_PLACEHOLDER = re.compile(r"</?[a-z]{1,3}\d+/?>|\{\d+\}")


def read_xml(data: bytes, reading: Reading) -> list[Record]:
    if not data.strip():
        return []
    root = parse_xml(data)
    match kind := name_of(root):
        case "article" | "book" | "book-part-wrapper":
            return [_jats(root)]
        case "pmc-articleset" | "articles":
            return _numbered([_jats(article) for article in root.iterfind("{*}article")])
        case "TEI" | "TEI.2":
            return [_tei(root)]
        case "teiCorpus":
            return _numbered([_tei(text) for text in root.iterfind(".//{*}TEI")])
        case "PubmedArticleSet":
            return _numbered([_pubmed(entry) for entry in root.iterfind("*/{*}Article/..")])
        case "tmx":
            return [_tmx(root, reading.language)]
        case "html":
            return read_html(data, reading)
    raise UnreadableError(f"unknown format: XML with the root <{kind}> is not JATS, TEI or TMX")


def _numbered(records: list[Record]) -> list[Record]:
    ids = record_ids([[record.id for record in records]], len(records))
    return [record._replace(id=name) for record, name in zip(records, ids, strict=True)]


def _joined(*texts: str | None) -> str:
    return "\n\n".join(filter(None, texts))


def _jats(root: "Element") -> Record:
    def role(element: "Element") -> Role:
        name = name_of(element)
        if name == "xref" and element.get("ref-type") in ("bibr", "fn", "table-fn", "aff"):
            # "Smith et al. (2010) found" needs its subject.
            is_narrative = re.search(r"[^\W\d]{2}.*\(\d{4}", "".join(element.itertext()))
            return Role.INLINE if is_narrative else Role.SKIPPED
        return _JATS.get(name, Role.INLINE)

    title = first_text(root, "title-group/article-title", "book-title", "title-group/title")
    parts = ["{*}front/*/{*}abstract", "{*}body", "{*}book-body", "{*}book-part"]
    parts += ["{*}floats-group", "{*}back"]
    texts = [tree_text(part, role) for path in parts for part in root.iterfind(path)]
    if not texts and len(root) and root.find("{*}front") is None:
        raise UnreadableError(f"unknown format: this <{name_of(root)}> is not JATS")
    return Record(
        _joined(title, *texts),
        title=title,
        year=year_in(first_text(root, "pub-date/year", "copyright-year")),
        source=first_text(root, "journal-title", "publisher-name"),
    )


def _tei(root: "Element") -> Record:
    def role(element: "Element") -> Role:
        name, kind = name_of(element), element.get("type", "")
        if kind.partition(" ")[0] in _TEI_SKIPPED_TYPES:
            return Role.SKIPPED
        if name == "abbr" and element.getparent().find("{*}expan") is not None:
            return Role.SKIPPED
        if name == "hi" and "sup" in element.get("rend", element.get("rendition", "")):
            return Role.RAISED
        return _TEI.get(name, Role.INLINE)

    for mark in root.iter("{*}lb", "{*}pb", "{*}cb"):
        if mark.get("break") == "no":  # the word goes on
            before = mark.getprevious()
            holder, side = (mark.getparent(), "text") if before is None else (before, "tail")
            setattr(holder, side, (getattr(holder, side) or "").rstrip().removesuffix("-"))
            mark.tail = (mark.tail or "").lstrip()
        else:
            mark.text = " "
    for unit in root.iter("{*}s", "{*}w"):
        unit.tail = unit.tail or " "
    title = first_text(root, "titleStmt/title")
    parts = [*root.iterfind("{*}teiHeader//{*}abstract"), *root.iterfind("{*}text")]
    dates = root.iterfind("{*}teiHeader/{*}fileDesc//{*}date")
    return Record(
        _joined(title, *(tree_text(part, role) for part in parts)),
        title=title,
        year=next(filter(None, (year_in(date.get("when") or date.text) for date in dates)), None),
        source=first_text(root, "sourceDesc//monogr/title", "publicationStmt/publisher"),
    )


def _pubmed(entry: "Element") -> Record:
    title = first_text(entry, "ArticleTitle")
    parts = entry.iterfind("{*}Article//{*}AbstractText")
    abstract = _joined(*(tree_text(part, lambda _: Role.INLINE) for part in parts))
    year = year_in(first_text(entry, "PubDate/Year", "PubDate"))
    source = first_text(entry, "Journal/Title")
    return Record(titled_abstract(title, abstract), first_text(entry, "PMID"), title, year, source)


def _tmx(root: "Element", language: str) -> Record:
    """Give the distinct segments in one language, whatever their region."""

    def role(element: "Element") -> Role:
        return Role.SKIPPED if name_of(element) in _TMX_CODES else Role.INLINE

    segments, languages = [], set()
    for variant in root.iter("{*}tuv"):
        code = re.split("[-_]", (variant.get(_LANGUAGE) or variant.get("lang") or "").lower())[0]
        languages.add(code)
        if code == language:
            segments += [tree_text(segment, role) for segment in variant.iter("{*}seg")]
    if languages and language not in languages:
        raise UnreadableError(f"other language: has {', '.join(sorted(languages))}, not {language}")
    dates = (header.get("creationdate", "")[:4] for header in root.iter("{*}header"))
    text = _TMX_PLACEHOLDER.sub("", _joined(*dict.fromkeys(segments)))
    return Record(text, year=year_in(next(dates, None)))
