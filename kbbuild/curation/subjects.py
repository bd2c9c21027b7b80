"""Work out which terms the curator's decisions are about."""

import re
from collections.abc import Callable, Hashable, Iterable, Mapping, Sequence
from functools import cached_property
from typing import Any

import polars as pl

from kbbuild.curation.actions import ACTIONS
from kbbuild.curation.conflicts import Row, affirmed, check_conflicts
from kbbuild.inputs.ledger import Entry
from kbbuild.relations.reach import Ancestors
from kbbuild.store.identity import new_slug
from kbbuild.terms.lookup import TermLookup

Find = Callable[[str], int | None]

_IRI = re.compile(r"<?[a-z][a-z0-9+.-]*:\S*/([cgf][a-z2-7]{10})>?")
_QUALIFIED = re.compile(r"(.+?)\s*\((.+)\)")
_ON_TERMS = ("accept", "reject", "merge", "keep_apart", "prefer")
_OF_ITSELF = ("create", "reject", "keep_apart", "split", "remove_split")  # whatever it joins


def slug_of(name: str) -> str | None:
    """Give the last part of one of our IRIs, whatever its base."""
    found = _IRI.fullmatch(name)
    return found[1] if found else None


def unqualified(name: str) -> str:
    """Give `bank` for `bank (river)`."""
    found = _QUALIFIED.fullmatch(name)
    return found[1] if found else name


class TermFinder:
    """Terms by form and by slug. Each index is built when it is first needed."""

    def __init__(
        self, terms: pl.DataFrame, forms: pl.DataFrame, released: Sequence[Entry], language: str
    ) -> None:
        self.language = language
        self._terms, self._lookup = terms, TermLookup(terms, forms, language)
        self._found: dict[str, int | None] = {}
        self._released = {entry.slug: entry for entry in released}

    @classmethod
    def without_terms(cls, released: Sequence[Entry], language: str) -> "TermFinder":
        """Give a finder for a corpus that has not been read yet."""
        counted = {"term_id": pl.UInt32, "frequency": pl.UInt32}
        terms = pl.DataFrame(schema=counted | {"key": pl.String, "label": pl.String})
        forms = pl.DataFrame(schema=counted | {"form": pl.String, "is_acronym": pl.Boolean})
        return cls(terms, forms, released, language)

    def find(self, name: str) -> int | None:
        """Find a term by any of its forms."""
        self.prepare([name])
        return self._found[name]

    def find_whole(self, name: str) -> int | None:
        """Find a term by any of its forms, or by the qualified label of one of its senses."""
        found = self.find(name)
        return self.find(unqualified(name)) if found is None else found

    def prepare(self, names: Iterable[str]) -> None:
        """Look many names up at once, which is much faster than one by one."""
        if new := [name for name in dict.fromkeys(names) if name not in self._found]:
            self._found.update(zip(new, self._lookup.find_all(pl.Series(new)), strict=True))

    def label_of(self, slug: str, *, qualified: bool = False) -> str | None:
        """Give the name by which the corpus now knows the concept that has this slug.

        A dominant sense goes by its term's name, unless `qualified`.
        """
        if (entry := self._released.get(slug)) is None:
            return self._unreleased.get(slug)
        if (label := self._labels.get(entry.keys[0])) is None:
            return entry.label
        is_sense = entry.sense or (qualified and entry.qualifier)
        return f"{label} ({entry.qualifier})" if is_sense else label

    @cached_property
    def _labels(self) -> dict[str, str]:
        labels = dict(self._terms.select("key", "label").iter_rows())
        if "merged_keys" in self._terms.columns:
            merged = self._terms.select("merged_keys", "label").explode("merged_keys")
            return dict(merged.drop_nulls().iter_rows()) | labels
        return labels

    @cached_property
    def _unreleased(self) -> dict[str, str]:
        return {new_slug("term", key): label for key, label in self._labels.items()}


def known_to_selection(released: Sequence[Entry]) -> list[Entry]:
    """Give the entries whose IRIs name a candidate term, released or not.

    Entities, later senses and parted forms get theirs after selection. If the ledger let those
    bear on it, a release would change the scores of the very build that it records.
    """
    return [e for e in released if e.kind == "term" and not e.sense and "|" not in e.keys[0]]


