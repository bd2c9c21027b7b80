"""Markdown and reStructuredText, without their code, formulas and markup."""

import re
from collections.abc import Iterator
from typing import TYPE_CHECKING

from kbbuild.corpus.readers.records import Reading, Record, as_text, one_line, paragraphs, year_in
from kbbuild.corpus.readers.superscripts import raised
from kbbuild.corpus.readers.web import html_text, parse_html

if TYPE_CHECKING:
    from docutils.nodes import Node

_FRONT_MATTER = re.compile(
    r"\A\s*(---|\+\+\+) *\n(\w[\w-]* *[:=].*?)\n(?:\1|\.\.\.) *\n", re.DOTALL
)
# What the dialects add to CommonMark: Pandoc, R Markdown, Quarto, MDX, Jekyll and Hugo.
_EXTENSIONS = re.compile(
    r"""
      \$\$[^$]{1,2000}\$\$ | (?<![\w$\\])\$[^\s$](?:[^$\n]{0,200}[^\s$])?\$(?!\w)  # formulas
    | \ ?\[[^\[\]\n@]{0,40}(?<!\w)@[^\[\]]{1,300}\](?!\() | \\?@ref\([^)]*\)   # citations
    | (?<![\w/])@[A-Za-z][\w:-]*\d{4}\w*
    | \[\^[^\]\s]+\]:?                                                       # notes' marks
    | \{[#.][^{}\n]*\} | \{-\} | \{\{.*?\}\} | \{%.*?%\}                     # attributes, templates
    | ^:::.*$ | ^(?:import\ .*\ from\ |export\ (?:const|default)\ ).*$ | \[![A-Z]+\]
    | (?<=^[-*]\ )\[[\ xX]\]
    """,
    re.MULTILINE | re.VERBOSE,
)
# Pandoc's superscripts, subscripts and notes.
_SCRIPT = re.compile(r"\^([\d,+–-]{1,20})\^|(?<!~)~(\w{1,10})~(?!~)|\^\[[^\[\]]{1,1000}\]")
_RST_SKIPPED = set(
    "literal literal_block doctest_block comment system_message math math_block raw target label "
    "substitution_definition footnote_reference citation_reference citation docinfo field_list "
    "option_list image pending".split()
)
# Sphinx's roles and directives are unknown to docutils, which would drop their prose.
_SPHINX_PROSE_ROLE = re.compile(r":(?:term|abbr|dfn|guilabel):`([^`<]*?) ?(?:<[^`]*>)?`")
_SPHINX_TITLED_ROLE = re.compile(r":[\w:]+:`([^`<]+?) <[^`]*>`")
_SPHINX_PROSE = re.compile(r"^( *\.\. )(?:seealso|glossary|only|hlist|todo)::.*", re.MULTILINE)


def read_markdown(data: bytes, reading: Reading) -> list[Record]:
    from markdown_it import MarkdownIt

    text, fields = as_text(data), {}
    if front := _FRONT_MATTER.match(text):
        fields = dict(re.findall(r"""^(\w+) *[:=] *["']?(.*?)["']? *$""", front[2], re.MULTILINE))
        text = text[front.end() :]
    parser = MarkdownIt("commonmark").enable(["table", "strikethrough"])
    text = _SCRIPT.sub(
        lambda found: raised(found[1] or "") or found[2] or "", _EXTENSIONS.sub("", text)
    )
    if (page := parse_html(parser.render(text))) is None:
        return []
    for entry in page.xpath("//li[a[starts-with(@href, '#')] and not(text()[normalize-space()])]"):
        entry.drop_tree()  # of a table of contents
    title = one_line(fields.get("title") or page.xpath("string(//h1)"))
    return [Record(html_text(page), title=title, year=year_in(fields.get("date")))]


def read_rst(data: bytes, reading: Reading) -> list[Record]:
    from docutils.core import publish_doctree

    text = _SPHINX_TITLED_ROLE.sub(r"\1", _SPHINX_PROSE_ROLE.sub(r"\1", as_text(data)))
    options = {
        # No `include`, `raw` or docutils.conf: a document reads no other file and no address.
        "file_insertion_enabled": False,
        "raw_enabled": False,
        "_disable_config": True,
        "report_level": 5,
        "halt_level": 5,
        "line_length_limit": reading.max_bytes,
        "syntax_highlight": "none",
    }
    tree = publish_doctree(_SPHINX_PROSE.sub(r"\1container::", text), settings_overrides=options)
    for contents in list(
        tree.findall(lambda node: node.tagname == "topic" and "contents" in node["classes"])
    ):
        contents.clear()
    titles = (node.astext() for node in tree.findall(lambda node: node.tagname == "title"))
    text = paragraphs("".join(_rst_pieces(tree)).split("\0"))
    return [Record(text, title=one_line(next(titles, None)))]


def _rst_pieces(node: "Node") -> Iterator[str]:
    from docutils import nodes

    if isinstance(node, nodes.Text):
        yield node.astext()
    elif isinstance(node, nodes.superscript):
        yield raised(node.astext())
    elif type(node).__name__ not in _RST_SKIPPED and not isinstance(node, nodes.problematic):
        edge = "" if isinstance(node, nodes.Inline) else "\0"
        yield edge
        for child in node.children:
            yield from _rst_pieces(child)
        yield edge
