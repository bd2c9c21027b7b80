"""Read the user's vocabularies, in SKOS or TBX."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, fields
from pathlib import Path
from urllib.parse import quote
from xml.etree import ElementTree

import polars as pl

from kbbuild.errors import BuildError
from kbbuild.files import read_bytes, shown
from kbbuild.inputs.rdf import read_triples

_COLUMNS = {
    "labels": ("iri", "label", "role", "language"),
    "definitions": ("iri", "text", "language"),
    "broader": ("iri", "broader_iri"),
    "related": ("iri", "related_iri"),
}
_LANGUAGE = "{http://www.w3.org/XML/1998/namespace}lang"
_AVOIDED = ("deprecated", "superseded", "notRecommended", "obsolete")
_STATUS = ("administrativeStatus", "usageStatus", "termStatus", "normativeAuthorization")
_NOT_VOCABULARIES = (".md", ".txt", ".dvc", "")  # notes and licences beside them


@dataclass(frozen=True)
class Vocabulary:
    """The concepts in force that others made. An untagged text has the language ""."""

    labels: pl.DataFrame  # iri, label, role (pref, alt or hidden), language
    definitions: pl.DataFrame  # iri, text, language
    broader: pl.DataFrame  # iri, broader_iri
    related: pl.DataFrame  # iri, related_iri; each pair once, the smaller first

    def labels_in(self, language: str) -> pl.DataFrame:
        """Give the labels of one language, in any region, and the untagged ones."""
        return in_language(self.labels, language)


def in_language(texts: pl.DataFrame, language: str) -> pl.DataFrame:
    return texts.filter(pl.col("language").str.split("-").list.first().is_in([language, ""]))


def is_vocabulary(path: Path) -> bool:
    return path.suffix.lower() not in _NOT_VOCABULARIES


def read_vocabularies(paths: Sequence[Path]) -> Vocabulary:
    """Read files into one vocabulary."""
    return merged([read_vocabulary(path) for path in paths if is_vocabulary(path)])


def merged(vocabularies: Sequence[Vocabulary]) -> Vocabulary:
    def joined(name: str) -> pl.DataFrame:
        parts = [_table(name, []), *(getattr(vocabulary, name) for vocabulary in vocabularies)]
        return pl.concat(parts).unique().sort(pl.all())

    return Vocabulary(**{field.name: joined(field.name) for field in fields(Vocabulary)})


def read_vocabulary(path: Path) -> Vocabulary:
    """Read one file, by its extension; `.xml` may be either kind."""
    suffix = path.suffix.lower()
    is_tbx = suffix == ".tbx" or (
        suffix == ".xml" and re.search(rb"<(tbx|martif)[\s>]", read_bytes(path)[:4096])
    )
    vocabulary = merged([_read_tbx(path) if is_tbx else _read_skos(path)])
    if vocabulary.labels.is_empty():
        raise BuildError(
            f"{shown(path)}: has no concept with a label. Give a SKOS vocabulary or a TBX file."
        )
    return vocabulary


def _read_skos(path: Path) -> Vocabulary:
    triples = read_triples(path)
    others = triples.instances("skos:ConceptScheme", "skos:Collection", "skos:OrderedCollection")
    left_out = [*others, *triples.deprecated()]
    labels = triples.labels().with_columns(pl.col("text").str.strip_chars())
    labels = labels.filter(
        ~pl.col("s").is_in(left_out), ~pl.col("s").str.starts_with("_:"), pl.col("text") != ""
    )
    s_known, o_known = (pl.col(end).is_in(labels["s"].implode()) for end in "so")
    related = triples.links("skos:related").filter(s_known, o_known)
    return Vocabulary(
        labels.select(iri="s", label="text", role="role", language="language"),
        triples.texts("skos:definition").filter(s_known).rename({"s": "iri"}),
        triples.broader().filter(s_known, o_known).select(iri="s", broader_iri="o"),
        related.select(iri=pl.min_horizontal("s", "o"), related_iri=pl.max_horizontal("s", "o")),
    )


def _read_tbx(path: Path) -> Vocabulary:
    """Read TBX 2 or 3. An entry with no IRI of its own gets `urn:tbx:FILE:ID`."""
    try:
        root = ElementTree.fromstring(read_bytes(path))  # loads no outside entities
    except ElementTree.ParseError as error:
        raise BuildError(f"{shown(path)}: not valid XML ({error}). Export it again.") from None
    labels: list[tuple[str, ...]] = []
    definitions: list[tuple[str, ...]] = []
    for number, entry in enumerate(_elements(root, "conceptEntry", "termEntry"), 1):
        own = (x.get("target") for x in entry.iterfind("{*}xref") if _text(x) == "IRI")
        iri = next(own, None) or f"urn:tbx:{quote(path.stem)}:{quote(entry.get('id', str(number)))}"
        sections = _elements(entry, "langSec", "langSet")
        for child in (child for child in entry if child not in sections):
            if definition := _category(child, "definition"):
                definitions.append((iri, definition, root.get(_LANGUAGE, "").lower()))
        for section in sections:
            language = section.get(_LANGUAGE, "").lower()
            terms = [
                (_status_rank(_category(group, *_STATUS)), at, _text(term))
                for at, group in enumerate(_elements(section, "termSec", "tig", "ntig"))
                for term in _elements(group, "term")
            ]
            for at, (rank, _, term) in enumerate(sorted(t for t in terms if t[2])):
                labels.append(
                    (iri, term, "pref" if at == 0 else "hidden" if rank == 2 else "alt", language)
                )
            if definition := _category(section, "definition"):
                definitions.append((iri, definition, language))
    return Vocabulary(
        _table("labels", labels),
        _table("definitions", definitions),
        _table("broader", []),
        _table("related", []),
    )


def _elements(parent: ElementTree.Element, *names: str) -> list[ElementTree.Element]:
    return [element for element in parent.iter() if element.tag.rpartition("}")[2] in names]


def _category(parent: ElementTree.Element, *names: str) -> str:
    """Give the first value of a data category, written as an attribute or as a tag."""
    found = (e for e in parent.iter() if {e.get("type"), e.tag.rpartition("}")[2]} & {*names})
    return next(map(_text, found), "")


def _status_rank(status: str) -> int:
    return 0 if status.startswith("preferred") else 2 if status.startswith(_AVOIDED) else 1


def _text(element: ElementTree.Element) -> str:
    return " ".join("".join(element.itertext()).split())


def _table(name: str, rows: list[tuple[str, ...]]) -> pl.DataFrame:
    return pl.DataFrame(rows, dict.fromkeys(_COLUMNS[name], pl.String), orient="row")
