"""Give resources their slugs, the opaque ends of their IRIs, and keep the released ones.

A new resource's slug is a hash of its key, so two builds agree without any memory. A released
slug goes to whichever resource continues the released one, and to nothing else, ever.
"""

import base64
import hashlib
from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from kbbuild.inputs.ledger import Entry

_LETTERS = {"term": "c", "entity": "c", "category": "g", "frame": "f"}
_SAME_SENSE = 0.25  # Jaccard overlap of context words
_SAME_GROUP = 0.5  # Jaccard overlap of members


@dataclass(frozen=True)
class Identities:
    slugs: list[str]  # one for each current resource
    retired: list[Entry]  # released resources that nothing continues, each with any replacement


def new_slug(kind: str, key: str, qualifier: str | None = None, attempt: int = 0) -> str:
    """Hash a key to a slug, which is also a valid XML name."""
    text = "\n".join([kind, key, qualifier or "", str(attempt)])
    code = base64.b32encode(hashlib.sha256(text.encode()).digest())[:10]
    return _LETTERS[kind] + code.decode().lower()


def absent_key(name: str) -> str:
    """Give the key that stands for a merged term which the corpus no longer has."""
    return f"absent:{name.lower()}"


def assign_slugs(current: Sequence[Entry], released: Sequence[Entry]) -> Identities:
    """Match current resources, whose own slugs are ignored, to the released ones."""
    pairs = sorted(_pairs(current, released), reverse=True)
    slugs: dict[int, str] = {}
    taken: set[str] = set()
    for _, may_continue, _, at, slug in pairs:
        if may_continue and at not in slugs and slug not in taken:
            slugs[at] = slug
            taken.add(slug)
    used = {entry.slug for entry in released}
    for at, entry in enumerate(current):
        attempt = 0
        while at not in slugs:
            # The dominant sense has the slug that the term would have unsplit.
            qualifier = entry.qualifier if entry.sense else None
            slug = new_slug(entry.kind, entry.keys[0], qualifier, attempt)
            attempt += 1
            if slug not in used:
                slugs[at] = slug
                used.add(slug)
    successors = {slug: slugs[at] for _, _, _, at, slug in reversed(pairs)}
    gone = {entry.slug: entry for entry in released if entry.slug not in taken}
    retired = [
        entry.model_copy(
            update={"deprecated": True, "replaced_by": _replacement(entry, successors, gone)}
        )
        for _, entry in sorted(gone.items())
    ]
    return Identities([slugs[at] for at in range(len(current))], retired)


def _replacement(entry: Entry, successors: dict[str, str], gone: dict[str, Entry]) -> str | None:
    """Follow earlier replacements to a resource that is still in force."""
    for _ in range(len(gone)):
        if entry.slug in successors:
            return successors[entry.slug]
        if entry.replaced_by not in gone:
            return entry.replaced_by
        entry = gone[entry.replaced_by or ""]
    return None


def _pairs(
    current: Sequence[Entry], released: Sequence[Entry]
) -> Iterator[tuple[float, bool, int, int, str]]:
    """Give strength, whether the slug may pass, frequency, position and slug of likely pairs."""
    index: dict[tuple[str, str], list[Entry]] = defaultdict(list)
    for old in released:
        # An entity's key follows its commonest name, and its label may be the curator's.
        names = [old.label, *(old.labels if old.kind == "entity" else ())]
        for handle in _handles(old, _own_keys(old), names):
            index[handle].append(old)
    for at, new in enumerate(current if released else ()):
        handles = _handles(new, new.keys, [new.label, *new.labels])
        for old in {old.slug: old for h in handles for old in index.get(h, ())}.values():
            compare = _concepts if _LETTERS[new.kind] == "c" else _groups
            if verdict := compare(new, old):
                yield (
                    verdict[0] - old.deprecated / 100,
                    verdict[1] and new.iri == old.iri,
                    old.frequency,
                    at,
                    old.slug,
                )


def _own_keys(old: Entry) -> list[str]:
    return [old.keys[0], *map(absent_key, (old.label, *old.labels))]


def _handles(entry: Entry, keys: list[str], labels: list[str]) -> list[tuple[str, str]]:
    letter = _LETTERS[entry.kind]
    if letter == "c":
        labels = [label.removesuffix(f" ({entry.qualifier})") for label in labels]
        handles = [(entry.kind, key) for key in keys] + [("label", label) for label in labels]
        return handles + ([("iri", entry.iri)] if entry.iri else [])
    return [(letter, handle) for handle in keys + entry.traits]


def _concepts(new: Entry, old: Entry) -> tuple[float, bool] | None:
    same_kind = new.kind == old.kind
    if new.iri and new.iri == old.iri:
        return 40.0, True
    if same_kind and old.keys[0] == new.keys[0]:
        strength, may_continue = 30.0 + (old.label == new.label) / 10, True
    elif same_kind and old.label == new.label and new.keys[0].startswith(f"{old.keys[0]}|"):
        strength, may_continue = 31.0, True  # parted from another spelling, which kept the key
    elif same_kind and any(key in new.keys for key in _own_keys(old)):
        strength, may_continue = 20.0, False  # merged by the curator
    elif old.kind == "entity" and old.label not in (new.label, *new.labels):
        if not same_kind or new.keys[0] in old.keys or new.keys[0].startswith("apart:"):
            return None  # the curator had joined it to the released one, or has parted it
        strength, may_continue = 5.0, True
    else:
        # The key has changed, as in an upgrade, but the released label is still one of its forms.
        strength, may_continue = 10.0 + (old.label == new.label), True
    if old.qualifier and new.qualifier:
        overlap = 1.0 if old.qualifier == new.qualifier else _jaccard(new.traits, old.traits)
        return (strength + 1 + overlap, may_continue) if overlap >= _SAME_SENSE else None
    if new.sense:
        return None
    return strength - bool(old.sense), may_continue and not old.sense


def _groups(new: Entry, old: Entry) -> tuple[float, bool] | None:
    overlap = _jaccard(new.traits, old.traits)
    if old.keys[0] in new.keys:
        return 2 + overlap, True
    return (overlap, True) if overlap >= _SAME_GROUP else None


def _jaccard(one: list[str], other: list[str]) -> float:
    return len({*one} & {*other}) / max(len({*one, *other}), 1)
