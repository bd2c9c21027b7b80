import pytest

WORD = 'xmlns:w="http://schemas.openxmlformats.org/wordprocessingml/2006/main"'
LINKS = '<Relationships><Relationship Type="x/officeDocument" Target="word/document.xml"/>'
LINKS += "</Relationships>"


def run(text, settings=""):
    return f"<w:r><w:rPr>{settings}</w:rPr><w:t>{text}</w:t></w:r>"


def paragraph(*content, style="Normal"):
    return f'<w:p><w:pPr><w:pStyle w:val="{style}"/></w:pPr>{"".join(content)}</w:p>'


def test_docx_reads_as_with_all_changes_accepted(read, blocks, zipped):
    cells = "".join(f"<w:tc>{paragraph(run(cell))}</w:tc>" for cell in ("salt marsh", "silt"))
    box = f"<w:txbxContent>{paragraph(run('A box.'))}</w:txbxContent>"
    body = [
        paragraph(run("Dunes"), style="Titre"),
        paragraph(run("Contents 3"), style="TM1"),
        paragraph(
            run("Sa"),
            run("nd "),
            "<w:del><w:r><w:delText>never </w:delText></w:r></w:del>",
            f"<w:r><Choice>{box}</Choice><Fallback>{box}</Fallback></w:r>",
            f"<w:ins>{run('often ')}</w:ins>",
            "<w:r><w:instrText>ADDIN ZOTERO</w:instrText></w:r>",
            run("secretly ", "<w:vanish/>"),
            run("drifts"),
            run("4,5", '<w:vertAlign w:val="superscript"/>'),
            run("."),
        ),
        f"<w:tbl><w:tr>{cells}</w:tr></w:tbl>",
    ]
    styles = "".join(
        f'<w:style w:styleId="{key}"><w:name w:val="{name}"/></w:style>'
        for key, name in (("Titre", "Title"), ("TM1", "toc 1"))
    )
    data = zipped(
        {
            "_rels/.rels": LINKS,
            "word/document.xml": f"<w:document {WORD}>{''.join(body)}</w:document>",
            "word/styles.xml": f"<w:styles {WORD}>{styles}</w:styles>",
            "word/footnotes.xml": f"<w:footnotes {WORD}>{paragraph(run('A note.'))}</w:footnotes>",
            "word/header1.xml": f"<w:hdr {WORD}>{paragraph(run('Draft'))}</w:hdr>",
        }
    )
    expected = ["Dunes", "Sand often drifts.", "A box.", "salt marsh", "silt", "A note."]
    assert blocks("a.DOCX", data) == expected
    assert read("a.docx", data)[0].title == "Dunes"
    assert read("a.docx", data[:-30])[0].status.startswith("damaged: not a whole DOCX")
    assert read("a.docx", b"\xd0\xcf\x11\xe0" + bytes(600))[0].status.startswith("encrypted")


@pytest.mark.parametrize("repeats", [1, 12])
def test_html_gives_its_main_text(read, blocks, repeats):
    prose = [
        f"Dune {n} grows where the wind, which is strong here, drops sand." for n in range(repeats)
    ]
    page = f"""<html><head><title>Dunes</title><meta name="citation_date" content="2019/03/01">
    <meta property="og:site_name" content="Shore"><script>track()</script></head><body>
    <nav>Home</nav><div><a href="/a">Log in</a> <a href="/b">Shop</a></div>
    <h1>Dunes</h1><p>{" ".join(prose)}</p><h2>Kinds</h2><ul><li>foredune<li>blowout</ul>
    <pre>import sand</pre><table><tr><td>marram<td>grass</table>
    <p>Roots <b>bind</b> it<sup><a href="#n">[1]</a></sup> &amp; hold<br>it down.</p>
    <footer>Privacy policy</footer></body></html>"""
    inner = ["Kinds", "foredune", "blowout", "marram", "grass", "Roots bind it & hold it down."]
    assert blocks("a.htm", page) == ["Dunes", " ".join(prose), *inner]
    assert read("a.htm", page)[0][2:5] == ("Dunes", 2019, "Shore")


JATS = """<?xml version="1.0" encoding="UTF-8"?><!DOCTYPE article SYSTEM "JATS.dtd"><article><front>
<journal-meta><journal-title>Shore</journal-title></journal-meta><article-meta>
<title-group><article-title>Café dunes</article-title></title-group><aff>A University</aff>
<pub-date><year>2019</year></pub-date><abstract><p>They grow.</p></abstract></article-meta></front>
<body><sec><label>1</label><title>Growth</title>
<p>Sand&nbsp;drifts (<xref ref-type="bibr">Lee, 2001</xref>;
<xref ref-type="bibr">Ng, 2002</xref>) <fig>
<caption><p>A dune.</p></caption></fig>over 3 km<sup>2</sup>
of land<sup><xref ref-type="bibr">1</xref>,<xref ref-type="bibr">2</xref></sup>.</p>
<table-wrap><table><tr><td>salt marsh</td><td>silt</td></tr></table></table-wrap></sec></body>
<back><ref-list><ref>Lee, A. Dunes. 2001</ref></ref-list></back></article>"""


