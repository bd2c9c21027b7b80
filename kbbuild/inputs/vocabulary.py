"""Read the user's vocabularies."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from pathlib import Path

import polars as pl
import pyoxigraph as ox

from kbbuild.errors import BuildError
from kbbuild.files import read_bytes, shown

_SKOS = "http://www.w3.org/2004/02/skos/core#"
_ROLES = {f"{_SKOS}{role}Label": role for role in ("pref", "alt", "hidden")}


@dataclass(frozen=True)
class Vocabulary:
    """Concepts that others made."""

    labels: pl.DataFrame  # iri, label, role (pref, alt or hidden), language ("" if untagged)
    broader: pl.DataFrame  # iri, broader_iri
    related: pl.DataFrame  # iri, related_iri; each pair once, the smaller first

    def labels_in(self, language: str) -> pl.DataFrame:
        """Give the labels of one language, in any region, and the untagged ones."""
        primary = pl.col("language").str.split("-").list.first()
        return self.labels.filter(primary.is_in([language, ""]))


def read_vocabularies(paths: Sequence[Path]) -> Vocabulary:
    """Read SKOS files into one vocabulary."""
    labels, broader, related = set(), set(), set()
    for path in paths:
        for subject, predicate, value, _ in read_rdf(path):
            if not isinstance(subject, ox.NamedNode):
                continue
            if isinstance(value, ox.Literal) and (role := _ROLES.get(predicate.value)):
                labels.add((subject.value, value.value.strip(), role, value.language or ""))
            elif isinstance(value, ox.NamedNode) and predicate.value == f"{_SKOS}broader":
                broader.add((subject.value, value.value))
            elif isinstance(value, ox.NamedNode) and predicate.value == f"{_SKOS}narrower":
                broader.add((value.value, subject.value))
            elif isinstance(value, ox.NamedNode) and predicate.value == f"{_SKOS}related":
                related.add((min(subject.value, value.value), max(subject.value, value.value)))
    return Vocabulary(
        related=_table(related, "iri", "related_iri"),
        labels=_table(labels, "iri", "label", "role", "language"),
        broader=_table(broader, "iri", "broader_iri"),
    )


def read_rdf(path: Path) -> list[ox.Quad]:
    """Parse an RDF file in the syntax that its extension names."""
    extension = path.suffix.lower().lstrip(".")
    syntax = ox.RdfFormat.from_extension({"owl": "rdf", "skos": "rdf"}.get(extension, extension))
    if syntax is None:
        raise BuildError(
            f"{shown(path)}: not a kind of RDF file. Use .ttl, .rdf, .xml, .jsonld or .nt."
        )
    try:
        return list(ox.parse(read_bytes(path), syntax, base_iri="urn:file:/", lenient=True))
    except SyntaxError as error:
        raise BuildError(
            f"{shown(path)}: not valid {syntax.name} ({error.msg}). Export the file again."
        ) from None


def _table(rows: Iterable[tuple[str, ...]], *columns: str) -> pl.DataFrame:
    return pl.DataFrame(sorted(rows), schema=dict.fromkeys(columns, pl.String), orient="row")
