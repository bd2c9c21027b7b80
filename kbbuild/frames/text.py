"""A frame as plain text."""

import textwrap
from collections.abc import Iterator, Sequence

from kbbuild.frames.model import CENTRAL_ROLES, ROLES, Element, Frame, by_category
from kbbuild.relations.inventory import RELATIONS

_WIDTH = 96
_INDENT = " " * 14


def frame_text(frame: Frame, *, sentences: bool = False) -> str:
    """Lay a frame out by role, with a process's fillers grouped by category and counted.

    With `sentences`, each element is on a line of its own, above the sentences that it came from.
    """
    lines = [f"{frame.label} ({frame.kind} frame {frame.key})"]
    for role in ROLES:
        elements = frame.in_role(role)
        if elements and (role not in CENTRAL_ROLES or frame.kind == "cluster"):
            lines += _section(role, list(_role_lines(frame, elements, sentences)))
    if frame.kind != "process":
        label = frame.labels()
        links = (
            f"{label[s]} -[{RELATIONS[name].label}]-> {label[o]}" for s, name, o in frame.links
        )
        lines += _section("links", sorted(links, key=str.casefold))
    # Labels and sentences come from the corpus, and must not drive the terminal.
    return "\n".join("".join(c if c.isprintable() else " " for c in line) for line in lines)


def _role_lines(frame: Frame, elements: Sequence[Element], sentences: bool) -> Iterator[str]:
    counted = frame.kind == "process"
    for category, members in by_category(elements) if counted else [("", list(elements))]:
        tag = f"[{category}] " if category else ""
        names = [
            f"{e.label} ({e.score:g})" if counted and e.score > 1 else e.label for e in members
        ]
        if sentences:
            for name, element in zip(names, members, strict=True):
                yield tag + name
                yield from (f"  “{text}”" for text in element.sentences)
        else:
            yield tag + ", ".join(names)


def _section(heading: str, entries: Sequence[str]) -> Iterator[str]:
    for number, entry in enumerate(entries):
        first = _INDENT if number else f"  {heading}".ljust(len(_INDENT))
        yield from textwrap.wrap(
            entry,
            _WIDTH,
            initial_indent=first,
            subsequent_indent=_INDENT + "  ",
            break_on_hyphens=False,
        )
