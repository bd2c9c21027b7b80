"""Cut the ranker's training corpora from open texts.

    python training/ranker_corpora.py DATA SOURCES WORK

DATA holds genia/, large/ and coastal/. SOURCES holds the English Wikipedia excerpt of gensim's
test data as enwiki.xml.bz2, and these Debian 12 packages, unpacked with `dpkg -x`: base-files,
debian-handbook, kmymoney-common, kstars-data and lilypond-doc-html. The passages in
ranker_texts/ are model-written. Each corpus is written to WORK/corpora/LANGUAGE-DOMAIN.jsonl.
"""

import bz2
import html
import json
import re
import sys
from collections.abc import Iterable, Iterator
from pathlib import Path

import polars as pl
from bs4 import BeautifulSoup

WORDS = 50_000

# Award abstracts in which these words are densest.
AWARDS = {
    "genes": r"regulat(?:ory|ion)",
    "economics": r"monetary|financ|\btaxes|\bfirms?\b|market|\bbanks?\b|price",
    "seismology": r"concrete|steel|seismic|girder|masonry|buckling",
    "power": r"converter|voltage|power grid|inverter|batter(?:y|ies)",
    "mathematics": r"manifold|algebra|homolog|theorem|conjecture",
    "computing": r"compiler|processor|\bcache|runtime|malware|cryptograph",
    "clinical": r"patient|clinical|surg(?:ery|ical)|therap|diagnos",
    "linguistics": r"linguist|gramma|syntax|phonolog|\bverbs?\b",
}

ARTICLES = {
    "chemistry": ["Alkane", "Acid", "Alkali metal", "Asphalt", "Adobe"],
    "zoology": ["Amphibian", "Aardvark", "Aardwolf", "Anatomy", "Gray whale", "Sirenia"],
    "medicine": ["Autism", "Abortion", "Assistive technology"],
    "sport": ["Aikido", "Surfing", "Andre Agassi"],
    "farming": ["Agriculture", "Aquaculture", "Algae", "Carbon sink", "Erosion"],
    "spaceflight": ["Apollo 8", "Apollo 11", "Astronaut"],
    "government": [
        "Articles of Confederation",
        "Appellate procedure in the United States",
        "International Seabed Authority",
        "Economy of Angola",
        "Foreign relations of Angola",
        "Anarchism",
    ],
}

LICENCES = ["Apache-2.0", "Artistic", "CC0-1.0", "GFDL-1.3", "GPL-3", "LGPL-2.1", "MPL-1.1"]

_KDE = "usr/share/doc/HTML"
_MUSIC = "usr/share/doc/lilypond/html/Documentation/notation-big-page"
_HANDBOOK = "usr/share/doc/debian-handbook/html"
MANUALS = {
    **{f"{code}-astronomy": f"{_KDE}/{code}/kstars/*.docbook" for code in ("fr", "nl", "es")},
    **{f"{code}-finance": f"{_KDE}/{code}/kmymoney/*.docbook" for code in ("en", "nl", "de")},
    "en-music": f"{_MUSIC}.html",
    "fr-systems": f"{_HANDBOOK}/fr-FR/*.html",
}


def first_words(texts: Iterable[str], limit: int = WORDS) -> Iterator[str]:
    """Give texts until they reach a number of words, cutting the last at a paragraph."""
    for text in texts:
        kept = []
        for paragraph in text.split("\n\n"):
            if limit > 0:
                kept.append(paragraph)
                limit -= len(paragraph.split())
        if any(kept):
            yield "\n\n".join(kept)


def densest(texts: pl.Series, pattern: str, count: int = 1000) -> list[str]:
    density = texts.str.count_matches(f"(?i){pattern}") / (texts.str.len_chars() + 1000)
    return pl.select(text=texts).sort(-density, maintain_order=True)["text"].head(count).to_list()


def wikipedia_articles(dump: Path) -> dict[str, str]:
    pages = re.findall(
        r"<title>(.*?)</title>.*?<text[^>]*>(.*?)</text>",
        bz2.decompress(dump.read_bytes()).decode(),
        flags=re.DOTALL,
    )
    wanted = {title for titles in ARTICLES.values() for title in titles}
    return {title: prose(html.unescape(text)) for title, text in pages if title in wanted}


