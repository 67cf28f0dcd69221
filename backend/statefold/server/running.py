"""Running the application."""

import secrets
import socket
import sys
import warnings
from collections.abc import Callable
from ipaddress import ip_address

import uvicorn

from statefold.errors import BadInputError, quoted
from statefold.logs import event, start_logging
from statefold.server.app import create_app
from statefold.settings import Settings
from statefold.storage.database import Database

_KEEP_ALIVE_SECONDS = 75
"""Longer than proxies and clients keep an idle connection, so that we never close one as they reuse it."""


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


def _settings_for_hosting(settings: Settings, *, no_token: bool) -> Settings:
    if not settings.token and not no_token:
        raise BadInputError(
            "Others could reach this server, so saving and deleting need a token. Set STATEFOLD_TOKEN to a secret, "
            f"such as {secrets.token_urlsafe(18)}, or give --no-token to let anyone save and delete."
        )
    return settings.with_log_of_events()


def serve(
    settings: Settings, host: str, port: int, on_listening: Callable[[str], None], *, no_token: bool, worker: bool
) -> None:
    """Serve until interrupted. `on_listening` is given the address, once connections are taken."""
    # FastAPI silences this one itself, but not safely while another thread is loading kernels.
    warnings.filterwarnings("ignore", message="The 'alias' attribute with value")
    with _listen(host, port) as listener:
        bound, port = listener.getsockname()[:2]
        # Behind a proxy, a server on loopback is as public as the proxy.
        public = not ip_address(bound).is_loopback or bool(settings.public_url or settings.allowed_hosts)
        settings = _settings_for_hosting(settings, no_token=no_token) if public else settings
        Database(settings).close()  # so that a bad database is reported plainly, before anything starts
        start_logging(settings)
        app = create_app(settings, hosts=[host, socket.gethostname()] if public else [], public=public, worker=worker)
        name = "localhost" if ip_address(bound).is_unspecified else f"[{bound}]" if ":" in bound else bound
        address = f"http://{name}:{port}{settings.prefix}/"
        if public and not sys.stderr.isatty():
            event("listening", address=address, guarded=bool(settings.token))
        else:
            print(f"Statefold is at {address} (Ctrl+C stops it)", file=sys.stderr, flush=True)
        on_listening(address)
        options = uvicorn.Config(
            app,
            log_config=None,
            access_log=False,
            timeout_graceful_shutdown=3,
            timeout_keep_alive=_KEEP_ALIVE_SECONDS,
            h11_max_incomplete_event_size=1 << 18,
        )
        uvicorn.Server(options).run([listener])
