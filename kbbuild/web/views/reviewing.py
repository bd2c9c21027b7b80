"""The review queues."""

from typing import Any

from starlette.exceptions import HTTPException
from starlette.responses import RedirectResponse, Response

from kbbuild.api.browsing import review
from kbbuild.api.browsing.profile import Profile
from kbbuild.web.site import Visit, route

_LISTED = 60


def open_counts(visit: Visit) -> dict[str, int]:
    """Count the open suggestions of each queue that has any, open or not."""
    return {name: len(keys) for name, keys in _open_keys(visit).items()}


def first_queue(visit: Visit) -> Response:
    visit.require_curator()
    waiting = (name for name, count in open_counts(visit).items() if count)
    return RedirectResponse(f"/review/{next(waiting, 'terms')}", 303)


def queue(visit: Visit) -> Response:
    """List the open suggestions from the one `at`, which is listed even if it is decided."""
    items, at = _items(visit), visit.get("at")
    waiting = _open_keys(visit).get(visit.get("queue"), set())
    listed = [item for item in items if item.key in waiting or item.key == at]
    start = next((row for row, item in enumerate(listed) if item.key == at), 0)
    shown = listed[max(start - 5, 0) : start + _LISTED]
    return visit.page(
        "review",
        queue=visit.get("queue"),
        titles=review.QUEUES,
        counts=open_counts(visit),
        items=shown,
        waiting=waiting,
        more=next(iter(listed[start + _LISTED :]), None),
        **(_card(visit, listed[start]) if listed else {}),
    )


def card(visit: Visit) -> Response:
    """Give the evidence for one suggestion."""
    for item in _items(visit):
        if item.key == visit.get("key"):
            return visit.page("card", **_card(visit, item))
    raise HTTPException(404, "This build no longer makes that suggestion.")


def _card(visit: Visit, item: review.Item) -> dict[str, Any]:
    preview = visit.preview
    sides = [
        Profile(preview, preview.current(side)) for side in (item.concept, item.target) if side
    ]
    evidence, reason = review.evidence(preview, item), item.reason
    for quote in evidence:  # which shows it with its terms marked, and its source
        reason = reason.replace(f"“{quote.source['text']}”", "")
    reasons = reason.split(" / ") if item.kind.yes == "split" else [reason]
    return {"item": item, "sides": sides, "evidence": evidence, "reasons": filter(None, reasons)}


def _items(visit: Visit) -> list[review.Item]:
    visit.require_curator()
    if visit.get("queue") not in review.QUEUES:
        raise HTTPException(404, f"The queues are: {', '.join(review.QUEUES)}.")
    return visit.moment.edition.queues[visit.get("queue")]


def _open_keys(visit: Visit) -> dict[str, set[str]]:
    preview, queues = visit.preview, visit.moment.edition.queues
    return preview.cached(
        "open_keys",
        lambda: {
            name: {item.key for item in items if review.is_open(preview, item)}
            for name, items in queues.items()
            if items
        },
    )


ROUTES = [
    route("/review", first_queue),
    route("/review/{queue}", queue),
    route("/review/{queue}/{key}", card),
]
