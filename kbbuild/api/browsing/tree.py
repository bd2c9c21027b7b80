"""The hierarchy, a branch at a time."""

from collections.abc import Sequence
from dataclasses import dataclass, field

import numpy as np
import polars as pl

from kbbuild.api.browsing.build import Concept
from kbbuild.api.browsing.preview import Preview

_MOST_PATHS = 4
_GLIMPSED = 5
_TOP = -2  # stands for the parent of the top concepts; -1 is a candidate's id


@dataclass
class Branch:
    concept: Concept | None  # None at the top of the hierarchy
    n_children: int
    children: list["Branch"] = field(default_factory=list)  # those that are shown
    glimpse: list[str] = field(default_factory=list)  # the first children's labels, if none is


class Tree:
    """Who is broader and narrower than whom. Pending decisions may have made a cycle."""

    def __init__(self, preview: Preview) -> None:
        self._concepts = preview.concepts
        links = preview["relations"].filter(relation="type_of")
        links = links.select(concept_id="subject_id", parent="object_id")
        sizes = links.group_by(concept_id="parent").agg(size=pl.len().cast(pl.Int64))
        rows = (
            preview.live.join(links, on="concept_id", how="left", maintain_order="left_right")
            .join(sizes, on="concept_id", how="left", maintain_order="left")
            .select("concept_id", pl.col("parent").fill_null(_TOP), pl.col("size").fill_null(0))
        )
        rows = rows.sort("parent", -pl.col("size"), maintain_order=True)
        self._down = rows.select("parent", "concept_id").to_numpy(order="fortran")
        self._up = links.sort("concept_id", maintain_order=True).to_numpy(order="fortran")

    @classmethod
    def of(cls, preview: Preview) -> "Tree":
        return preview.cached("tree", lambda: cls(preview))

    def n_children(self, concept: Concept | None) -> int:
        return len(_linked(self._down, concept.id if concept else _TOP))

    def children(self, concept: Concept | None, most: int, start: int = 0) -> list[Concept]:
        """Give narrower concepts: the most branching first, then the most frequent."""
        found = _linked(self._down, concept.id if concept else _TOP)
        return [self._concepts[number] for number in found[start : start + most]]

    def paths(self, concept: Concept) -> list[list[Concept]]:
        """Give a way down from the top through each broader concept, without the concept itself."""
        paths = []
        for parent in _linked(self._up, concept.id)[:_MOST_PATHS]:
            path = {concept.id: None}
            step: int | None = parent
            while step is not None:
                path[step] = None
                step = next((n for n in _linked(self._up, step) if n not in path), None)
            paths.append([self._concepts[number] for number in reversed(path)][:-1])
        return paths

    def branch(
        self, concept: Concept | None, *, most: int, path: Sequence[Concept] = (), start: int = 0
    ) -> Branch:
        """Give a concept with `most` of its children, unfolded all along the path below it."""
        shown = self.children(concept, most, start)
        if path and path[0] not in shown:
            shown.append(path[0])
        children = [
            self.branch(child, most=most, path=path[1:])
            if child in path[:1]
            else self._folded(child)
            for child in shown
        ]
        return Branch(concept, self.n_children(concept), children)

    def opened_at(self, concept: Concept, *, most: int) -> Branch:
        """Give the whole hierarchy, unfolded down to a concept."""
        path = [*next(iter(self.paths(concept)), []), concept] if concept.is_live else []
        return self.branch(None, most=most, path=path)

    def _folded(self, concept: Concept) -> Branch:
        glimpse = [child.label for child in self.children(concept, _GLIMPSED)]
        return Branch(concept, self.n_children(concept), glimpse=glimpse)


def _linked(pairs: np.ndarray, number: int) -> np.ndarray:
    """Look up in two columns that are sorted by the first."""
    first, last = pairs[:, 0].searchsorted([number, number + 1])
    return pairs[first:last, 1]
