"""What can be reached by following links."""

from collections import defaultdict
from collections.abc import Hashable, Iterable, Sequence
from typing import Generic, TypeVar

Node = TypeVar("Node", bound=Hashable)


class Ancestors(Generic[Node]):
    """The nodes above each node. Lighter to load than NetworkX, and safe on cycles."""

    def __init__(self, links: Iterable[Sequence[Node]]) -> None:
        self.parents: dict[Node, list[Node]] = defaultdict(list)
        for child, parent in links:
            self.parents[child].append(parent)

    def of(self, node: Node) -> dict[Node, None]:
        """Give the ancestors, nearest first. A node is its own only on a cycle."""
        found: dict[Node, None] = {}
        level = [node]
        while level:
            above = (parent for child in level for parent in self.parents.get(child, ()))
            level = [parent for parent in dict.fromkeys(above) if parent not in found]
            found |= dict.fromkeys(level)
        return found
