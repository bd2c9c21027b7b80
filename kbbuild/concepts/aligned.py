"""Tie drafts to the user's vocabularies, and take in the base vocabulary whole."""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field

import polars as pl

from kbbuild.concepts.curated import DraftIndex
from kbbuild.concepts.drafts import Draft
from kbbuild.concepts.mentions import Occurrences, concept_mentions
from kbbuild.curation.conflicts import ContradictionError, Row, concepts_named
from kbbuild.curation.subjects import TermFinder
from kbbuild.inputs.vocabulary import Vocabulary, in_language
from kbbuild.relations.reach import Ancestors

_NO_NOUNS = ("ADJ", "ADV", "VERB")
_TEXTS = dict.fromkeys(
    ["vocabulary", "iri", "label", "match", "parent_iri", "parent_label"], pl.String
)
_MATCHES = {"concept_id": pl.UInt32, **_TEXTS, "support": pl.Float64}
_LINKS = {"subject_id": pl.UInt32, "object_id": pl.UInt32, "fixed": pl.Boolean}
_DEFINITIONS = {"concept_id": pl.UInt32, "text": pl.String, "language": pl.String}


@dataclass
class Alignment:
    """The vocabularies by file name, and what `align` found in them."""

    vocabularies: Mapping[str, Vocabulary]
    base: str | None
    language: str
    _found: list[tuple[Draft, str, str, str, float | None]] = field(default_factory=list)
    _decided: dict[tuple[Draft | str, str], Row] = field(default_factory=dict)

    def align(
        self,
        index: DraftIndex,
        finder: TermFinder,
        occurrences: Occurrences,
        decisions: Sequence[Row],
    ) -> None:
        """Match the drafts. Those that the base has become its concepts; its rest is added."""
        if self.vocabularies:
            self._match(index, finder, occurrences)
        for row in decisions:
            if row["action"] in ("match", "remove_match") and (draft := index.find(row["subject"])):
                self._decide(draft, row)
        if self.base:
            self._adopt(self.vocabularies[self.base], index, decisions)

    def _match(self, index: DraftIndex, finder: TermFinder, occurrences: Occurrences) -> None:
        from kbbuild.alignment.matching import RESOLVED, match_vocabulary  # loads SciPy

        drafts = list(index.drafts)
        numbers = {draft: at for at, draft in enumerate(drafts)}
        mentions = concept_mentions(drafts, numbers, occurrences).rename({"concept_id": "draft"})

        def resolve(labels: pl.Series) -> pl.DataFrame:
            finder.prepare(labels)
            rows = [
                (text, numbers[d], d.is_written(text), d.part_of_speech not in _NO_NOUNS)
                for text in labels
                for d in index.find_senses(text)
            ]
            return pl.DataFrame(rows, RESOLVED, orient="row")

        for name, vocabulary in self.vocabularies.items():
            matches = match_vocabulary(vocabulary, resolve, mentions, occurrences.corpus)
            self._found += [
                (drafts[at], name, i, kind, s) for at, i, kind, s in matches.iter_rows()
            ]

    def _decide(self, draft: Draft, row: Row) -> None:
        """Apply the curator's word, which may be about a vocabulary that is not at hand."""
        iri, wanted = row["value"], row["action"] == "match"
        holder = next((n for n, v in self.vocabularies.items() if iri in v.labels["iri"]), "")
        if wanted and holder:
            # Within a vocabulary, matches are one to one.
            one, other = (self._decided.setdefault((end, holder), row) for end in (draft, iri))
            if one is not other:
                raise ContradictionError(other if one is row else one, row)

        def overruled(other: Draft, name: str, other_iri: str) -> bool:
            if wanted and holder:
                return other_iri == iri or (other, name) == (draft, holder)
            return (other, other_iri) == (draft, iri)

        self._found = [found for found in self._found if not overruled(*found[:3])]
        if wanted:
            self._found.append((draft, holder, iri, "exact", None))

    def tables(self, ids: Mapping[Draft, int]) -> dict[str, pl.DataFrame]:
        """Give the matches, the vocabularies' links among concepts, and the base's definitions."""
        names = {name: self._names(vocabulary) for name, vocabulary in self.vocabularies.items()}
        above = {name: Ancestors(v.broader.iter_rows()) for name, v in self.vocabularies.items()}
        names[""], above[""] = {}, Ancestors(())  # for the curator's matches with other IRIs
        concept_of: dict[str, dict[str, int]] = defaultdict(dict)
        matches = []
        for draft, name, iri, match, support in self._found:
            if (at := ids.get(draft.final())) is not None:
                parent = next(iter(above[name].of(iri)), None)
                matches.append(
                    (
                        at,
                        name,
                        iri,
                        names[name].get(iri, iri),
                        "close" if match == "second" else match,
                        parent,
                        names[name].get(parent),
                        support,
                    )
                )
                concept_of[name] |= {iri: at} if match == "exact" else {}
        definitions = []
        if self.base:
            concept_of[self.base] = {
                draft.own_iri: at for draft, at in ids.items() if draft.own_iri
            }
            for iri, text, language in self.vocabularies[self.base].definitions.iter_rows():
                if iri in concept_of[self.base]:
                    definitions.append(
                        (concept_of[self.base][iri], text, language or self.language)
                    )
        links = [
            (at, known[parent], name == self.base)
            for name, known in concept_of.items()
            for iri, at in known.items()
            for parent in (above[name].parents[iri] if name == self.base else above[name].of(iri))
            if known.get(parent, at) != at
        ]
        unique_links = pl.DataFrame(links, _LINKS, orient="row").sort(pl.all())
        return {
            "matches": pl.DataFrame(matches, _MATCHES, orient="row").unique().sort(pl.all()),
            "vocabulary_links": unique_links.unique(
                ["subject_id", "object_id"], keep="last", maintain_order=True
            ),
            "vocabulary_definitions": pl.DataFrame(definitions, _DEFINITIONS, orient="row"),
        }

    def _names(self, vocabulary: Vocabulary) -> dict[str | None, str]:
        """Give each concept's best label: a preferred one, in the corpus's language if possible."""
        ordered = vocabulary.labels.sort(
            pl.col("role") != "pref", pl.col("language") != self.language, "label"
        )
        preferred = in_language(ordered.filter(role="pref"), self.language)
        best = pl.concat([preferred, ordered]).unique("iri", keep="first")
        return dict(best.select("iri", "label").iter_rows())

    def _join_synonyms(
        self, exact: Mapping[str, Draft], index: DraftIndex, decisions: Sequence[Row]
    ) -> None:
        """Join the terms that the base has as one, unless a decision takes them as two."""
        pairs = {frozenset(map(index.find, concepts_named(row))) for row in decisions}
        for draft, name, iri, match, _ in self._found:
            if (name, match) == (self.base, "second") and (first := exact.get(iri)):
                plain = draft.kind == first.kind == "term" and not draft.qualifier
                if plain and frozenset((draft, first)) not in pairs:
                    first.absorb(draft)
        self._found = [found for found in self._found if not found[0].merged_into]

    def _adopt(self, base: Vocabulary, index: DraftIndex, decisions: Sequence[Row]) -> None:
        exact = {
            iri: d
            for d, name, iri, match, _ in self._found
            if (name, match) == (self.base, "exact")
        }
        self._join_synonyms(exact, index, decisions)
        given = defaultdict(list)
        for iri, label, role, language in base.labels.iter_rows():
            given[iri].append((label, role, language or self.language))
        names = self._names(base)
        for iri in sorted(given):
            if draft := exact.get(iri):
                # With a new first key, an IRI of ours that was released is replaced by the base's.
                draft.keys = [f"base:{iri}", *draft.keys]
            else:
                draft = index.add(Draft("term", [f"base:{iri}"], names[iri]))
            draft.own_iri, draft.given_labels, draft.known = iri, given[iri], True
            index.also_call(draft, iri, names[iri])
