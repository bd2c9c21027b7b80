"""Give the answer to a SPARQL query as Python values or as text."""

from collections.abc import Callable
from typing import TYPE_CHECKING, Any

import pyoxigraph as ox

from kbbuild.api.sparql import Answer
from kbbuild.namespaces import NAMESPACES

if TYPE_CHECKING:
    import rdflib

_XSD = NAMESPACES["xsd"]
_CONVERTERS: dict[str, Callable[[str], Any]] = {
    f"{_XSD}integer": int,
    f"{_XSD}decimal": float,
    f"{_XSD}double": float,
    f"{_XSD}float": float,
    f"{_XSD}boolean": lambda text: text in ("true", "1"),
}


def python_values(answer: Answer) -> "list[dict[str, Any]] | bool | rdflib.Graph":
    """Give rows of plain values, a truth value or a graph."""
    if isinstance(answer, ox.QueryBoolean):
        return bool(answer)
    if isinstance(answer, ox.QueryTriples):
        import rdflib

        return rdflib.Graph().parse(
            data=answer.serialize(format=ox.RdfFormat.N_TRIPLES), format="nt"
        )
    names, rows = _rows(answer)
    return [dict(zip(names, row, strict=True)) for row in rows]


def answer_text(answer: Answer, form: str, prefixes: dict[str, str]) -> str:
    """Write an answer as a `table`, `csv` or `json`. A graph is Turtle, or JSON-LD for `json`."""
    if isinstance(answer, ox.QueryTriples):
        syntax = ox.RdfFormat.JSON_LD if form == "json" else ox.RdfFormat.TURTLE
        used = prefixes if form != "json" else None
        return (ox.serialize(answer, format=syntax, prefixes=used) or b"").decode()
    if form == "json":
        return (answer.serialize(format=ox.QueryResultsFormat.JSON) or b"").decode() + "\n"
    if isinstance(answer, ox.QueryBoolean):
        return f"{str(bool(answer)).lower()}\n"
    names, rows = _rows(answer)
    if form == "csv":
        from kbbuild.export.sheets import rows_csv_text

        return rows_csv_text(names, rows)
    return _table(names, [[_shortened(value, prefixes) for value in row] for row in rows])


def _rows(solutions: ox.QuerySolutions) -> tuple[list[str], list[list[Any]]]:
    names = [variable.value for variable in solutions.variables]
    return names, [[_value(term) for term in solution] for solution in solutions]


def _value(term: Any) -> Any:
    if isinstance(term, ox.Literal):
        try:
            return _CONVERTERS.get(term.datatype.value, str)(term.value)
        except ValueError:  # a query may make up a literal that is not of its type
            return term.value
    return term.value if isinstance(term, ox.NamedNode) else term and str(term)


def _shortened(value: Any, prefixes: dict[str, str]) -> str:
    text = "" if value is None else str(value).lower() if isinstance(value, bool) else str(value)
    for prefix, namespace in prefixes.items():
        if text.startswith(namespace):
            return f"{prefix}:{text.removeprefix(namespace)}"
    return " ".join(text.split())


def _table(names: list[str], rows: list[list[str]]) -> str:
    widths = [min(max(map(len, column)), 60) for column in zip(names, *rows, strict=True)]
    lines = [names, ["-" * width for width in widths], *rows]
    text = "\n".join("  ".join(map(str.ljust, line, widths)).rstrip() for line in lines)
    return f"{text}\n({len(rows)} row{'' if len(rows) == 1 else 's'})\n"
