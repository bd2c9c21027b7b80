"""The general concepts that others hang from: entity types, and the classes at the very top."""

from collections.abc import Mapping, Sequence

import polars as pl

from kbbuild.concepts.curated import DraftIndex
from kbbuild.concepts.drafts import Draft
from kbbuild.relations.hierarchy.upper_labels import UPPER_LABELS

_BROWSABLE = 200  # this many concepts need no classes above them


def upper_labels(drafts: Sequence[Draft], language: str) -> Mapping[str, str]:
    """Give the label of each top class, unless the concepts are few or the user listed them."""
    if sum(draft.kind == "term" and not draft.known for draft in drafts) <= _BROWSABLE:
        return {}
    return UPPER_LABELS.get(language, {})


def general_drafts(
    index: DraftIndex, labels: Mapping[str, str], terms: pl.DataFrame
) -> dict[str, Draft]:
    """Give each name the concept with its label, adding those that were not selected as terms.

    One that the corpus has as a candidate takes that key, so selecting it later changes no IRI.
    One that the curator rejected is left out.
    """
    found = {}
    for name, label in labels.items():
        draft = index.find(label)
        if draft is None:
            term_id = index.find_term(label)
            if term_id is None or not terms["curated"][term_id]:
                key = label.lower() if term_id is None else terms["key"][term_id]
                draft = index.add(Draft("term", [key], label))
        if draft and draft.kind == "term":
            if draft.label.lower() == label.lower():
                # The corpus may write `Bay` more often, within names.
                draft.label, draft.is_name = label, False
            found[name] = draft
    return found
