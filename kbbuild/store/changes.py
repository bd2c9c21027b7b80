"""What changed between two states of a knowledge base."""

import json
from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from typing import Any, Self

from kbbuild.inputs.ledger import Entry, Release
from kbbuild.store.entries import Read, all_entries, document_digests

KINDS = ("added", "restored", "retired", "merged", "split", "relabelled", "moved", "redefined")

Change = dict[str, Any]


@dataclass(frozen=True)
class State:
    """A release or a build, as far as it can be compared."""

    name: str
    entries: Sequence[Entry]
    documents: Mapping[str, str]  # the content hash of each
    params: Mapping[str, Any]
    tool_version: str

    @classmethod
    def of_release(cls, release: Release) -> Self:
        header = release.header
        return cls(
            header.version, release.entries, release.documents, header.params, header.tool_version
        )

    @classmethod
    def of_build(cls, name: str, read: Read, meta: Mapping[str, Any]) -> Self:
        entries, documents = all_entries(read, meta["language"]), document_digests(read)
        return cls(name, entries, documents, json.loads(meta["params"]), meta["tool_version"])


def compare(old: State, new: State) -> dict[str, Any]:
    """List the changes by kind, most frequent first, and the changes in what was built from."""
    before, after = ({entry.slug: entry for entry in state.entries} for state in (old, new))
    base_iri = new.params["export"]["base_iri"]
    known = before | after
    iris = {slug: entry.iri or base_iri + slug for slug, entry in known.items()}
    changes: dict[str, list[Change]] = {kind: [] for kind in KINDS}
    for kind, entry, details in _changes(before, after):
        counts = [_frequency(entries.get(entry.slug)) for entries in (before, after)]
        named = {
            key: [{"iri": iris[slug], "label": known[slug].label} for slug in value]
            if isinstance(value, list)
            else value
            for key, value in details.items()
        }
        changes[kind].append(
            {"iri": iris[entry.slug], "kind": entry.kind, "label": entry.label, **named}
            | {"frequency": counts, "curated": _curated(known[entry.slug], known)}
        )
    for listed in changes.values():
        listed.sort(key=lambda change: (-max(change["frequency"]), change["label"], change["iri"]))
    settings = [dict(_flat(state.params)) for state in (old, new)]
    return {
        "old": old.name,
        "new": new.name,
        "corpus": {
            "added": sorted(new.documents.keys() - old.documents.keys()),
            "removed": sorted(old.documents.keys() - new.documents.keys()),
            "edited": sorted(
                d for d, hashed in new.documents.items() if old.documents.get(d, hashed) != hashed
            ),
        },
        "params": {
            key: [settings[0][key], value]
            for key, value in settings[1].items()
            if settings[0].get(key, value) != value
        },
        "tool_version": [old.tool_version, new.tool_version],
        **changes,
    }


def _changes(
    before: Mapping[str, Entry], after: Mapping[str, Entry]
) -> Iterator[tuple[str, Entry, Change]]:
    was, now = (
        {s: e for s, e in entries.items() if not e.deprecated} for entries in (before, after)
    )
    by_key = {(e.kind, key): s for s, e in now.items() for key in e.keys if not e.sense}
    origins = {
        (e.kind, key): s for s, e in was.items() for key in e.keys if s in now and not e.sense
    }
    origins |= {(e.kind, form): s for s, e in was.items() for form in e.labels if s in now}
    parts = defaultdict(list)
    for slug in sorted(now.keys() - was.keys()):
        entry = now[slug]
        if origin := origins.get((entry.kind, entry.keys[0])) or origins.get(
            (entry.kind, entry.label)
        ):
            parts[origin].append(slug)
        else:
            yield "restored" if slug in before else "added", entry, {}
    for origin, slugs in parts.items():
        yield "split", was[origin], {"into": [origin, *slugs]}
    for slug, entry in was.items():
        if (current := now.get(slug)) is None:
            into = (
                after[slug].replaced_by
                if slug in after
                else by_key.get((entry.kind, entry.keys[0]))
            )
            yield ("merged", entry, {"into": [into]}) if into else ("retired", entry, {})
            continue
        if current.label != entry.label and slug not in parts:
            yield "relabelled", current, {"from": entry.label, "to": current.label}
        if current.broader != entry.broader:
            yield "moved", current, {"from": entry.broader, "to": current.broader}
        if current.definition != entry.definition:
            yield "redefined", current, {"from": entry.definition, "to": current.definition}


def _frequency(entry: Entry | None) -> int:
    return entry.frequency if entry and not entry.deprecated else 0


def _curated(entry: Entry, known: Mapping[str, Entry]) -> bool:
    return known[entry.replaced_by].curated if entry.replaced_by else entry.curated


def _flat(params: Mapping[str, Any], prefix: str = "") -> Iterator[tuple[str, Any]]:
    for key, value in params.items():
        if isinstance(value, dict) and not prefix:
            yield from _flat(value, f"{key}.")
        else:
            yield prefix + key, value
