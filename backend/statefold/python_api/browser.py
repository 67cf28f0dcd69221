"""Opening an address in the browser, on a server of this program's own."""

import os
import subprocess
import sys
import webbrowser
from contextlib import suppress

from statefold.errors import StatefoldError
from statefold.settings import Settings

_servers: dict[Settings, tuple[subprocess.Popen[str], str]] = {}


def _start_server() -> tuple[subprocess.Popen[str], str]:
    private = {"public_url": None, "allowed_hosts": (), "token": None}
    settings = Settings.from_environment().model_copy(update=private)
    if settings not in _servers or _servers[settings][0].poll() is not None:
        process = subprocess.Popen(
            [sys.executable, "-P", "-m", "statefold.server.attached"],
            env=os.environ | settings.environment(),
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            text=True,
            start_new_session=True,  # or interrupting a notebook's cell would stop it
        )
        assert process.stdout
        address = process.stdout.readline().strip()
        if not address:
            raise StatefoldError("Statefold's server did not start. `statefold serve` will say why.")
        _servers[settings] = process, address
    return _servers[settings]


def open_in_browser(path: str, *, wait: bool | None) -> str:
    process, address = _start_server()
    link = address + path.removeprefix("/")
    webbrowser.open(link)
    interactive = hasattr(sys, "ps1") or sys.flags.interactive or "IPython" in sys.modules
    if wait or (wait is None and not interactive):
        print(link, file=sys.stderr, flush=True)
        with suppress(KeyboardInterrupt):
            process.wait()
    return link
