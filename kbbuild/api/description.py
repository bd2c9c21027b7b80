"""Describe a concept in words, for `kbbuild show`."""

from collections.abc import Iterator
from typing import Any

from kbbuild.api.finding import Found, Sql, find
from kbbuild.frames.lookup import concept_frames
from kbbuild.frames.text import frame_text
from kbbuild.relations.inventory import RELATIONS

Section = tuple[str, list[str]]

_NOT_MEASURES = "term_id label frequency rank selected curated known n_documents n_words".split()
_LISTED = 12
_LINKS = """
SELECT relation, subject_id = $id AS outgoing, other.label, confidence, relations.curated,
    (SELECT arg_min(text, sentence_id) FROM evidence JOIN sentences USING (sentence_id)
     WHERE (evidence.subject_id, evidence.relation, evidence.object_id)
         = (relations.subject_id, relations.relation, relations.object_id)) AS sentence
FROM relations JOIN concepts other
    ON other.concept_id = CASE subject_id WHEN $id THEN object_id ELSE subject_id END
WHERE $id IN (subject_id, object_id)
ORDER BY CASE relation WHEN 'type_of' THEN 0 ELSE confidence END DESC, other.frequency DESC, 3, 1
"""
# Such as: dunes.pdf, p. 3; Dune growth, Coastal Letters, 2019
_CITATION = """concat_ws('; ', document_id || coalesce(', p. ' || page, ''),
    nullif(concat_ws(', ', title, documents.source, year), ''))"""
_EXAMPLES = f"""
SELECT text, {_CITATION} FROM sentences JOIN documents USING (document_id)
WHERE sentence_id IN (SELECT sentence_id FROM mentions WHERE concept_id = $id)
ORDER BY sentence_id NOT IN (SELECT sentence_id FROM examples WHERE concept_id = $id),
    abs(length(text) - 140) // 40, sentence_id
LIMIT 3
"""


def describe(sql: Sql, name: str) -> list[tuple[str, list[Section]]]:
    """Give a heading and titled lines for each concept that the name stands for."""
    return [_describe(sql, found) for found in find(sql, name)]


def measures(term: dict[str, Any]) -> dict[str, float]:
    """Pick the scores out of a row of `terms`."""
    return {k: v for k, v in term.items() if k not in _NOT_MEASURES and v is not None}


def _describe(sql: Sql, found: Found) -> tuple[str, list[Section]]:
    terms = sql("FROM terms WHERE term_id = ?", [found.term_id]).to_dicts()
    of_term = [section for term in terms for section in _term(sql, term)]
    if found.concept_id is None:
        status = "a candidate, not a concept; `kbbuild curate TERM accept` makes it one"
        if terms[0]["curated"] and not terms[0]["selected"]:
            status = "not a concept, by a decision in data/curation.csv"
        heading, sections = terms[0]["label"], [("status", [status]), *of_term]
    else:
        concept = sql("FROM concepts WHERE concept_id = ?", [found.concept_id]).row(0, named=True)
        heading = concept["label"]
        if concept["qualifier"]:  # the term's neighbours are those of all its senses at once
            of_term = [section for section in of_term if section[0] != "neighbours"]
        sections = [*_concept(sql, concept), *of_term, *_network(sql, concept)]
    return heading, [(title, lines) for title, lines in sections if any(lines)]


def _concept(sql: Sql, concept: dict[str, Any]) -> Iterator[Section]:
    def column(query: str) -> list[str]:
        return sql(query, [concept["concept_id"]]).to_series().to_list()

    yield "IRI", [concept["iri"]]
    yield (
        "entity",
        column(
            """SELECT type || coalesce(format(' at {:.3f}, {:.3f}', latitude, longitude),
            ', not placed') || ', ' || frequency || ' mentions'
            FROM entities WHERE concept_id = ?"""
        ),
    )
    yield (
        "labels",
        _listed(
            column(
                """SELECT label || coalesce(' [' || nullif(language, (SELECT value FROM meta
            WHERE key = 'language')) || ']', '') || coalesce(' (' || status || ')', '')
            FROM labels WHERE concept_id = ? AND (role <> 'hidden' OR curated)"""
            )
        ),
    )
    if concept["qualifier"]:
        counted = f"{concept['frequency']} of the term's mentions"
        yield "sense", [*_listed(concept["context_words"]), counted]
    yield (
        "definition",
        column(
            f"""SELECT definitions.text
            || ' [' || coalesce(nullif({_CITATION}, ''), if(curated, 'curator', 'vocabulary'))
            || ']'
        FROM definitions LEFT JOIN sentences USING (sentence_id)
        LEFT JOIN documents USING (document_id)
        WHERE concept_id = ? AND best ORDER BY language"""
        ),
    )
    yield "scope note", column("SELECT text FROM scope_notes WHERE concept_id = ?")
    yield (
        "categories",
        _listed(
            column(
                """SELECT category FROM concept_categories WHERE concept_id = ? AND assigned
            ORDER BY score DESC, category"""
            )
        ),
    )


def _term(sql: Sql, term: dict[str, Any]) -> Iterator[Section]:
    forms = sql(
        "SELECT form, frequency FROM term_forms WHERE term_id = ? ORDER BY 2 DESC, 1",
        [term["term_id"]],
    )
    yield "forms", _listed([f"{form} ({count})" for form, count in forms.iter_rows()])
    yield (
        "scores",
        [
            f"rank {term['rank']}, frequency {term['frequency']} in {term['n_documents']} documents"
            + ", curated" * term["curated"],
            ", ".join(f"{name} {value:.3g}" for name, value in measures(term).items()),
        ],
    )
    neighbours = sql(
        """SELECT label, similarity FROM neighbours JOIN terms ON terms.term_id = neighbour_id
        WHERE neighbours.term_id = ? ORDER BY neighbours.rank LIMIT 10""",
        [term["term_id"]],
    )
    yield "neighbours", _listed([f"{label} ({value:.2f})" for label, value in neighbours.rows()])


def _network(sql: Sql, concept: dict[str, Any]) -> Iterator[Section]:
    parameters = {"id": concept["concept_id"]}
    links = sql(_LINKS, parameters)
    for title, outgoing in (("broader", True), ("narrower", False)):
        yield title, _listed(links.filter(relation="type_of", outgoing=outgoing)["label"].to_list())
    typed = links.filter(links["relation"] != "type_of")
    lines = []
    for relation, outgoing, other, confidence, curated, sentence in typed.head(_LISTED).rows():
        ends = (concept["label"], other) if outgoing else (other, concept["label"])
        trust = "curated" if curated else f"{confidence:.2f}"
        lines.append(f"{ends[0]} --{RELATIONS[relation].label}--> {ends[1]} ({trust})")
        lines += [f'  "{sentence}"'] if sentence else []
    yield "relations", lines + [f"and {len(typed) - _LISTED} more"] * (len(typed) > _LISTED)
    for frame in concept_frames(sql, concept["concept_id"]):
        yield "frame", frame_text(frame).splitlines()
    examples = sql(_EXAMPLES, parameters)
    yield "examples", [f"{text[:400]} [{source}]" for text, source in examples.iter_rows()]


def _listed(items: list[str]) -> list[str]:
    more = f", and {len(items) - _LISTED} more" if len(items) > _LISTED else ""
    return [", ".join(items[:_LISTED]) + more]
