"""Write a comparison for people to read."""

from collections.abc import Iterator
from typing import Any

from kbbuild.store.changes import KINDS, Change


def changes_text(changes: dict[str, Any], *, most: int | None) -> str:
    """Summarise the causes, then list at most `most` changes of each kind."""
    lines = [f"From {changes['old']} to {changes['new']}", *(f"  {c}" for c in causes(changes))]
    for kind in (kind for kind in KINDS if changes[kind]):
        listed = changes[kind][:most]
        lines += ["", f"{kind.capitalize()} ({len(changes[kind])})"]
        lines += [f"  {_line(kind, change)}" for change in listed]
        if rest := len(changes[kind]) - len(listed):
            lines.append(f"  and {rest} less frequent; --all lists them")
    if not any(changes[kind] for kind in KINDS):
        lines += ["", "No concept, category or frame changed its label, parents or definition."]
    return "\n".join(lines)


def causes(changes: dict[str, Any]) -> Iterator[str]:
    """Say how the documents, the settings and the tool differ."""
    for how, names in changes["corpus"].items():
        if names:
            shown = ", ".join(names[:3]) + ", ..." * (len(names) > 3)
            yield f"documents {how}: {len(names)} ({shown})"
    for key, (old, new) in changes["params"].items():
        yield f"{key}: {old} -> {new}"
    if len(set(changes["tool_version"])) > 1:
        yield f"kbbuild {' -> '.join(changes['tool_version'])}"


def what(kind: str, change: Change) -> str:
    """Say what became of the thing that changed, where the kind alone does not."""
    if kind in ("merged", "split"):
        return f"into {_value(change['into'])}"
    if kind in ("relabelled", "moved", "redefined"):
        return f"{_value(change['from'])} -> {_value(change['to'])}"
    return ""


def _line(kind: str, change: Change) -> str:
    name = change["label"] + ("" if change["kind"] == "term" else f" [{change['kind']}]")
    if kind == "relabelled":
        name = f"{change['from']} -> {name}"
    elif outcome := what(kind, change):
        name += f"{' ' if 'into' in change else ': '}{outcome}"
    return f"{name}  ({reasons})" if (reasons := why(change)) else name


def _value(value: list[dict[str, str]] | str | None) -> str:
    if isinstance(value, list):
        return ", ".join(concept["label"] for concept in value) or "the top"
    return "none" if value is None else f'"{value[:100]}{"..." * (len(value) > 100)}"'


def why(change: Change) -> str:
    """Give the likely reasons for a change."""
    before, after = change["frequency"]
    after = change.get("remaining", after)
    unit = "members" if change["kind"] in ("category", "frame") else "mentions"
    unit = unit.removesuffix("s") if after == 1 else unit
    reasons = ["curated"] * change["curated"]
    if before != after:
        reasons.append(f"{before} -> {after} {unit}" if before else f"{after} {unit}")
    reasons += [f"in {document}" for document in change.get("documents", [])[:1]]
    return ", ".join(reasons)
