"""Sort each concept's forms into preferred, alternative and hidden labels."""

from collections import defaultdict
from collections.abc import Sequence

import numpy as np
import polars as pl

from kbbuild.concepts.drafts import Draft
from kbbuild.corpus.columns import Corpus
from kbbuild.errors import BuildError

_SCHEMA = {
    "concept_id": pl.UInt32,
    "label": pl.String,
    "role": pl.String,
    "language": pl.String,
    "status": pl.String,
    "is_acronym": pl.Boolean,
    "curated": pl.Boolean,
}
_LABEL_ACTIONS = ("prefer", "label", "admit", "hide", "deprecate", "remove_label")


def concept_labels(
    drafts: Sequence[Draft], decisions: pl.DataFrame, corpus: Corpus
) -> pl.DataFrame:
    """Give every label once, with one preferred label for each language that has any.

    Inflections are hidden labels, and a form that differs from another only in case is left out.
    """
    labels = _with_given(drafts, _attested(drafts, corpus))
    edits = defaultdict(list)
    for row in decisions.filter(pl.col("action").is_in(_LABEL_ACTIONS)).to_dicts():
        edits[row["subject_id"]].append(row)
    touched = pl.col("concept_id").is_in(list(edits))
    parts = labels.filter(touched).partition_by("concept_id", as_dict=True)
    edited = [row for (at,), part in parts.items() for row in _edited(part, edits[at])]
    labels = pl.concat([labels.filter(~touched), pl.DataFrame(edited, _SCHEMA)])
    return labels.sort("concept_id", pl.col("role") != "pref", "role", "language", "label")


def _attested(drafts: Sequence[Draft], corpus: Corpus) -> pl.DataFrame:
    rows = [
        (at, " ".join(form.split()), form == draft.label, form in draft.acronyms)
        for at, draft in enumerate(drafts)
        if draft.frequency or not draft.given_labels
        for form in (draft.label, *_bare(draft), *draft.forms, *draft.acronyms)
    ]
    schema = {"concept_id": pl.UInt32, "label": pl.String, "pref": bool, "is_acronym": bool}
    forms = pl.DataFrame(rows, schema, orient="row").with_columns(
        lower=pl.col("label").str.to_lowercase()
    )
    forms = forms.unique(["concept_id", "lower"], keep="first", maintain_order=True)
    pieces = pl.col("lower").str.extract_all(r"\w+|\W")
    base = pieces.list.eval(pl.element().replace(*_inflections(corpus))).list.join("")
    # Of a variant's forms, the uninflected one is its label, even where the plural is commoner.
    forms = forms.with_columns(base=base).sort(
        "concept_id", ~pl.col("pref"), pl.col("lower") != pl.col("base"), maintain_order=True
    )
    is_variant = pl.col("base").is_first_distinct().over("concept_id")
    role = pl.when("pref").then(pl.lit("pref")).when(is_variant).then(pl.lit("alt"))
    return forms.select(
        "concept_id",
        "label",
        role=role.otherwise(pl.lit("hidden")),
        language=pl.lit(corpus.language),
        status=pl.lit(None, pl.String),
        is_acronym="is_acronym",
        curated=pl.lit(False),
    )


def _with_given(drafts: Sequence[Draft], attested: pl.DataFrame) -> pl.DataFrame:
    """Put the base vocabulary's labels before the corpus's, each once and one preferred."""
    rows = [
        (at, label, role, language, None, False, False)
        for at, draft in enumerate(drafts)
        for label, role, language in sorted(
            draft.given_labels, key=lambda given: given[1] != "pref"
        )
    ]
    if not rows:
        return attested
    given = pl.DataFrame(rows, _SCHEMA, orient="row")
    folded = [pl.col("concept_id"), pl.col("language"), pl.col("label").str.to_lowercase()]
    labels = pl.concat([given, attested.join(given, on=folded, how="anti", maintain_order="left")])
    labels = labels.unique(["concept_id", "language", "label"], keep="first", maintain_order=True)
    rival = (pl.col("role") == "pref") & ~pl.struct(
        "concept_id", "language", "role"
    ).is_first_distinct()
    return labels.with_columns(role=pl.when(rival).then(pl.lit("alt")).otherwise("role"))


def _bare(draft: Draft) -> list[str]:
    return [draft.label.removesuffix(f" ({draft.qualifier})")] if draft.qualifier else []


def _inflections(corpus: Corpus) -> tuple[pl.Series, pl.Series]:
    """Give the lower-cased forms that are inflected, and the lemma of each."""
    # Of a form's lemmas, one that the form is not: `ratings` may have been taken for a name.
    lower = corpus.forms.str.to_lowercase()
    itself = lower.replace_strict(corpus.lemmas, np.arange(len(corpus.lemmas)), default=-1)
    inflected = corpus.lemma != itself.to_numpy()[corpus.form]
    pairs = pl.DataFrame({"form": corpus.form[inflected], "lemma": corpus.lemma[inflected]})
    pairs = pairs.group_by("form", "lemma").len().sort("len", "lemma", "form")
    pairs = pl.DataFrame({"a": lower[pairs["form"]], "b": corpus.lemmas[pairs["lemma"]]})
    pairs = pairs.unique("a", keep="last")
    return pairs["a"], pairs["b"]


def _edited(labels: pl.DataFrame, edits: list[dict[str, str]]) -> list[dict[str, object]]:
    """Apply one concept's label decisions."""
    rows = {(row["label"], row["language"]): row for row in labels.to_dicts()}
    for edit in sorted(edits, key=lambda edit: _LABEL_ACTIONS.index(edit["action"])):
        label, language, action = edit["value"], edit["language"], edit["action"]
        # A spreadsheet may have given the label its capital.
        plain = rows.get((label[0].lower() + label[1:], language))
        if plain and action != "prefer" and (label, language) not in rows and not plain["curated"]:
            label = plain["label"]
        new = labels.row(0, named=True) | {"label": label, "language": language, "role": "alt"}
        row = rows.setdefault((label, language), new | {"is_acronym": False})
        row["curated"] = True
        if action == "prefer":
            for other in rows.values():
                if other["language"] == language and other["role"] == "pref":
                    other["role"] = "alt"
            row["role"] = "pref"
        elif action == "remove_label":
            del rows[label, language]
        elif action in ("hide", "deprecate"):
            row.update(role="hidden", status="deprecated" if action == "deprecate" else None)
        elif row["role"] != "pref":
            row.update(role="alt", status="admitted" if action == "admit" else row["status"])
    for language in {language for _, language in rows}:
        usable = [r for r in rows.values() if r["language"] == language and r["role"] != "hidden"]
        if usable and all(row["role"] == "alt" for row in usable):
            min(usable, key=lambda row: (row["is_acronym"], not row["curated"])).update(
                role="pref", status=None
            )
    if all(row["role"] != "pref" for row in rows.values()):
        raise BuildError(
            f"{edits[-1]['place']}: `{edits[-1]['subject']}` would have no label left. "
            "Add a `prefer` line that gives the label to use."
        )
    return list(rows.values())