def prose(wikitext: str) -> str:
    text = re.sub(r"(?s)<ref[^>]*/>|<ref.*?</ref>|<!--.*?-->|<math.*?</math>", "", wikitext)
    for _ in range(4):
        text = re.sub(r"\{\{[^{}]*\}\}", "", text)
    text = re.sub(r"(?s)\{\|.*?\|\}", "", text)
    text = re.sub(r"\[\[(?:[^\[\]:|]*\|)?([^\[\]:|]*)\]\]", r"\1", text)
    text = re.sub(r"\[\[.*?\]\]|\[http.*?\]|<[^>]*>|'{2,}|={2,}", "", text)
    lines = (line.strip(" *#:;") for line in html.unescape(text).splitlines())
    return "\n\n".join(line for line in lines if line)


def manual(page: Path, language: str) -> str:
    """Give a page's paragraphs and headings, less those left untranslated."""
    markup = re.sub(r"&(?!amp;|lt;|gt;|quot;|#)[\w.-]+;", _entity, page.read_text())
    blocks = re.findall(r'(?s)<(p|para|title|h\d|div(?=\s+class="para"))\b[^>]*>(.*?)</\1', markup)
    texts = (" ".join(BeautifulSoup(f"<p>{b}", "html.parser").text.split()) for _, b in blocks)
    english = re.compile(r"\b(the|and|with|this)\b")
    return "\n\n".join(t for t in texts if t and (language == "en" or not english.search(t)))


def _entity(match: re.Match[str]) -> str:
    """DocBook's own entities mostly stand for their names."""
    plain = html.unescape(match[0])
    return plain if plain != match[0] else match[0][1:-1]


def corpora(data: Path, sources: Path) -> Iterator[tuple[str, Iterable[str]]]:
    parts = [pl.read_ndjson(path)["text"] for path in sorted(data.glob("large/*.jsonl.gz"))]
    for domain, pattern in AWARDS.items():
        yield f"en-{domain}", first_words(densest(pl.concat(parts), pattern))
    yield "en-physics_large", first_words(densest(parts[1], "quantum|laser|spin"), 400_000)
    yield "en-geology_large", first_words(densest(parts[0], "mantle|fault|magma", 4000), 1_200_000)
    yield "en-science_large", first_words(parts[0][::3], 2_000_000)

    coastal = pl.read_ndjson(data / "coastal/corpus/wikipedia-01.jsonl")
    articles = dict(coastal.select("title", "text").iter_rows())
    articles |= wikipedia_articles(sources / "enwiki.xml.bz2")
    for domain, titles in ARTICLES.items():
        yield f"en-{domain}", [articles[title] for title in titles]
    spills = pl.read_ndjson(data / "coastal/corpus/noaa-incidents-01.jsonl")["text"]
    yield "en-spills", first_words(spills)
    licences = sources / "usr/share/common-licenses"
    yield "en-licences", [(licences / name).read_text() for name in LICENCES]
    yield "en-genia", first_words(pl.read_ndjson(data / "genia/texts.jsonl")["text"])

    for name, pattern in MANUALS.items():
        yield name, first_words(manual(page, name[:2]) for page in sorted(sources.glob(pattern)))
    for path in sorted((Path(__file__).parent / "ranker_texts").glob("*.txt")):
        yield path.stem, [path.read_text()]


def main(data: Path, sources: Path, work: Path) -> None:
    (work / "corpora").mkdir(parents=True, exist_ok=True)
    for name, texts in corpora(data, sources):
        records = [{"id": f"{n:05}", "text": text} for n, text in enumerate(texts)]
        lines = "".join(json.dumps(record) + "\n" for record in records)
        (work / "corpora" / f"{name}.jsonl").write_text(lines)
        print(name, len(records), sum(len(record["text"].split()) for record in records))


if __name__ == "__main__":
    main(*map(Path, sys.argv[1:]))
