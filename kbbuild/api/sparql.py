"""Answer SPARQL queries over an export, and over nothing else."""

import re
from itertools import accumulate

import pyoxigraph as ox

from kbbuild.errors import BuildError
from kbbuild.namespaces import prefixes

Answer = ox.QuerySolutions | ox.QueryBoolean | ox.QueryTriples

_UPDATE = re.compile(r"\b(INSERT|DELETE|LOAD|CLEAR|DROP)\b", re.IGNORECASE)
_REFUSED = {"SERVICE": r"(?<=ser)v(?=ice)", "FROM": r"(?<=fr)o(?=m)"}
_QUOTED = re.compile(r"""<[^<>"\s]*+>|"(?:[^"\\\n]|\\.)*+"|'(?:[^'\\\n]|\\.)*+'|#.*""")
_OPERATOR = re.compile(r"[{!+*/|&]|(?<![a-z])-", re.IGNORECASE)
_DEEPEST, _MOST_OPERATORS = 200, 1000
_POSITION = re.compile(r"at (\d+):(\d+)")


def run_query(store: ox.Store, query: str, base_iri: str) -> Answer:
    """Run a query with the usual prefixes bound."""
    bound = prefixes(base_iri)
    try:
        _refuse_depth(query)
        _refuse_keywords(query, bound)
        return store.query(query, prefixes=bound, base_iri=base_iri)
    except SyntaxError as error:
        raise BuildError(_explain(query, str(error), bound)) from None
    except RuntimeError as error:  # such as another engine's function
        raise BuildError(f"query: {error}. Use only what SPARQL 1.1 defines.") from None


def _refuse_depth(query: str) -> None:
    """Refuse what would overflow the engine's stack, and so end the process."""
    code = _QUOTED.sub(" ", query)
    steps = (1 if bracket in "({[" else -1 for bracket in re.findall(r"[][(){}]", code))
    if (
        max(accumulate(steps), default=0) > _DEEPEST
        or len(_OPERATOR.findall(code)) > _MOST_OPERATORS
    ):
        raise BuildError(
            f"query: has brackets over {_DEEPEST} deep, or over {_MOST_OPERATORS:,} operators and "
            "groups. Split it, or list alternatives with VALUES or IN."
        )


def _refuse_keywords(query: str, bound: dict[str, str]) -> None:
    """Refuse `SERVICE`, which would call another host, and `FROM`, which would match nothing.

    The engine's own parser decides. With one letter of the word changed, the query still parses
    wherever the word was part of a name, a string or a comment, but not where it was the keyword.
    """
    query = re.sub(
        r"\\u00([46][1-9a-f]|[57][0-9a])|\\U000000([46][1-9a-f]|[57][0-9a])",
        _letter,
        query,
        flags=re.I,
    )
    for keyword, letter in _REFUSED.items():
        query, found = re.subn(letter, lambda v: chr(ord(v[0]) + 2), query, flags=re.I)
        try:
            if found:
                ox.Store().query(query, prefixes=bound, base_iri=bound["kb"])
        except SyntaxError as error:
            at = _POSITION.search(str(error))
            place = f"query, line {at[1]}" if at else "query"
            raise BuildError(
                f"{place}: uses {keyword}, or is not valid SPARQL. Queries run on the knowledge "
                f"base alone: remove any {keyword} clause, and check the syntax."
            ) from None


def _letter(escape: re.Match[str]) -> str:
    return chr(int(escape[1] or escape[2], 16))


def _explain(query: str, message: str, bound: dict[str, str]) -> str:
    at = _POSITION.search(message)
    if "Prefix not found" in message:
        problem = f"a prefix is not declared. Add a PREFIX line, or use: {', '.join(bound)}."
    elif _UPDATE.search(query) and not re.search(r"\b(SELECT|ASK)\b", query, re.IGNORECASE):
        problem = "updates are not run. Change the knowledge base through data/curation.csv."
    else:
        problem = (
            "not valid SPARQL at or just before here. Check brackets, dots and variables, as in "
            "SELECT ?label WHERE { ?concept skos:prefLabel ?label }"
        )
    if at is None:
        return f"query: {message}. Correct it and try again."
    line, column = int(at[1]), int(at[2])
    text = [*query.split("\n"), ""][line - 1]
    start = max(column - 60, 0)
    pointer = f"  {text[start : column + 30]}\n  {' ' * (column - 1 - start)}^"
    return f"query, line {line}, column {column}: {problem}\n{pointer}"
