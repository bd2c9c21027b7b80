"""Read an RDF file into a table of triples."""

from collections.abc import Iterable
from functools import cached_property
from pathlib import Path

import polars as pl
import pyoxigraph as ox

from kbbuild.errors import BuildError
from kbbuild.files import read_bytes, shown
from kbbuild.namespaces import NAMESPACES

_ROLES = ("pref", "alt", "hidden")
_ALIASES = {"owl": "rdf", "skos": "rdf", "turtle": "ttl"}
_ESCAPES = {
    '\\"': '"',
    "\\\\": "\\",
    "\\n": "\n",
    "\\r": "\r",
    "\\t": "\t",
    "\\f": "\f",
    "\\b": "\b",
}
_ESCAPES |= {f"\\u{code:04X}": chr(code) for code in (*range(32), 127, 0xFFFE, 0xFFFF)}


class Triples:
    """A graph as N-Triples terms, read a predicate at a time. IRIs come without brackets."""

    def __init__(self, table: pl.DataFrame, prefixes: dict[str, str] = NAMESPACES) -> None:
        self.table = table  # s, p and o
        self._prefixes = prefixes

    def name(self, prefixed: str) -> str:
        """Give the IRI of a name such as `skos:broader`."""
        prefix, _, local = prefixed.partition(":")
        return self._prefixes[prefix] + local if prefix in self._prefixes else prefixed

    def shortened(self, iri: str) -> str:
        """Give an IRI as a prefixed name, where it has one."""
        known = (f"{p}:{iri[len(s) :]}" for p, s in self._prefixes.items() if iri.startswith(s))
        return next(known, iri)

    def raw(self, *predicates: str) -> pl.DataFrame:
        """Give `s`, and `o` as N-Triples writes it."""
        parts = [self._by_predicate.get((f"<{self.name(p)}>",)) for p in predicates]
        table = pl.concat([self.table.clear(), *(part for part in parts if part is not None)])
        return table.select(pl.col("s").str.strip_chars("<>"), "o")

    def links(self, *predicates: str) -> pl.DataFrame:
        """Give the distinct `s` and `o` where the object is a resource."""
        resources = self.raw(*predicates).filter(~pl.col("o").str.starts_with('"'))
        return resources.with_columns(pl.col("o").str.strip_chars("<>")).unique()

    def texts(self, *predicates: str) -> pl.DataFrame:
        """Give the distinct `s`, `text` and `language` ("" if none) where it is a literal."""
        literal = pl.col("o").str.extract_groups(r'^"(?<text>.*)"(?:@(?<language>[\w-]+))?[^"]*$')
        table = self.raw(*predicates).select("s", literal.struct.unnest()).drop_nulls("text")
        return table.with_columns(
            pl.col("text").str.replace_many(_ESCAPES, leftmost=True),
            pl.col("language").fill_null("").str.to_lowercase(),
        ).unique()

    def labels(self) -> pl.DataFrame:
        """Give `s`, `text`, `language` and `role`, from plain labels and SKOS-XL alike."""
        return pl.concat([self.plain_labels(), self.xl_labels()]).unique()

    def plain_labels(self) -> pl.DataFrame:
        return pl.concat(
            self.texts(f"skos:{role}Label").with_columns(role=pl.lit(role)) for role in _ROLES
        )

    def xl_labels(self) -> pl.DataFrame:
        forms = self.texts("skosxl:literalForm").rename({"s": "o"})
        links = pl.concat(
            self.links(f"skosxl:{role}Label").with_columns(role=pl.lit(role)) for role in _ROLES
        )
        return links.join(forms, on="o").select("s", "text", "language", "role")

    def broader(self) -> pl.DataFrame:
        """Give the hierarchy, whichever way it is stated: `s` is narrower than `o`."""
        return pl.concat(
            [self.links("skos:broader"), reverse(self.links("skos:narrower"))]
        ).unique()

    def instances(self, *classes: str) -> set[str]:
        """Give the resources that are stated to be of one of the classes."""
        wanted = [f"<{self.name(name)}>" for name in classes]
        return set(self.raw("rdf:type").filter(pl.col("o").is_in(wanted))["s"])

    def deprecated(self) -> set[str]:
        return set(self.texts("owl:deprecated").filter(pl.col("text").is_in(["true", "1"]))["s"])

    def predicates(self) -> Iterable[str]:
        return sorted(str(name).strip("<>") for (name,) in self._by_predicate)

    @cached_property
    def _by_predicate(self) -> dict[tuple[object, ...], pl.DataFrame]:
        return self.table.partition_by("p", as_dict=True)


def reverse(links: pl.DataFrame) -> pl.DataFrame:
    return links.select(s="o", o="s")


def read_triples(path: Path, prefixes: dict[str, str] = NAMESPACES) -> Triples:
    """Parse an RDF file in the syntax that its extension names. Named graphs are merged."""
    extension = path.suffix.lower().lstrip(".")
    syntax = ox.RdfFormat.from_extension(_ALIASES.get(extension, extension))
    data = read_bytes(path)
    if syntax is None:
        raise BuildError(
            f"{shown(path)}: not a kind of RDF file. Use .ttl, .rdf, .xml, .jsonld or .nt."
        )
    try:
        # Lenient, since published vocabularies have IRIs that are not strictly valid.
        quads = ox.parse(
            data.removeprefix(b"\xef\xbb\xbf"), syntax, base_iri="file:///", lenient=True
        )
        rows = [(str(quad.subject), str(quad.predicate), str(quad.object)) for quad in quads]
    except SyntaxError as error:
        raise BuildError(
            f"{shown(path)}: not valid {syntax.name} ({error.msg}). Export the file again."
        ) from None
    return Triples(
        pl.DataFrame(rows, dict.fromkeys("spo", pl.String), orient="row").unique(), prefixes
    )
