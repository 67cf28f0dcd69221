"""The command that runs the server."""

import threading
import webbrowser
from typing import Annotated

import typer

from statefold.cli.options import SchedulerOption
from statefold.server.running import serve
from statefold.settings import Settings


def run_server(
    host: Annotated[str, typer.Option(help="The address to listen on.")] = "127.0.0.1",
    port: Annotated[int, typer.Option(min=0, max=65535, help="The port. 0 picks a free one.")] = 8000,
    no_browser: Annotated[bool, typer.Option("--no-browser", help="Do not open a browser.")] = False,
    no_token: Annotated[bool, typer.Option("--no-token", help="Let anyone who can reach it save and delete.")] = False,
    no_worker: Annotated[bool, typer.Option("--no-worker", help="Leave jobs to `statefold worker`.")] = False,
    scheduler: SchedulerOption = None,
) -> None:
    def open_browser(address: str) -> None:
        if not no_browser:
            threading.Thread(target=webbrowser.open, args=[address], daemon=True).start()

    serve(Settings.from_environment(), host, port, open_browser, no_token=no_token, worker=not no_worker)