@pytest.mark.parametrize("encoding", ["utf-8", "utf-16", "cp1252"])
def test_jats_keeps_sentences_whole_around_figures_and_citations(read, blocks, encoding):
    body = ["Growth", "Sand drifts over 3 km² of land.", "A dune.", "salt marsh", "silt"]
    assert blocks("a.xml", JATS.encode(encoding)) == ["Café dunes", "They grow.", *body]
    assert read("a.nxml", JATS.encode(encoding))[0][2:5] == ("Café dunes", 2019, "Shore")


def test_tei_takes_the_corrected_reading(read, blocks):
    tei = """<TEI xmlns="http://www.tei-c.org/ns/1.0"><teiHeader><fileDesc>
    <titleStmt><title>Tides</title>
    </titleStmt><publicationStmt><date when="1871-02-01"/></publicationStmt></fileDesc></teiHeader>
    <text><body><div>
    <head>The ebb</head><p>The <choice><sic>tyde</sic><corr>tide</corr></choice><note>A
    note.</note> re-
    <lb break="no"/>cedes<pb/><fw>Page 4</fw>twice <ref type="bibr">[3]</ref>.</p></div></body>
    <back><listBibl><bibl>Airy 1845</bibl></listBibl></back></text></TEI>"""
    assert blocks("a.tei", tei) == ["Tides", "The ebb", "The tide recedes twice.", "A note."]
    assert read("a.xml", tei)[0].year == 1871


def test_tmx_gives_each_segment_of_the_language_once(read, blocks):
    unit = """<tu><tuv xml:lang="en-GB"><seg>Press <bpt>&lt;b&gt;</bpt>Save&lt;/a0&gt;</seg></tuv>
    <tuv lang="FR"><seg>Enregistrer</seg></tuv></tu>"""
    tmx = f"<tmx><body>{unit * 2}</body></tmx>"
    assert blocks("a.tmx", tmx) == ["Press Save"]
    assert blocks("a.tmx", tmx, language="fr") == ["Enregistrer"]
    assert read("a.tmx", tmx, language="nl")[0].status == "other language: has en, fr, not nl"


def test_markdown_loses_its_code_and_markup(read, blocks):
    text = """---
title: "Dune notes"
date: 2020-05-01
---
# Growth {#growth}

- [Growth](#growth)

Sand *drifts* [inland](http://a.test) `x = 1` at $u_*$ speed
and costs $5 or $6 [@lee2001, p. 3].[^1]

```{r}
plot(dune)
```

| salt marsh | silt |
|---|---|
| ![picture](a.png) | ~~sand~~ mud |
"""
    prose = "Sand drifts inland at speed and costs $5 or $6."
    assert blocks("a.Rmd", text) == ["Growth", prose, "salt marsh", "silt", "mud"]
    assert read("a.md", text)[0][2:4] == ("Dune notes", 2020)


def test_rst_reads_no_other_file(blocks, tmp_path):
    (tmp_path / "other.txt").write_text("Private words.")
    text = f"""Dunes
=====

.. include:: {tmp_path / "other.txt"}

.. code-block:: python

   import sand

A :term:`foredune` holds **sand**
back.

.. seealso::

   Blowouts.
"""
    assert blocks("a.rst", text) == ["Dunes", "A foredune holds sand back.", "Blowouts."]


def test_xml_loads_no_outside_entity(blocks, tmp_path):
    (tmp_path / "other.txt").write_text("private")
    entities = f'<!ENTITY x SYSTEM "{(tmp_path / "other.txt").as_uri()}"><!ENTITY own "sand">'
    xml = f"<!DOCTYPE article [{entities}]><article><body><p>Fine &x;&own;.</p></body></article>"
    assert blocks("a.xml", xml) == ["Fine sand."]


def test_xml_is_read_up_to_its_stated_depth(read, blocks):
    def nested(depth):
        return f"<article><body>{'<sec>' * depth}Deep.{'</sec>' * depth}</body></article>"

    assert blocks("a.xml", nested(250)) == ["Deep."]
    assert read("a.xml", nested(300))[0].status == "too deep: XML nests more than 256 deep"
    assert read("a.html", "<div>" * 3000 + "Deep.")[0].status.startswith("too deep")
    assert read("a.xml", nested(2)[:-5])[0].status.startswith("damaged: not well-formed XML")
    assert read("a.xml", "<svg/>")[0].status.startswith("unknown format: XML with the root <svg>")
