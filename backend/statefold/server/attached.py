"""A server that lasts as long as the program that started it. It prints its address."""

import os
import signal
import sys
import threading

from statefold.server.running import serve
from statefold.settings import Settings


def _stop_when_left() -> None:
    os.read(sys.stdin.fileno(), 1)
    signal.raise_signal(signal.SIGINT)


if __name__ == "__main__":
    threading.Thread(target=_stop_when_left, daemon=True).start()
    settings = Settings.from_environment()
    serve(settings, "127.0.0.1", 0, lambda address: print(address, flush=True), no_token=False, worker=True)
