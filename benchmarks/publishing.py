"""Published files: their sizes, the time to write one, and the time from opening it to its first picture."""

import subprocess
import sys
import time
from pathlib import Path

from benchmarks.harness import chromium, environment, report
from benchmarks.pages import NOTE_WHEN_DRAWN, RUNS

TARGETS = {"tic-tac-toe": (3, 1)}
"""In megabytes, and in seconds to open."""
CHOICES = ("tic-tac-toe", "tic-tac-toe --group XOXOX....@2", "klotski --recipe regions", "five-mens-morris --step 20")


def _publish(choice: str, home: Path, output: Path) -> float:
    command = [sys.executable, "-m", "statefold", "publish", *choice.split(), "--output", str(output)]
    began = time.perf_counter()
    subprocess.run(command, env=environment(home), check=True, capture_output=True)
    return time.perf_counter() - began


def run(folder: Path) -> None:
    output = folder / "published.html"
    with chromium() as browser:
        for choice in CHOICES:
            most_megabytes, most_seconds = TARGETS.get(choice, (None, None))
            _publish(choice, folder / "publishing", output)  # which computes all that it needs
            report(f"{choice}: written", [_publish(choice, folder / "publishing", output)], "s")
            report("  its size", [output.stat().st_size / 1e6], "MB", most_megabytes)
            drawn = []
            for _ in range(RUNS):
                with browser.new_page(viewport={"width": 1440, "height": 900}) as page:
                    page.add_init_script(NOTE_WHEN_DRAWN)
                    page.goto(output.as_uri())
                    drawn.append(page.wait_for_function("() => window.drawnAt").json_value() / 1000)
            report("  on screen, in a new browser profile", drawn, "s", most_seconds)
