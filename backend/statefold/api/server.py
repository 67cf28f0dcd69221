"""Running the application."""

import socket
import warnings
from collections.abc import Callable
from ipaddress import ip_address

import uvicorn

from statefold.api.app import create_app
from statefold.errors import BadInputError, quoted
from statefold.settings import Settings
from statefold.store.database import Database


def _listen(host: str, port: int) -> socket.socket:
    try:
        family = socket.getaddrinfo(host, port, type=socket.SOCK_STREAM)[0][0]
        listener = socket.create_server((host, port), family=family, backlog=1024)
    except (OSError, UnicodeError) as error:
        cause = (getattr(error, "strerror", None) or str(error)).partition(" (while")[0]
        raise BadInputError(
            f"Cannot listen on {quoted(host)}, port {port}: {cause}. Choose another with --host or --port."
        ) from None
    # Connections inherit this. Without it a reply's body waits for the header's acknowledgement.
    listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
    return listener


def serve(settings: Settings, host: str, port: int, on_listening: Callable[[str], None]) -> None:
    """Serve until interrupted. `on_listening` is given the address, once connections are taken."""
    # FastAPI silences this one itself, but not safely while another thread is loading kernels.
    warnings.filterwarnings("ignore", message="The 'alias' attribute with value")
    Database(settings).close()  # so that a bad database is reported plainly, before anything starts
    with _listen(host, port) as listener:
        bound, port = listener.getsockname()[:2]
        public = not ip_address(bound).is_loopback
        app = create_app(settings, hosts=[host, socket.gethostname()] if public else [], public=public)
        name = "localhost" if ip_address(bound).is_unspecified else f"[{bound}]" if ":" in bound else bound
        on_listening(f"http://{name}:{port}/")
        uvicorn.Server(
            uvicorn.Config(app, log_level="warning", timeout_graceful_shutdown=3, h11_max_incomplete_event_size=1 << 18)
        ).run([listener])
