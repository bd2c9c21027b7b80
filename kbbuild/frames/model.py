"""A frame as people see it: labelled elements, their categories and sentences, and their links."""

from collections import defaultdict
from collections.abc import Iterable
from dataclasses import dataclass

import polars as pl

ROLES = ("entity", "process", "term", "agent", "patient", "result", "location", "instrument")
CENTRAL_ROLES = ("entity", "process")


@dataclass(frozen=True)
class Element:
    """A concept in a role. `category` is empty where it has none."""

    role: str
    concept_id: int
    label: str
    score: float
    category: str = ""
    sentences: tuple[str, ...] = ()


@dataclass(frozen=True)
class Frame:
    """Elements are in the order of `ROLES`, best first. Links are subject, relation and object."""

    key: str
    kind: str
    label: str
    elements: tuple[Element, ...]
    links: tuple[tuple[int, str, int], ...]

    def in_role(self, *roles: str) -> list[Element]:
        """Give the elements that have one of the roles."""
        return [element for element in self.elements if element.role in roles]

    def labels(self) -> dict[int, str]:
        """Give each concept's label."""
        return {element.concept_id: element.label for element in self.elements}


def by_category(elements: Iterable[Element]) -> list[tuple[str, list[Element]]]:
    """Group fillers by category, the best attested first and those with none last."""
    groups = defaultdict(list)
    for element in elements:
        groups[element.category].append(element)
    return sorted(
        groups.items(),
        key=lambda group: (not group[0], -sum(element.score for element in group[1]), group[0]),
    )


def assemble(
    *,
    frames: pl.DataFrame,
    elements: pl.DataFrame,
    links: pl.DataFrame,
    concepts: pl.DataFrame,
    categories: pl.DataFrame,
    sentences: pl.DataFrame | None = None,
) -> list[Frame]:
    """Make a `Frame` of each row of `frames`, in order. The other tables may hold more.

    `categories` is concept_categories, of which each concept's best assigned one counts.
    `sentences` is frame_evidence with each sentence's `text`.
    """
    category = (
        categories.filter("assigned")
        .sort("score", "category", descending=[True, False])
        .unique("concept_id", keep="first")
        .select("concept_id", "category")
    )
    rows = (
        elements.join(frames, on="frame_id", how="semi")
        .select("frame_id", "role", "concept_id", "score")
        .join(concepts.select("concept_id", "label"), on="concept_id")
        .join(category, on="concept_id", how="left")
        .sort(pl.col("role").cast(pl.Enum(ROLES)), -pl.col("score"), "label", "concept_id")
    )
    texts = defaultdict(list)
    if sentences is not None:
        for row in sentences.sort("sentence_id").iter_rows(named=True):
            texts[row["frame_id"], row["role"], row["concept_id"]].append(row["text"])
    members, triples = defaultdict(list), defaultdict(list)
    for frame, role, concept, score, label, name in rows.iter_rows():
        quoted = tuple(text for text in texts[frame, role, concept] if text)
        members[frame].append(Element(role, concept, label, score, name or "", quoted))
    links = links.join(frames, on="frame_id", how="semi")
    for frame, *triple in sorted(links["frame_id", "subject_id", "relation", "object_id"].rows()):
        triples[frame].append(tuple(triple))
    return [
        Frame(key, kind, label, tuple(members[frame]), tuple(triples[frame]))
        for frame, key, kind, label in frames["frame_id", "key", "kind", "label"].iter_rows()
    ]
