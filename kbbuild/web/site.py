"""What all requests share, and what each view is handed."""

from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass
from math import ceil
from pathlib import Path
from threading import Thread
from typing import Any

from starlette.exceptions import HTTPException
from starlette.requests import Request
from starlette.responses import HTMLResponse, Response
from starlette.routing import Route

from kbbuild.api.browsing.build import Concept
from kbbuild.api.browsing.preview import Preview
from kbbuild.api.browsing.search import search
from kbbuild.api.query_pool import Limits, QueryPool
from kbbuild.errors import BuildError
from kbbuild.web.access import Access
from kbbuild.web.desk import Desk, Moment
from kbbuild.web.rebuilding import Rebuild
from kbbuild.web.templating import TEMPLATES, link


class Site:
    def __init__(self, root: Path, access: Access, limits: Limits) -> None:
        self.access = access
        self.desk = Desk(root, self.warm_up)
        self.queries = QueryPool(self.desk.database.with_suffix(".nt"), limits)
        self.rebuild = Rebuild(root, self.desk.edition)

    def warm_up(self) -> None:
        """Begin to make what the first query, search and decision on a build would wait for."""

        def work() -> None:
            preview = self.desk.moment(
                curator=self.access.is_private or bool(self.access.token)
            ).preview
            search(preview, "a", 1)
            preview.find("no such term")
            self.desk.finder().find("no such term")
            with suppress(BuildError):
                self.queries.run(
                    "ASK {}", preview.build.meta["base_iri"], "text/csv", None
                ).file.close()

        Thread(target=work).start()


@dataclass(frozen=True)
class Pager:
    """One page of a long list."""

    number: int
    n_pages: int
    total: int
    rows: slice


class Visit:
    """One request."""

    def __init__(self, request: Request) -> None:
        self.request = request
        self.site: Site = request.app.state.site
        self.curator = self.site.access.is_curator(request)
        self._moment: Moment | None = None

    @property
    def moment(self) -> Moment:
        # Before Python 3.12, `cached_property` would hold all requests while a new build loads.
        self._moment = self._moment or self.site.desk.moment(curator=self.curator)
        return self._moment

    @property
    def preview(self) -> Preview:
        return self.moment.preview

    def get(self, name: str, default: str = "") -> str:
        """Give a parameter of the path or of the query string."""
        return self.request.path_params.get(name) or self.request.query_params.get(name, default)

    def number(self, name: str, default: int) -> int:
        text = self.get(name, str(default))
        if not (text.isascii() and text.isdecimal() and len(text) < 12):
            raise HTTPException(400, f"`{name}` must be a whole number.")
        return int(text)

    def choice(self, name: str, choices: Any) -> str:
        """Give a parameter that is one of the choices, by default the first."""
        if (given := self.get(name, next(iter(choices)))) not in choices:
            raise HTTPException(400, f"`{name}` must be one of: {', '.join(choices)}.")
        return given

    def concept(self, name: str) -> Concept:
        """Find a concept by its slug, or a concept or candidate by any name."""
        number = self.preview.build.by_slug.get(name)
        found = self.preview.find(name) if number is None else self.preview.concepts[number]
        if found is None:
            raise HTTPException(404, f"`{name}` is not a term of this knowledge base.")
        return found

    def pager(self, total: int, size: int, default: int = 1) -> Pager:
        n_pages = max(ceil(total / size), 1)
        number = min(max(self.number("page", default), 1), n_pages)
        return Pager(number, n_pages, total, slice((number - 1) * size, number * size))

    def varied(self, **changes: object) -> str:
        """Give this page's address with some parameters changed, from its first page."""
        query = self.request.query_params
        kept = {name: query.getlist(name) for name in query if name != "page"}
        return link(self.request.url.path, **kept | changes)

    def require_curator(self) -> None:
        if not self.curator:
            remedy = "Sign in with its token" if self.site.access.token else "Start it with a token"
            raise HTTPException(403, f"This server is read-only. {remedy} to review.")

    def page(self, template: str, status: int = 200, **values: Any) -> Response:
        text = TEMPLATES.get_template(f"{template}.html").render(
            visit=self, preview=self.preview, language=self.preview.language, **values
        )
        return HTMLResponse(text, status, {"Vary": "Accept"})


def route(path: str, view: Callable[[Visit], Response], method: str = "GET") -> Route:
    """Route to a view, which runs in a thread of its own."""
    return Route(path, lambda request: view(Visit(request)), methods=[method])
