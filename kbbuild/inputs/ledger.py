"""The ledger of releases: one JSON Lines file each, a header and then a line a resource."""

from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

from pydantic import BaseModel


class Entry(BaseModel):
    slug: str
    kind: str
    keys: list[str] = []
    deprecated: bool = False


@dataclass(frozen=True)
class Release:
    entries: list[Entry]

    def term_keys(self) -> set[str]:
        """Give the keys of the terms in force."""
        live = (entry for entry in self.entries if not entry.deprecated)
        return {key for entry in live for key in entry.keys}


def read_ledger(paths: Sequence[Path]) -> list[Release]:
    """Read the releases, oldest first."""
    return [
        Release([Entry.model_validate_json(line) for line in path.read_bytes().splitlines()[1:]])
        for path in paths
    ]
