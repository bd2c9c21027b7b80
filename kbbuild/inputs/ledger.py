"""The ledger of releases: one JSON Lines file each, with a line for each thing that it records.

The header comes first, then the resources, then the documents of the corpus.
"""

import json
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path
from typing import Any, Literal, TypeVar

from pydantic import BaseModel, ValidationError

from kbbuild.errors import BuildError, require_format
from kbbuild.files import read_text, shown

FORMAT_VERSION = 1

Kind = Literal["term", "entity", "category", "frame"]
Model = TypeVar("Model", bound=BaseModel)


class Header(BaseModel):
    """What a release was built from."""

    format_version: int = FORMAT_VERSION
    version: str
    number: int  # 1 for the first release
    build_id: str
    tool_version: str
    corpus_hash: str
    params: dict[str, Any]


class Entry(BaseModel):
    """A published resource. Links to others are slugs."""

    slug: str
    kind: Kind
    label: str
    iri: str | None = None  # where it is the base vocabulary's, and does not end in the slug
    keys: list[str] = []  # its own key, then those of what was merged into it
    labels: list[str] = []  # the other labels, acronyms apart
    sense: int | None = None
    qualifier: str | None = None
    traits: list[str] = []  # a sense's context words, or a group's members
    frequency: int = 0
    broader: list[str] = []
    definition: str | None = None
    curated: bool = False
    deprecated: bool = False
    replaced_by: str | None = None


@dataclass(frozen=True)
class Release:
    """One release. It repeats every resource that an earlier one published, retired or not."""

    header: Header
    place: str
    lines: Sequence[str]

    @cached_property
    def _rows(self) -> list[tuple[int, str]]:
        return [(number, line) for number, line in enumerate(self.lines, 1) if line.strip()][1:]

    @cached_property
    def entries(self) -> list[Entry]:
        rows = (row for row in self._rows if not row[1].startswith('{"document"'))
        return [_parse(Entry, line, self.place, number) for number, line in rows]

    @cached_property
    def documents(self) -> dict[str, str]:
        """The content hash of each document."""
        rows = (row for row in self._rows if row[1].startswith('{"document"'))
        documents = (_parse(_Document, line, self.place, number) for number, line in rows)
        return {document.document: document.digest for document in documents}


class _Document(BaseModel):
    document: str
    digest: str


def read_ledger(paths: Sequence[Path]) -> list[Release]:
    """Read the releases, oldest first."""
    found = [parse_release(read_text(p), shown(p)) for p in paths if p.suffix.lower() == ".jsonl"]
    return sorted(found, key=lambda release: (release.header.number, release.header.version))


def released_entries(releases: Sequence[Release]) -> list[Entry]:
    """Give the latest record of every resource that was ever released."""
    if len({release.header.number for release in releases}) == len(releases):
        return releases[-1].entries if releases else []
    # Releases made on two branches do not know of each other.
    return list({entry.slug: entry for release in releases for entry in release.entries}.values())


def require_base_iri(releases: Sequence[Release], base_iri: str) -> None:
    """Refuse a base IRI that would break every released link."""
    if releases and (released := releases[-1].header.params["export"]["base_iri"]) != base_iri:
        raise BuildError(
            f"params.yaml: `export.base_iri` is {base_iri}, but {releases[-1].place} was released "
            f"under {released}, and those links would break. Restore it, or move data/releases "
            "away to start a new vocabulary."
        )


def parse_release(text: str, place: str) -> Release:
    lines = text.split("\n")
    require_format(place, _parse(_Format, lines[0], place, 1).format_version, FORMAT_VERSION)
    return Release(_parse(Header, lines[0], place, 1), place, lines)


def release_text(header: Header, entries: Sequence[Entry], documents: dict[str, str]) -> str:
    """Write a release, in an order that keeps its differences from the last one small."""
    ordered = sorted(entries, key=lambda entry: entry.slug)
    lines = [header.model_dump_json(), *(e.model_dump_json(exclude_defaults=True) for e in ordered)]
    lines += [
        json.dumps({"document": name, "digest": documents[name]}) for name in sorted(documents)
    ]
    return "\n".join(lines) + "\n"


class _Format(BaseModel):
    format_version: int


def _parse(model: type[Model], line: str, place: str, number: int) -> Model:
    try:
        return model.model_validate_json(line)
    except ValidationError:
        raise BuildError(
            f"{place}, line {number}: not a line of a release. Restore the file from git; "
            "only `kbbuild release` writes it."
        ) from None