def settled(decisions: pl.DataFrame, finder: TermFinder, labels: Mapping[str, str]) -> pl.DataFrame:
    """Check the decisions against each other, and name each term as the corpus does.

    An IRI becomes its concept's label, from `labels` if its slug is there, and a label that the
    curator brought in becomes the subject that it was given to. Every row gets a language.
    """
    rows = decisions.with_columns(pl.col("language").replace("", finder.language)).to_dicts()
    find = finder.find
    for row in rows:
        # To do away with one sense is not to do away with its term.
        slug = slug_of(row["subject"]) if row["action"] in ("reject", "merge") else None
        if slug and slug not in labels:
            row["subject"] = finder.label_of(slug, qualified=True) or row["subject"]
    _rename(rows, lambda n: (s := slug_of(n)) and (labels.get(s) or finder.label_of(s)))
    named = (row["value"] for row in rows if ACTIONS[row["action"]].value in ("concept", "label"))
    finder.prepare([*(row["subject"] for row in rows), *named])
    _rename(_about_concepts(rows), _given_labels(rows, finder))
    _pass_on(rows, find)
    check_conflicts(rows, _identity(rows, find))
    return pl.DataFrame(rows, decisions.schema)


def by_own_names(new: pl.DataFrame, earlier: pl.DataFrame, finder: TermFinder) -> pl.DataFrame:
    """Name terms without the labels that earlier decisions gave, which may be withdrawn."""
    rows = new.to_dicts()
    _rename(_about_concepts(rows), _given_labels(earlier.to_dicts(), finder))
    return pl.DataFrame(rows, new.schema)


def on_terms(decisions: pl.DataFrame, finder: TermFinder) -> pl.DataFrame:
    """Give the settled decisions that bear on selection.

    To define, link or label a term is to accept it, so such a row stands here as an `accept`.
    Decisions about a sense, or a merge with anything but a term, wait until there are concepts.
    """
    find, language = finder.find, finder.language
    rows: list[dict[str, Any]] = []
    for row in decisions.to_dicts():
        names = [row["subject"], *([row["value"]] if row["action"] == "merge" else [])]
        found = all(find(name) is not None for name in names)
        translation = row["action"] == "prefer" and row["language"] != language
        direct = row["action"] in _ON_TERMS and found and not translation
        if direct:
            rows.append(row)
        if not direct or row["action"] in ("merge", "prefer"):
            accepted = affirmed(row)[-1:] if direct else affirmed(row)
            terms = [name if find(name) is not None else unqualified(name) for name in accepted]
            rows += [row | {"subject": term, "action": "accept", "value": ""} for term in terms]
    return pl.DataFrame(rows, decisions.schema)


def _given_labels(rows: Sequence[Row], finder: TermFinder) -> Callable[[str], str | None]:
    """Lead from a label that only the curator uses back to the subject that it was given to."""
    created = {row["subject"].lower() for row in rows if row["action"] == "create"}
    giving = [row for row in rows if ACTIONS[row["action"]].value == "label" and affirmed(row)]
    finder.prepare(row["value"] for row in giving)
    given = Ancestors(
        (row["value"].lower(), row["subject"].lower())
        for row in giving
        if finder.find(row["value"]) is None and row["value"].lower() not in created
    )
    written = {row["subject"].lower(): row["subject"] for row in giving}

    def subject(name: str) -> str | None:
        origins = (found for found in given.of(name.lower()) if found not in given.parents)
        return written.get(next(origins, ""))

    return subject


def _pass_on(rows: Sequence[dict[str, Any]], find: Find) -> None:
    """Let what is said of a merged term reach the term that it joined, once it left the corpus."""
    merges = [row for row in rows if row["action"] == "merge" and find(row["subject"]) is None]
    joined = Ancestors((row["subject"].lower(), row["value"].lower()) for row in merges)
    written = {row["value"].lower(): row["value"] for row in merges}

    def heir(name: str) -> str:
        targets = (written[target] for target in joined.of(name.lower()))
        return next((target for target in targets if find(target) is not None), name)

    for row in _about_concepts(rows):
        if row["action"] not in (*_OF_ITSELF, "merge"):
            row["subject"] = heir(row["subject"])
        if row["action"] not in _OF_ITSELF and ACTIONS[row["action"]].value == "concept":
            value = heir(row["value"])
            if value.lower() != row["subject"].lower():  # or else a contradiction would be hidden
                row["value"] = value


def _about_concepts(rows: Sequence[dict[str, Any]]) -> list[dict[str, Any]]:
    return [row for row in rows if row["action"] != "rename_category"]


def _rename(rows: list[dict[str, Any]], better: Callable[[str], str | None]) -> None:
    for row in rows:
        takes_concept = ACTIONS[row["action"]].value == "concept"
        for column in ("subject", "value") if takes_concept else ("subject",):
            row[column] = better(row[column]) or row[column]


def _identity(rows: Sequence[Row], find: Find) -> Callable[[str], Hashable]:
    """Forms of one term are one thing, unless the curator keeps them apart."""
    apart = {
        name
        for row in rows
        if row["action"] == "keep_apart" and find(row["subject"]) == find(row["value"])
        for name in (row["subject"], row["value"])
    }

    def identify(name: str) -> Hashable:
        if name in apart:
            return name
        term = find(name)
        return name.lower() if term is None else term

    return identify
