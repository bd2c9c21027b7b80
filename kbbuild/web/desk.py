"""What the server has in hand: the latest build, the curation file, and the two together."""

import logging
from collections.abc import Callable, Sequence
from contextlib import suppress
from dataclasses import dataclass, field
from functools import cached_property
from pathlib import Path
from threading import Lock
from typing import Any

from kbbuild.api.browsing import review
from kbbuild.api.browsing.build import Build
from kbbuild.api.browsing.preview import SAME, Preview
from kbbuild.curation.subjects import TermFinder
from kbbuild.errors import BuildError
from kbbuild.files import digest, file_stamp
from kbbuild.inputs.curation import read_decisions
from kbbuild.inputs.listing import find_table
from kbbuild.locations import find_export
from kbbuild.workspace.curating import Decision, add_decisions, signature, term_finder
from kbbuild.workspace.curation_file import COLUMNS, content_of

Row = dict[str, Any]


@dataclass
class Edition:
    """A build, and what is worked out once for it."""

    build: Build
    stamp: str
    finder: TermFinder | None = field(default=None, repr=False)

    @cached_property
    def queues(self) -> dict[str, list[review.Item]]:
        return review.queues(self.build)

    @cached_property
    def published(self) -> Preview:
        """What visitors see: no decision that a build has not applied."""
        return Preview(self.build.published, self.build["decisions"].drop("reason"))


@dataclass(frozen=True)
class Moment:
    """All that one request reads, so that a build or an edit meanwhile cannot tear its page."""

    edition: Edition
    preview: Preview
    version: str  # changes with the build and with the curation file
    problem: str | None = None  # why the curation file cannot be read
    lost: Sequence[Row] = ()  # made here and gone from the file, as when an editor saves over it


class Desk:
    """Looks at the files on every request, so it follows changes whoever makes them."""

    def __init__(self, root: Path, on_new_build: Callable[[], None]) -> None:
        self.root, self._on_new_build = root, on_new_build
        self.database = find_export(root, "kb.duckdb")
        self._tried = stamp = file_stamp(self.database) or ""
        self._edition = Edition(Build(self.database), stamp)
        self._curation = read_decisions(None)
        self._moment: Moment | None = None
        self._made: dict[tuple[str, ...], Row] = {}
        self._author = signature(root)["author"]
        self._loading, self._reading = Lock(), Lock()

    def edition(self) -> Edition:
        """Give the latest readable build. One request loads it, while others use the last."""
        stamp = file_stamp(self.database)
        if stamp and stamp != self._tried and self._loading.acquire(blocking=False):
            try:
                self._edition = Edition(Build(self.database), stamp)
                self._on_new_build()
            except BuildError as error:
                logging.getLogger(__name__).warning("%s Serving the last build.", error)
            finally:
                self._tried = stamp
                self._loading.release()
        return self._edition

    def moment(self, *, curator: bool) -> Moment:
        """Give the knowledge base as it stands now, for the curator or for a visitor."""
        edition = self.edition()
        if not curator:
            return Moment(edition, edition.published, edition.stamp)
        with self._reading:
            edition, problem = self._edition, None
            try:
                path = find_table(self.root / "data", "curation")
                version = edition.stamp + digest(content_of(path) if path else b"")
                if self._moment and self._moment.version == version:
                    return self._moment
                self._curation = read_decisions(path)
            except BuildError as error:
                problem = str(error)
                version = edition.stamp + digest(problem.encode())
            present = set(self._curation.select(SAME).iter_rows())
            lost = [row for key, row in self._made.items() if key not in present and not problem]
            preview = Preview(edition.build, self._curation)
            self._moment = Moment(edition, preview, version, problem, lost)
            return self._moment

    def decide(
        self, add: Sequence[Decision], withdraw: Sequence[Decision]
    ) -> tuple[list[Row], list[Row]]:
        """Write to the curation file, and give the lines that were added and taken out."""
        signed = [{**signature(self.root, self._author), **decision} for decision in add]
        with self._reading:
            done = add_decisions(
                self.root, signed, replace=True, withdraw=withdraw, finder=self.finder()
            )
            added, removed = (t.select(COLUMNS).to_dicts() for t in (done.added, done.replaced))
            for gone in [*withdraw, *removed]:
                self._made.pop(_key(gone), None)
            self._made |= {_key(row): row for row in added}
            self._moment = None
        return added, removed

    def finder(self) -> TermFinder:
        """Know the terms of the build. While another build rewrites them, know names as text."""
        edition = self._edition
        if edition.finder is None:
            with suppress(BuildError):
                if (self.root / "build" / "extract" / "forms.parquet").exists():
                    edition.finder = term_finder(self.root)
        return edition.finder or TermFinder.without_terms([], edition.build.language)


def _key(decision: Decision) -> tuple[str, ...]:
    return tuple(decision.get(column, "") for column in SAME)
