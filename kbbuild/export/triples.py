"""Collect triples a column at a time, as N-Triples text."""

import io

import polars as pl

from kbbuild.namespaces import prefixes

Node = pl.Expr | str  # an expression that gives N-Triples terms, or a name such as `skos:Concept`

# XML cannot hold these, even escaped.
NOT_XML = r"[\x00-\x08\x0B\x0C\x0E-\x1F\x{FFFE}\x{FFFF}]"
_ESCAPES = {"\\": "\\\\", '"': '\\"', "\n": "\\n", "\r": "\\r", "\t": "\\t"}
_ONE_ROW = pl.DataFrame({"row": [0]})


def iri(value: pl.Expr | str) -> pl.Expr:
    """Write a column of IRIs, given by name or as an expression."""
    return pl.concat_str(pl.lit("<"), value, pl.lit(">"))


def text(value: pl.Expr | str, language: pl.Expr | None = None) -> pl.Expr:
    """Write a column of text as literals, tagged if a language is given."""
    column = pl.col(value) if isinstance(value, str) else value
    escaped = column.str.replace_all(NOT_XML, " ").str.replace_many(_ESCAPES)
    tag = [] if language is None else [pl.lit("@"), language]
    return pl.concat_str(pl.lit('"'), escaped, pl.lit('"'), *tag)


def integer(column: str) -> pl.Expr:
    return _typed(pl.col(column).cast(pl.Int64), "integer")


def decimal(column: str, places: int = 3) -> pl.Expr:
    digits = pl.col(column).cast(pl.Decimal(38, places), strict=False).cast(pl.String)
    return _typed(digits.str.replace(r"(\.\d+?)0+$", "${1}"), "decimal")


def true() -> pl.Expr:
    return _typed(pl.lit("true"), "boolean")


def _typed(value: pl.Expr, datatype: str) -> pl.Expr:
    ending = f'"^^<http://www.w3.org/2001/XMLSchema#{datatype}>'
    return pl.concat_str(pl.lit('"'), value.cast(pl.String), pl.lit(ending))


class Graph:
    """A set of triples under one base IRI."""

    def __init__(self, base_iri: str) -> None:
        self.base_iri = base_iri
        self._prefixes = prefixes(base_iri)
        self._sorted = pl.DataFrame(schema={"_line": pl.String})
        self._added: list[pl.DataFrame] = []

    def own(self, name: pl.Expr | str) -> pl.Expr:
        """Give the node for a name, or a column of names, under the base IRI."""
        return iri(pl.lit(self.base_iri) + (pl.lit(name) if isinstance(name, str) else name))

    def add(self, rows: pl.DataFrame, subject: Node, *pairs: tuple[Node, Node]) -> None:
        """State predicates and objects for each row. A null states nothing."""
        for predicate, value in pairs:
            nodes = map(self._node, (subject, predicate, value))
            line = pl.concat_str(*nodes, pl.lit("."), separator=" ")
            self._added.append(rows.with_columns(_line=line).select("_line").drop_nulls())

    def state(self, subject: Node, *pairs: tuple[Node, Node]) -> None:
        """State predicates and objects for one subject."""
        self.add(_ONE_ROW, subject, *pairs)

    def lines(self) -> pl.Series:
        """Give the distinct triples, sorted."""
        if self._added:
            added = pl.concat(self._added).sort("_line")
            merged = self._sorted.merge_sorted(added, "_line")
            line = pl.col("_line")
            self._sorted, self._added = merged.filter(line.ne_missing(line.shift())), []
        return self._sorted.to_series()

    def table(self) -> pl.DataFrame:
        """Give the triples as the columns `s`, `p` and `o`."""
        terms = self.lines().str.strip_suffix(" .").str.splitn(" ", 3)
        return terms.struct.rename_fields(["s", "p", "o"]).struct.unnest()

    def ntriples(self) -> bytes:
        text = io.BytesIO()
        self.lines().to_frame().write_csv(text, include_header=False, quote_style="never")
        return text.getvalue()

    def _node(self, node: Node) -> pl.Expr:
        if not isinstance(node, str):
            return node
        prefix, _, name = ("rdf:type" if node == "a" else node).partition(":")
        return pl.lit(f"<{self._prefixes[prefix]}{name}>")
