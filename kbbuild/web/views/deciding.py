"""Decisions, rebuilding, and signing in."""

from urllib.parse import parse_qs

from pydantic import BaseModel, ConfigDict, ValidationError
from starlette.concurrency import run_in_threadpool
from starlette.exceptions import HTTPException
from starlette.requests import Request
from starlette.responses import JSONResponse, RedirectResponse, Response
from starlette.routing import Route

from kbbuild.api.browsing.review import require_known
from kbbuild.web.site import Visit, route
from kbbuild.web.views.reviewing import open_counts


class _Decision(BaseModel):
    model_config = ConfigDict(extra="forbid")

    subject: str
    action: str
    value: str = ""
    note: str = ""
    language: str = ""
    author: str = ""
    date: str = ""


class _Change(BaseModel):
    model_config = ConfigDict(extra="forbid")

    add: list[_Decision] = []
    withdraw: list[_Decision] = []
    restoring: bool = False  # the lines were in the file before, so their names may be any


async def decide(request: Request) -> Response:
    """Make a change, and answer with the change that undoes it."""
    visit = _writing(request)
    try:
        change = _Change.model_validate_json(await request.body())
    except ValidationError as error:
        fault = error.errors()[0]
        place = ".".join(map(str, fault["loc"])) or "the body"
        raise HTTPException(400, f"{place}: {fault['msg']}.") from None
    return await run_in_threadpool(_decide, visit, change)


def _decide(visit: Visit, change: _Change) -> Response:
    add, withdraw = (
        [row.model_dump(exclude_unset=True) for row in rows]
        for rows in (change.add, change.withdraw)
    )
    if not change.restoring:
        require_known(visit.preview, add)
    before = visit.moment.version
    added, removed = visit.site.desk.decide(add, withdraw)
    undo = {"add": removed, "withdraw": added, "restoring": True}
    return JSONResponse(
        {"undo": undo, "status": _status(Visit(visit.request)) | {"before": before}}
    )


def rebuild(visit: Visit) -> Response:
    _writing(visit.request).site.rebuild.start()
    return JSONResponse(_status(visit), 202)


def status(visit: Visit) -> Response:
    return JSONResponse(_status(visit))


def decisions(visit: Visit) -> Response:
    visit.require_curator()
    latest = visit.preview.decisions[::-1]
    pager = visit.pager(len(latest), 100)
    return visit.page("decisions", decisions=latest[pager.rows], pager=pager)


def sign_in_form(visit: Visit) -> Response:
    return visit.page("sign_in", wrong=False)


async def sign_in(request: Request) -> Response:
    visit = Visit(request)
    given = parse_qs((await request.body()).decode(errors="replace")).get("token", [""])[0]
    if not visit.site.access.is_token(given):
        return await run_in_threadpool(visit.page, "sign_in", 403, wrong=True)
    response = RedirectResponse("/", 303)
    secure = request.url.scheme == "https"
    response.set_cookie(*visit.site.access.cookie, httponly=True, samesite="lax", secure=secure)
    return response


def _writing(request: Request) -> Visit:
    """Admit a write. A form on another site cannot send JSON, even from an old browser."""
    visit = Visit(request)
    visit.require_curator()
    if not request.headers.get("content-type", "").lower().startswith("application/json"):
        raise HTTPException(415, "Send application/json.")
    return visit


def _status(visit: Visit) -> dict[str, object]:
    progress = visit.site.rebuild.progress()  # first, so that `done` comes with the new build
    moment = visit.moment
    shared = {"version": moment.version, "build": moment.preview.build.meta["build_id"]}
    if not visit.curator:
        return dict(shared)
    return shared | {
        "pending": len(moment.preview.pending) + len(moment.preview.withdrawn),
        "queues": open_counts(visit),
        "rebuild": progress,
    }


ROUTES = [
    route("/decisions", decisions),
    Route("/decisions", decide, methods=["POST"]),
    route("/rebuild", rebuild, "POST"),
    route("/status", status),
    route("/sign-in", sign_in_form),
    Route("/sign-in", sign_in, methods=["POST"]),
]
