"""The hierarchy, a branch at a time."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass, field

from kbbuild.api.browsing.build import Concept
from kbbuild.api.browsing.preview import Preview

_MOST_PATHS = 4
_GLIMPSED = 5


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
        self._parents: dict[int, list[int]] = defaultdict(list)
        self._children: dict[int | None, list[int]] = defaultdict(list)
        self._sorted: dict[int | None, list[Concept]] = {}
        links = preview["relations"].filter(relation="type_of")
        for child, parent in links.select("subject_id", "object_id").iter_rows():
            self._parents[child].append(parent)
            self._children[parent].append(child)
        self._children[None] = [
            c.id for c in self._concepts if c.id not in self._parents and c.is_live
        ]

    @classmethod
    def of(cls, preview: Preview) -> "Tree":
        return preview.cached("tree", lambda: cls(preview))

    def n_children(self, concept: Concept | None) -> int:
        return len(self._children.get(concept.id if concept else None, ()))

    def children(self, concept: Concept | None) -> list[Concept]:
        """Give the narrower concepts: the most branching first, then the most frequent."""
        number = concept.id if concept else None
        if number not in self._sorted:
            found = (self._concepts[child] for child in self._children.get(number, ()))
            self._sorted[number] = sorted(
                found, key=lambda c: (-self.n_children(c), -c.frequency, c.label)
            )
        return self._sorted[number]

    def paths(self, concept: Concept) -> list[list[Concept]]:
        """Give a way down from the top through each broader concept, without the concept itself."""
        paths = []
        for parent in self._parents.get(concept.id, [])[:_MOST_PATHS]:
            path = {concept.id: None}
            step: int | None = parent
            while step is not None:
                path[step] = None
                step = next((n for n in self._parents.get(step, ()) if n not in path), None)
            paths.append([self._concepts[number] for number in reversed(path)][:-1])
        return paths

    def branch(
        self, concept: Concept | None, *, most: int, path: Sequence[Concept] = (), start: int = 0
    ) -> Branch:
        """Give a concept with `most` of its children, unfolded all along the path below it."""
        shown = self.children(concept)[start : start + most]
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
        children = self.children(concept)
        return Branch(concept, len(children), glimpse=[c.label for c in children[:_GLIMPSED]])
