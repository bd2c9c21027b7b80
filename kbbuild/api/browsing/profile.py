"""All that is known of one concept."""

from dataclasses import dataclass
from functools import cached_property
from typing import Any

import polars as pl

from kbbuild.api.browsing import concordance
from kbbuild.api.browsing.build import Concept
from kbbuild.api.browsing.concordance import Quote
from kbbuild.api.browsing.preview import Preview
from kbbuild.api.description import measures
from kbbuild.frames.model import CENTRAL_ROLES
from kbbuild.relations.inventory import RELATIONS

Row = dict[str, Any]

_SENTENCES = 3  # for each link


@dataclass
class Profile:
    """The parts of a concept's page. Each is looked up when it is asked for."""

    preview: Preview
    concept: Concept

    def rows(self, table: str) -> list[Row]:
        """Give the concept's rows of a table."""
        return self.preview[table].filter(concept_id=self.concept.id).to_dicts()

    @cached_property
    def labels(self) -> list[Row]:
        """The other labels, the base language's first."""
        rows = {(row["label"], row["language"]): row for row in reversed(self.rows("labels"))}
        rows.pop((self.concept.label, self.preview.language), None)
        return sorted(
            rows.values(),
            key=lambda row: (
                row["language"] != self.preview.language,
                row["language"],
                ("pref", "alt", "hidden").index(row["role"]),
                row["label"],
            ),
        )

    @cached_property
    def definitions(self) -> list[Row]:
        """The best in each language, then the others, each with its `quote` if it has one."""
        rows = sorted(self.rows("definitions"), key=lambda row: not row["best"])[:8]
        quoted = self._quotes([row["sentence_id"] for row in rows], [])
        return [row | {"quote": quoted.get(row["sentence_id"])} for row in rows]

    @cached_property
    def term(self) -> Row | None:
        """The row of `terms`, with the build's `measures` apart."""
        rows = self._of_term("terms").to_dicts()
        return rows[0] | {"measures": measures(rows[0])} if rows else None

    @property
    def reason(self) -> str:
        """Say why it is a concept, or why not."""
        concept, term, terms = self.concept, self.term, self.preview["terms"]
        if concept.state in ("rejected", "merged"):
            return f"A decision has {concept.state} it."
        if concept.state == "new":
            return "A decision makes it a concept."
        if self.entity:
            return f"The corpus uses it as a name, of type {self.entity['type']}."
        if term is None:
            curated = concept.slug and self.rows("concepts")[0]["curated"]
            return "A decision created it." if curated else "The hierarchy or a vocabulary adds it."
        place = f"ranks {term['rank']:,} of {len(terms):,} candidates"
        if term["curated"]:
            return f"A decision {'accepts' if term['selected'] else 'rejects'} it. It {place}."
        if term["known"]:
            return f"data/terms.csv lists it. It {place}."
        selected = f"It {place}, and {terms['selected'].sum():,} are selected."
        if concept.is_live and not term["selected"]:
            return f"The hierarchy or a vocabulary adds it. {selected}"
        return selected

    @cached_property
    def forms(self) -> list[Row]:
        return self._of_term("term_forms").sort(-pl.col("frequency"), "form").to_dicts()

    @cached_property
    def entity(self) -> Row | None:
        return next(iter(self.rows("entities")), None)

    @cached_property
    def senses(self) -> list[tuple[Concept, list[str]]]:
        """Each sense of the term with its context words; none if it has but one."""
        rows = self._of_term("concepts").drop_nulls("qualifier")
        senses = rows.select("concept_id", "context_words").rows()
        return [(self.preview.concepts[number], words) for number, words in senses]

    @cached_property
    def neighbours(self) -> list[tuple[Concept, float]]:
        """The terms that are used alike; none for a sense, as they are those of the whole term."""
        if self.senses:
            return []
        rows = self._of_term("neighbours").sort("rank").select("neighbour_id", "similarity").rows()
        found = ((self.preview.current(self.preview.build.of_term(t)), s) for t, s in rows)
        return [(concept, similarity) for concept, similarity in found if concept.is_live]

    @cached_property
    def frames(self) -> list[Row]:
        """The frames that it is in, those that are about it first."""
        elements = self.preview["frame_elements"].filter(concept_id=self.concept.id)
        rows = elements.select("frame_id", "role").join(self.preview["frames"], on="frame_id")
        rows = rows.with_columns(central=pl.col("role").is_in(CENTRAL_ROLES))
        rows = rows.sort(~pl.col("central"), pl.col("kind") == "cluster", "frame_id", "role")
        return rows.unique("frame_id", keep="first", maintain_order=True).to_dicts()

    @cached_property
    def links(self) -> pl.DataFrame:
        """Its relations but those to narrower concepts, the curator's and the surest first."""
        number = self.concept.id
        incoming = (pl.col("object_id") == number) & (pl.col("relation") != "type_of")
        found = self.preview["relations"].filter((pl.col("subject_id") == number) | incoming)
        return found.sort(
            pl.col("relation") != "type_of",
            ~pl.col("curated"),
            -pl.col("confidence"),
            "subject_id",
            "object_id",
            "relation",
        )

    def explained_links(self, most: int | None) -> list[Row]:
        """Give the links with their `subject`, `object`, `label` and evidence in `quotes`."""
        links = self.links[:most]
        keys = ["subject_id", "relation", "object_id"]
        evidence = self.preview["evidence"].join(links, on=keys, how="semi").sort("sentence_id")
        sentences = evidence.unique(maintain_order=True).rows_by_key(keys, named=True)
        cited = {key: [row["sentence_id"] for row in rows] for key, rows in sentences.items()}
        ends = {n: self.preview.concepts[n] for n in [*links["subject_id"], *links["object_id"]]}
        quoted = self._quotes(
            [n for ids in cited.values() for n in ids[:_SENTENCES]], ends.values()
        )
        explained = []
        for link in links.to_dicts():
            subject, target = ends[link["subject_id"]], ends[link["object_id"]]
            ids = cited.get((subject.id, link["relation"], target.id), [])
            link |= {"subject": subject, "object": target, "n_sentences": len(ids)}
            link["label"] = RELATIONS[link["relation"]].label
            explained.append(link | {"quotes": [quoted[number] for number in ids[:_SENTENCES]]})
        return explained

    @cached_property
    def occurrences(self) -> pl.DataFrame:
        return concordance.occurrences(self.preview, self.concept)

    def lines(self, size: int) -> list[Row]:
        """Give concordance lines from all over the corpus."""
        return concordance.lines(self.preview.build, concordance.sample(self.occurrences, size))

    def _of_term(self, table: str) -> pl.DataFrame:
        rows, term_id = self.preview.build[table], self.concept.term_id
        return rows.clear() if term_id is None else rows.filter(term_id=term_id)

    def _quotes(self, ids: list[int | None], marked: Any) -> dict[int, Quote]:
        known = sorted({number for number in ids if number is not None})
        found = concordance.quotes(self.preview, known, list(marked)) if known else []
        return {quote.sentence_id: quote for quote in found}
