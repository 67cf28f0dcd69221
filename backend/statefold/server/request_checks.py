"""Refusing requests that another site makes through the user's browser."""

import re
from collections.abc import Iterable
from ipaddress import ip_address
from urllib.parse import urlsplit

from starlette.datastructures import Headers
from starlette.types import ASGIApp, Receive, Scope, Send

from statefold.errors import Problem, quoted
from statefold.server.errors import error_response

MAX_BODY_BYTES = 1_000_000
MAX_POLICY_BYTES = 20_000_000


def _split_host(url: str) -> tuple[str, str]:
    """A URL's host name, and its host with the port. Empty if it is malformed."""
    try:
        parts = urlsplit(url.lower())
        return ("", "") if "@" in parts.netloc else (parts.hostname or "", parts.netloc)
    except ValueError:
        return "", ""


class RequestChecks:
    """A site can point its own name at this machine, so the Host must be a name that we know."""

    def __init__(self, app: ASGIApp, *, hosts: Iterable[str], public: bool, public_url: str | None, most_uploaded: int):
        self._most_uploaded = most_uploaded
        self._app = app
        urls = [host if "//" in host else f"//{host}" for host in (*hosts, public_url or "")]
        self._named = {_split_host(url)[0] for url in urls} - {""}
        self._proxy = re.sub(":(80|443)$", "", _split_host(public_url or "")[1]) or None
        self._public = public

    def _answers_to(self, name: str) -> bool:
        try:
            return ip_address(name).is_loopback or self._public or name in self._named
        except ValueError:
            return name == "localhost" or name in self._named

    def _find_refusal(self, scope: Scope) -> tuple[int, Problem] | None:
        headers = Headers(scope=scope)
        host = headers.get("host", "")
        origin = headers.get("origin")
        if not self._answers_to(_split_host(f"//{host}")[0]):
            advice = "If that is its name, add it to STATEFOLD_ALLOWED_HOSTS."
            return 400, Problem("wrong-host", f"This server does not answer to the name {quoted(host)}. {advice}")
        foreign = origin is not None and _split_host(origin)[1] not in (host.lower(), self._proxy)
        # A link from elsewhere may open a page. Nothing from elsewhere may call the API.
        embedded = (
            headers.get("sec-fetch-site") in ("cross-site", "same-site") and headers.get("sec-fetch-mode") != "navigate"
        )
        if foreign or (embedded and scope["path"].startswith(f"{scope['root_path']}/api/")):
            return 403, Problem("wrong-origin", "This server refuses requests from other sites.")
        if "\0" in scope["path"]:
            return 404, Problem("not-found", "No address holds a NUL character.")
        length = headers.get("content-length", "0")
        uploads = scope["path"] == f"{scope['root_path']}/api/graphs"
        most = self._most_uploaded if uploads else MAX_BODY_BYTES
        if re.search(r"/api/games/[^/]+/audit\Z", scope["path"]):
            most = min(self._most_uploaded, MAX_POLICY_BYTES)
        if "transfer-encoding" in headers or not length.isdecimal() or len(length) > 18 or int(length) > most:
            advice = " To import more, raise STATEFOLD_MAX_FILE." if uploads else ""
            return 413, Problem(
                "too-large", f"A request must give its length, which is at most {most:,} bytes.{advice}"
            )
        return None

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        refusal = self._find_refusal(scope) if scope["type"] == "http" else None
        app = error_response(*refusal) if refusal else self._app
        await app(scope, receive, send)
