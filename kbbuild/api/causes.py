"""Trace changes in a knowledge base to the documents and decisions behind them."""

from typing import Any

from kbbuild.api.finding import Sql
from kbbuild.store.changes import KINDS

_MOST_DOCUMENTS = 5


def add_causes(changes: dict[str, Any], sql: Sql) -> None:
    """Give each change the new and edited `documents` that mention its concept, most often first.

    A retired concept gets `remaining`, its number of mentions now, and is `curated` if the
    curator rejected it. `sql` reads the newer of the two builds.
    """
    fresh = changes["corpus"]["added"] + changes["corpus"]["edited"]
    mentioning = sql(
        """SELECT iri, list(document_id ORDER BY n DESC, document_id) FROM (
            SELECT concept_id, document_id, count(*) AS n
            FROM mentions JOIN sentences USING (sentence_id)
            WHERE document_id IN (SELECT unnest(?::VARCHAR[])) GROUP BY ALL
        ) JOIN concepts USING (concept_id) GROUP BY iri""",
        [fresh],
    )
    documents = dict(mentioning.iter_rows())
    for kind in KINDS:
        for change in changes[kind]:
            change["documents"] = documents.get(change["iri"], [])[:_MOST_DOCUMENTS]
    left = sql(
        """SELECT form, max(terms.frequency), bool_or(curated) FROM term_forms
        JOIN terms USING (term_id) WHERE form IN (SELECT unnest(?::VARCHAR[])) GROUP BY form""",
        [[change["label"] for change in changes["retired"]]],
    )
    remaining = {form: (frequency, curated) for form, frequency, curated in left.iter_rows()}
    for change in changes["retired"]:
        if change["kind"] == "term":
            change["remaining"], change["curated"] = remaining.get(change["label"], (0, False))
