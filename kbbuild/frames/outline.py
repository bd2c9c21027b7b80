"""Unfold a frame into a tree of two levels, which can be drawn without crossing lines."""

from collections import Counter
from dataclasses import dataclass, field

from kbbuild.frames.model import CENTRAL_ROLES, ROLES, Frame, by_category
from kbbuild.relations.inventory import RELATIONS

_MAX_FILLERS = 6
_MAX_LINKS = 20
_MIN_ROWS = 16


@dataclass
class Branch:
    """A box, and the line from its parent. `arrow` is 1 away from the centre, -1 to it, or 0."""

    label: str
    style: str  # entity, term or role
    edge: str = ""
    arrow: int = 0
    children: list["Branch"] = field(default_factory=list)

    @property
    def n_rows(self) -> int:
        return max(len(self.children), 1)


def outline(frame: Frame) -> list[Branch]:
    """Give the branches around a frame's centre, cut to what one picture can hold."""
    return _roles(frame) if frame.kind == "process" else _network(frame)


def _roles(frame: Frame) -> list[Branch]:
    branches = []
    for role in ROLES:
        fillers = frame.in_role(role)
        if fillers and role not in CENTRAL_ROLES:
            children = [
                Branch(filler.label, "term", edge=category)
                for category, members in by_category(fillers[:_MAX_FILLERS])
                for filler in members
            ]
            heading = (
                role
                if len(fillers) <= _MAX_FILLERS
                else f"{role} ({_MAX_FILLERS} of {len(fillers)})"
            )
            branches.append(Branch(heading, "role", children=children))
    return branches


def _network(frame: Frame) -> list[Branch]:
    """Hang each link on its better-connected end. A concept with several links may appear twice."""
    element = {element.concept_id: element for element in frame.elements}
    rank = {concept: number for number, concept in enumerate(element)}
    entities = {entity.concept_id for entity in frame.in_role("entity")}
    links = sorted(
        frame.links, key=lambda link: (link[1] == "type_of", min(rank[link[0]], rank[link[2]]))
    )[:_MAX_LINKS]
    degree = Counter(concept for link in links for concept in link[::2])

    def box(concept: int, edge: str = "", arrow: int = 0) -> Branch:
        return Branch(element[concept].label, element[concept].role, edge, arrow)

    first: dict[int, Branch] = {}
    direct = []
    for subject, relation, other in links:
        near, far = sorted((subject, other), key=lambda c: (c not in entities, -degree[c], rank[c]))
        branch = box(far, RELATIONS[relation].label, 1 if near == subject else -1)
        if near in entities and frame.kind == "entity":
            direct.append((far, branch))
        else:
            first.setdefault(near, box(near)).children.append(branch)
    for concept, branch in direct:
        branch.children = first.pop(concept, branch).children
    branches = [branch for _, branch in direct] + [
        first[c] for c in sorted(first, key=rank.__getitem__)
    ]
    room = max(_MIN_ROWS - sum(branch.n_rows for branch in branches), _MIN_ROWS // 2)
    unlinked = [term.concept_id for term in frame.in_role("term") if term.concept_id not in degree]
    return branches + [box(concept) for concept in unlinked[:room]]
