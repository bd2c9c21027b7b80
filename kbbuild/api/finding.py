"""Find what a name that a user typed stands for."""

import re
from collections.abc import Callable
from typing import Any, NamedTuple

import polars as pl

from kbbuild.errors import BuildError

Sql = Callable[[str, Any], pl.DataFrame]

# The earliest kind of match wins: an IRI, then labels and forms as written, then in any case.
_MATCHES = r"""
CREATE OR REPLACE TEMP MACRO folded(text) AS replace(lower(text), '-', ' ');
WITH names AS (
    SELECT iri AS name, concept_id, term_id, 0 AS tier FROM concepts
    UNION ALL
    SELECT labels.label, concept_id, term_id, 1 FROM labels JOIN concepts USING (concept_id)
    UNION ALL
    SELECT form, concept_id, term_id, 2 FROM term_forms LEFT JOIN concepts USING (term_id)
), found AS (
    SELECT *, tier + 3 * (name <> $name)::INTEGER AS distance FROM names
    WHERE folded(name) = folded($name)
)
SELECT DISTINCT concept_id, term_id FROM found
WHERE distance = (SELECT min(distance) FROM found) ORDER BY ALL
"""


class Found(NamedTuple):
    concept_id: int | None  # None for a candidate that was not selected
    term_id: int | None


def find(sql: Sql, name: str) -> list[Found]:
    """Find concepts by IRI, label or form: several for a term with senses. Never empty."""
    name = re.sub(r"^<(\w+:\S+)>$", r"\1", " ".join(name.split()))
    if found := [Found(*row) for row in sql(_MATCHES, {"name": name}).iter_rows()]:
        return found
    retired = sql("SELECT label, replaced_by FROM retired WHERE ? IN (iri, label)", [name])
    if len(retired):
        label, replacement = retired.row(0)
        remedy = f"See {replacement}, which replaces it." if replacement else "Nothing replaces it."
        raise BuildError(f"`{label}` is retired. {remedy}")
    near = sql(
        """SELECT label FROM (SELECT DISTINCT label FROM labels WHERE role <> 'hidden')
        WHERE jaro_winkler_similarity(lower(label), lower($name)) > 0.85
        ORDER BY damerau_levenshtein(lower(label), lower($name)), label LIMIT 5""",
        {"name": name},
    )["label"]
    remedy = f"Did you mean: {', '.join(near)}?" if len(near) else "exports/terms.csv lists them."
    raise BuildError(f"`{name}` is not a term of this knowledge base. {remedy}")
