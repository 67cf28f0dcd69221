"""What happens around every request: the proxy's prefix, the rate limit, security headers and a line of log."""

import time

from starlette.datastructures import MutableHeaders, QueryParams
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from statefold.errors import BusyError
from statefold.logs import event
from statefold.server.access import Allowance
from statefold.server.errors import expected_response

# Graphviz is WebAssembly, and the API's docs draw their icons from data addresses.
_POLICY = (
    "default-src 'none'; script-src 'self' 'wasm-unsafe-eval'; style-src 'self'; img-src 'self' data:; "
    "font-src 'self'; connect-src 'self'; worker-src 'self'; base-uri 'self'; form-action 'none'"
)
_COSTLY = 5
"""What a request that is no GET, or that draws an image, counts as."""


class Front:
    def __init__(self, app: ASGIApp, *, prefix: str, rate_limit: int | None):
        self._app, self._prefix = app, prefix
        self._allowance = rate_limit and Allowance(rate_limit, "Too many requests have come from your address.")

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] != "http":
            return await self._app(scope, receive, send)
        # A proxy may pass the prefix on, or take it off.
        path: str = scope["path"]
        if f"{path}/".startswith(f"{self._prefix}/"):
            path = path.removeprefix(self._prefix) or "/"
        scope = {**scope, "root_path": self._prefix, "path": self._prefix + path}
        client, began, status = (scope["client"] or [""])[0], time.perf_counter(), 500
        embedded = path.startswith("/games/") and QueryParams(scope["query_string"]).get("embed") == "on"

        async def stamped(message: Message) -> None:
            nonlocal status
            if message["type"] == "http.response.start":
                status, headers = message["status"], MutableHeaders(scope=message)
                headers["Content-Security-Policy"] = _POLICY + ("" if embedded else "; frame-ancestors 'none'")
                headers["X-Content-Type-Options"], headers["Referrer-Policy"] = "nosniff", "same-origin"
            await send(message)

        app = self._app
        try:
            if self._allowance and path.startswith(("/api/", "/previews/")) and path != "/api/health":
                self._allowance.spend(client, 1 if scope["method"] == "GET" and path.startswith("/api/") else _COSTLY)
        except BusyError as error:
            app = expected_response(error)
        try:
            await app(scope, receive, stamped)
        finally:
            if path != "/api/health" or status != 200:
                # The query is left out: it can hold what people typed.
                taken = round(1000 * (time.perf_counter() - began), 1)
                event("request", method=scope["method"], path=path[:200], status=status, ms=taken, client=client)
