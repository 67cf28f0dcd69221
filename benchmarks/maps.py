"""Maps in Chromium: from following a link to the map being drawn with nothing cached, and frames while panning."""

import threading
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

import psutil

from benchmarks.harness import chromium, compute, report, running
from benchmarks.pages import NOTE_WHEN_DRAWN, PAN

LINKS = (("klotski", 5), ("klotski?recipe=regions", 5), ("8-puzzle", 30), ("8-puzzle?recipe=regions", 30))
_MOST_MEGABYTES = 1_000


@contextmanager
def _sampling_memory(server: psutil.Process) -> Iterator[list[float]]:
    """The megabytes that a server and its workers hold together, ten times a second."""
    samples: list[float] = []
    done = threading.Event()

    def sample() -> None:
        while not done.wait(0.1):
            with suppress(psutil.NoSuchProcess):
                processes = [server, *server.children(recursive=True)]
                samples.append(sum(process.memory_info().rss for process in processes) / 1e6)

    threading.Thread(target=sample).start()
    try:
        yield samples
    finally:
        done.set()


def run(folder: Path) -> None:
    with chromium() as browser:
        for number, (link, target) in enumerate(LINKS):
            with running(folder / f"maps-{number}") as (process, client):
                compute(client, game="hanoi-3", study={"kind": "map"})  # starts the worker
                page = browser.new_page(viewport={"width": 1440, "height": 900})
                page.add_init_script(NOTE_WHEN_DRAWN)
                with _sampling_memory(psutil.Process(process.pid)) as megabytes:
                    page.goto(f"{client.base_url}/games/{link}")
                    drawn = page.wait_for_function("() => window.drawnAt", timeout=300_000).json_value()
                report(f"{link}: folded, laid out and on screen", [drawn / 1000], "s", target)
                report("  the server's and workers' memory, at most", megabytes, "MB", _MOST_MEGABYTES, percentile=100)
                page.reload()
                report("  on screen again", [page.wait_for_function("() => window.drawnAt").json_value() / 1000], "s")
                report(
                    "  a frame while panning from afar, 95th percentile", page.evaluate(PAN), "ms", 34, percentile=95
                )
                for _ in range(6):
                    page.get_by_role("button", name="Closer").click()
                page.wait_for_timeout(500)
                page.wait_for_selector(".graph[aria-busy=false]")
                report("  and 17 times closer", page.evaluate(PAN), "ms", 34, percentile=95)
                page.close()
