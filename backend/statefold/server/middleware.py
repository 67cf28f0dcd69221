"""What happens around every request: the proxy's prefix, the rate limit, security headers and a line of log."""

import time

from starlette.datastructures import MutableHeaders, QueryParams
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from statefold.errors import BusyError
from statefold.logs import event
from statefold.server.errors import respond_to_error
from statefold.server.rate_limits import RateLimit

# Graphviz is WebAssembly, and the API's docs draw their icons from data addresses.
_CONTENT_POLICY = (
    "default-src 'none'; script-src 'self' 'wasm-unsafe-eval'; style-src 'self'; img-src 'self' data:; "
    "font-src 'self'; connect-src 'self'; worker-src 'self'; base-uri 'self'; form-action 'none'"
)
_HIGH_COST = 5
"""What a request that is no GET, or that draws an image, counts as."""


class HttpMiddleware:
    def __init__(self, app: ASGIApp, *, prefix: str, rate_limit: int | None):
        self._app = app
        self._prefix = prefix
        self._rate_limit = rate_limit and RateLimit(rate_limit, "Too many requests have come from your address.")

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] != "http":
            return await self._app(scope, receive, send)
        # A proxy may pass the prefix on, or take it off.
        path: str = scope["path"]
        if f"{path}/".startswith(f"{self._prefix}/"):
            path = path.removeprefix(self._prefix) or "/"
        scope = {**scope, "root_path": self._prefix, "path": self._prefix + path}
        client = (scope["client"] or [""])[0]
        began = time.perf_counter()
        status = 500
        embedded = path.startswith("/games/") and QueryParams(scope["query_string"]).get("embed") == "on"

        async def send_with_headers(message: Message) -> None:
            nonlocal status
            if message["type"] == "http.response.start":
                status = message["status"]
                headers = MutableHeaders(scope=message)
                headers["Content-Security-Policy"] = _CONTENT_POLICY + ("" if embedded else "; frame-ancestors 'none'")
                headers["X-Content-Type-Options"] = "nosniff"
                headers["Referrer-Policy"] = "same-origin"
            await send(message)

        app = self._app
        try:
            if self._rate_limit and path.startswith(("/api/", "/previews/")) and path != "/api/health":
                self._rate_limit.charge(
                    client, 1 if scope["method"] == "GET" and path.startswith("/api/") else _HIGH_COST
                )
        except BusyError as error:
            app = respond_to_error(error)
        try:
            await app(scope, receive, send_with_headers)
        finally:
            if path != "/api/health" or status != 200:
                # The query is left out: it can hold what people typed.
                taken = round(1000 * (time.perf_counter() - began), 1)
                event("request", method=scope["method"], path=path[:200], status=status, ms=taken, client=client)
