"""Other sites that a test sets up: a proxy in front of Statefold, and a course page that embeds it."""

import threading
from contextlib import contextmanager, suppress
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

import httpx


@contextmanager
def site(answer, port=0):
    """`answer(request)` gives a status, headers and a body."""

    class Handler(BaseHTTPRequestHandler):
        def reply(self):
            status, headers, body = answer(self)
            with suppress(ConnectionError):
                self.send_response(status)
                for header in headers.items():
                    self.send_header(*header)
                self.end_headers()
                self.wfile.write(body)

        do_GET = do_POST = do_DELETE = reply  # noqa: N815

        def log_message(self, *_):
            pass

    with ThreadingHTTPServer(("127.0.0.1", port), Handler) as server:
        threading.Thread(target=server.serve_forever, daemon=True).start()
        try:
            yield f"http://127.0.0.1:{server.server_port}"
        finally:
            server.shutdown()


@contextmanager
def proxy(port, prefix, behind):
    """Like a proxy left at its defaults, it takes the prefix off and sends a Host of its own."""

    def forward(request):
        if not request.path.startswith(f"{prefix}/"):
            return 404, {}, b"Not Statefold's."
        body = request.rfile.read(int(request.headers.get("content-length", 0)))
        headers = {
            name: value for name, value in request.headers.items() if name.lower() not in ("host", "accept-encoding")
        }
        try:
            reply = client.request(request.command, request.path.removeprefix(prefix), headers=headers, content=body)
        except httpx.TransportError:
            return 502, {}, b"Bad gateway."
        return reply.status_code, reply.headers, reply.content

    options = {"headers": {"accept-encoding": "identity"}, "timeout": 60, "trust_env": False}
    with httpx.Client(base_url=behind, **options) as client, site(forward, port) as origin:
        yield origin
