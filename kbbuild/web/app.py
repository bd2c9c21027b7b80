"""Put the routes together, and serve them."""

import socket
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from pathlib import Path

import anyio
import uvicorn
from starlette.applications import Starlette
from starlette.exceptions import HTTPException
from starlette.middleware import Middleware
from starlette.requests import Request
from starlette.responses import PlainTextResponse, Response
from starlette.routing import Mount
from starlette.staticfiles import StaticFiles

from kbbuild.api.query_pool import Limits, StoppedError
from kbbuild.api.query_worker import TooLargeError
from kbbuild.errors import BuildError
from kbbuild.web.access import Access, Guard
from kbbuild.web.site import Site, Visit
from kbbuild.web.views import browsing, corpus, deciding, figures, queries, resources, reviewing

_MOST_BYTES = 2**20  # in a request's body
_VIEWS = (browsing, corpus, figures, reviewing, deciding, queries, resources)  # the last takes all
_STATUSES = {StoppedError: 503, TooLargeError: 422, OSError: 507}


def create_app(root: Path, access: Access, limits: Limits) -> Starlette:
    """Make the workbench for a built workspace."""
    site = Site(root, access, limits)

    @asynccontextmanager
    async def lifespan(app: Starlette) -> AsyncIterator[None]:
        # Queries wait in threads of their own, so that they never take those of the pages.
        app.state.query_threads = anyio.CapacityLimiter(8 * limits.workers)
        site.warm_up()
        yield
        site.queries.close()
        site.rebuild.stop()

    app = Starlette(
        routes=[
            Mount("/static", StaticFiles(packages=[("kbbuild.web", "static")])),
            *(route for view in _VIEWS for route in view.ROUTES),
        ],
        middleware=[Middleware(Guard, access)],
        exception_handlers=dict.fromkeys([HTTPException, BuildError, OSError], _refusal),
        lifespan=lifespan,
        max_body_size=_MOST_BYTES,
    )
    app.state.site = site
    return app


def listen(host: str, port: int) -> socket.socket:
    """Take a port; any free one for 0."""
    try:
        family = socket.AF_INET6 if ":" in host else socket.AF_INET
        listener = socket.create_server((host, port), family=family, backlog=1024)
    except OSError as error:
        raise BuildError(
            f"{host}, port {port}: {error.strerror}. Choose another --port or --host."
        ) from None
    # Otherwise a small answer waits 40 ms for the acknowledgement of its headers.
    listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
    return listener


def server(app: Starlette) -> uvicorn.Server:
    """Give a server for the app, to `run` on a socket."""
    config = uvicorn.Config(
        app, log_level="warning", ws="none", timeout_graceful_shutdown=2, timeout_keep_alive=75
    )
    return uvicorn.Server(config)


def _refusal(request: Request, error: Exception) -> Response:
    """Word an error: as a page for a browser that shows it, and otherwise as plain text."""
    if isinstance(error, HTTPException):
        status, message, headers = error.status_code, error.detail, error.headers
    else:
        status = next((n for kind, n in _STATUSES.items() if isinstance(error, kind)), 400)
        message, headers = str(error), None
    if "text/html" in request.headers.get("accept", "") and request.url.path != "/sparql":
        return Visit(request).page("error", status, message=message, code=status)
    return PlainTextResponse(message + "\n", status, headers)
