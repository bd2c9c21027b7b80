"""Who may read and who may decide."""

import ipaddress
import re
import socket
from dataclasses import dataclass
from hashlib import sha256
from hmac import compare_digest

from starlette.datastructures import Headers, MutableHeaders
from starlette.requests import Request
from starlette.responses import PlainTextResponse
from starlette.types import ASGIApp, Message, Receive, Scope, Send

_HOST = re.compile(r"(?:\[([0-9a-f:.]+)\]|([\w.-]+))(?::\d+)?")
_HEADERS = {
    "Content-Security-Policy": "default-src 'none'; script-src 'self'; style-src 'self'; "
    "img-src 'self'; connect-src 'self'; form-action 'self'; base-uri 'none'; "
    "frame-ancestors 'none'",
    "Cross-Origin-Opener-Policy": "same-origin",
    "Cross-Origin-Resource-Policy": "same-origin",
    "Referrer-Policy": "same-origin",
    "X-Content-Type-Options": "nosniff",
    "X-Frame-Options": "DENY",
    "Cache-Control": "no-cache, private",
}


@dataclass(frozen=True)
class Access:
    host: str = "127.0.0.1"  # the address that the server is bound to
    names: tuple[str, ...] = ()  # further host names that clients use
    token: str | None = None

    @property
    def is_private(self) -> bool:
        """Only this machine reaches it. A further name means that a proxy publishes it."""
        return _is_loopback(self.host) and not self.names

    @property
    def cookie(self) -> tuple[str, str]:
        """The name and value of the cookie of a browser that has given the token."""
        name, value = (sha256(f"{use} {self.token}".encode()).hexdigest() for use in ("a", "b"))
        return f"kbbuild-{name[:4]}", value

    def is_token(self, given: str) -> bool:
        return self.token is not None and compare_digest(given.encode(), self.token.encode())

    def is_curator(self, request: Request) -> bool:
        """Say whether a request may make decisions and start builds."""
        if self.token is None:
            return self.is_private
        name, value = self.cookie
        bearer = request.headers.get("authorization", "").removeprefix("Bearer ")
        cookie = request.cookies.get(name, "")
        return self.is_token(bearer) or compare_digest(cookie.encode(), value.encode())

    def knows(self, host: str) -> bool:
        """Check a Host header. Any other name may be a foreign site's, rebound to this address."""
        if not (found := _HOST.fullmatch(host.lower())):
            return False
        name = found[1] or found[2]
        if _is_loopback(name) or name in (other.lower() for other in (self.host, *self.names)):
            return True
        is_ours = _address(name) is not None or name == socket.gethostname().lower()
        return is_ours and not _is_loopback(self.host)


class Guard:
    """Turn away what other sites' pages send, and tell browsers to keep ours to themselves."""

    def __init__(self, app: ASGIApp, access: Access) -> None:
        self._app, self._access = app, access

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        async def send_guarded(message: Message) -> None:
            if message["type"] == "http.response.start":
                for name, value in _HEADERS.items():
                    MutableHeaders(scope=message).setdefault(name, value)
            await send(message)

        refusal = self._refusal(scope) if scope["type"] == "http" else None
        await (PlainTextResponse(refusal, 403) if refusal else self._app)(
            scope, receive, send_guarded
        )

    def _refusal(self, scope: Scope) -> str | None:
        headers = Headers(scope=scope)
        host = headers.get("host", "")
        if not self._access.knows(host):
            return (
                "This server does not answer to that host name. Start it with --allow-host NAME.\n"
            )
        own = (f"http://{host}", f"https://{host}")
        followed_link = scope["method"] == "GET" and headers.get("sec-fetch-dest") == "document"
        if headers.get("origin", own[0]) not in own or (
            headers.get("sec-fetch-site", "none") not in ("none", "same-origin")
            and not followed_link
        ):
            return "Requests from other sites' pages are refused.\n"
        return None


def _address(host: str) -> ipaddress.IPv4Address | ipaddress.IPv6Address | None:
    try:
        return ipaddress.ip_address(host)
    except ValueError:
        return None


def _is_loopback(host: str) -> bool:
    address = _address(host)
    return address.is_loopback if address else host == "localhost"
