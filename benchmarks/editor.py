"""The pattern editor: from an edit to its matches on screen, and what an abandoned trial costs."""

import time
from contextlib import suppress
from pathlib import Path

import httpx

from benchmarks.harness import chromium, compute, report, serving

# Each edit changes a count, to one that has not been tried.
_EDIT = """async (number) => {
  const input = document.querySelector('[aria-label="How many: number"]');
  const began = performance.now();
  Object.getOwnPropertyDescriptor(HTMLInputElement.prototype, "value").set.call(input, String(number));
  input.dispatchEvent(new Event("input", { bubbles: true }));
  do await new Promise(requestAnimationFrame);
  while (document.querySelector(".tally[aria-busy=true]"));
  await new Promise(requestAnimationFrame);
  return performance.now() - began;
}"""
_LONG = {
    "name": "long",
    "label": "x",
    "collapse": "mark",
    "root": {"any": [{"pieces": {"mover": 9}, "leaf": True}] * 150},
}


def run(folder: Path) -> None:
    with serving(folder / "editor") as client, chromium() as browser:
        for game, symmetry, target in (
            ("tic-tac-toe", "on", 200),
            ("tic-tac-toe", "off", 200),
            ("five-mens-morris", "off", 1000),
        ):
            compute(client, game=game)
            page = browser.new_page(viewport={"width": 1440, "height": 900})
            page.goto(f"{client.base_url}/games/{game}?symmetry={symmetry}&edit=pattern&step=1")
            page.get_by_role("combobox", name="Open a pattern").select_option("avoidance")
            page.get_by_role("button", name="losing won by").click()
            page.wait_for_selector(".tally[aria-busy=false]")
            page.wait_for_timeout(1500)
            edits = [page.evaluate(_EDIT, number) for number in (2, 3, 4, 5, 6, 7, 0)]
            report(f"an edit on {game}, symmetry {symmetry}, at worst", edits, "ms", target, percentile=100)
            page.close()

        def trial(pattern: dict[str, object], step: int = 1, timeout: float = 60) -> float:
            began = time.perf_counter()
            with suppress(httpx.ReadTimeout):
                path = "/api/games/five-mens-morris/editor/trial"
                client.post(path, params={"step": step}, json={"pattern": pattern}, timeout=timeout).raise_for_status()
            return 1000 * (time.perf_counter() - began)

        works = {entry["name"]: entry["document"] for entry in client.get("/api/works/pattern").json()["works"]}
        firsts = [
            trial(works[name], step) for step, name in enumerate(["goal", "fork", "goal", "avoidance", "draw-tree"])
        ]
        report("the first trial on a new view of five men's morris", firsts, "ms", 1000, percentile=100)
        report("a trial of 150 tests, left to finish", [trial(dict(_LONG))], "ms")
        alone = [trial(works["avoidance"]) for _ in range(3)]
        for _ in range(6):
            trial(dict(_LONG), timeout=0.05)
        report("a trial after six such were abandoned, over one alone", [trial(works["avoidance"]) / min(alone)], "x")
