"""Tic-tac-toe in Chromium: from following a link to the graph being drawn, and frames while panning."""

from pathlib import Path

from httpx import Client
from playwright.sync_api import Browser, expect

from benchmarks.harness import chromium, compute, report, serving

RUNS = 5
MOST_CLASSES = 20_000_000
NOTE_WHEN_DRAWN = """
new MutationObserver((_, observer) => {
  if (!document.querySelector(".graph[aria-busy=false]")) return;
  observer.disconnect();
  requestAnimationFrame(() => setTimeout(() => (window.drawnAt = performance.now())));
}).observe(document, { subtree: true, attributes: true, childList: true });
"""
PAN = """async () => {
  const surface = document.querySelector(".graph-surface");
  const gaps = [];
  for (let frame = 0, last; frame < 120; frame++) {
    surface.dispatchEvent(new WheelEvent("wheel", { deltaX: frame % 60 < 30 ? 6 : -6, cancelable: true }));
    const now = await new Promise(requestAnimationFrame);
    if (last) gaps.push(now - last);
    last = now;
  }
  return gaps;
}"""


def _open_highlights(client: Client, browser: Browser) -> None:
    """The tests open only those of the small games."""
    page = browser.new_page()
    for game in client.get("/api/games").json()["games"]:
        for highlight in game["highlights"] if game["classes"] <= MOST_CLASSES else ():
            page.goto(f"{client.base_url}/games/{game['name']}{highlight['address']}")
            page.wait_for_selector(".timeline, .guide, .notice[role=alert]", timeout=600_000)
            expect(page.locator(".waiting, [aria-busy=true]")).to_have_count(0, timeout=600_000)
            if page.locator(".notice").count():
                raise SystemExit(f"{page.url} does not open: {page.locator('.notice').inner_text()}")
    print(f"Every highlight of the games of up to {MOST_CLASSES:,} classes opens.")


def run(folder: Path) -> None:
    with serving(folder / "pages") as client, chromium() as browser:
        compute(client, game="tic-tac-toe")
        for symmetry, nodes, target in (("on", "765", 1), ("off", "5,478", 2)):
            drawn = []
            for _ in range(RUNS):
                for context in browser.contexts:
                    context.close()
                page = browser.new_page(viewport={"width": 1440, "height": 900})
                page.add_init_script(NOTE_WHEN_DRAWN)
                page.goto(f"{client.base_url}/games/tic-tac-toe?symmetry={symmetry}")
                drawn.append(page.wait_for_function("() => window.drawnAt").json_value() / 1000)
            report(f"{nodes} positions on screen, in a new browser profile", drawn, "s", target)
            page.wait_for_timeout(1500)
            report("  a frame while panning from afar, 95th percentile", page.evaluate(PAN), "ms", 34, percentile=95)
            while page.get_by_text("Come closer").count():
                page.get_by_role("button", name="Closer").click()
                page.wait_for_timeout(700)
            report("  and among the boards", page.evaluate(PAN), "ms", 34, percentile=95)
        _open_highlights(client, browser)
