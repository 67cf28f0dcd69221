"""The trial behind the choice of renderer: four ways to pan tic-tac-toe's unfolded graph."""

from pathlib import Path

from benchmarks.harness import chromium, compute, report, serving


def run(folder: Path) -> None:
    trial = (Path(__file__).parent.parent / "frontend" / "trials" / "renderers.js").read_text()
    with serving(folder / "pages") as client, chromium() as browser:
        compute(client, game="tic-tac-toe")
        for symmetry in ("on", "off"):
            picture = client.get("/api/games/tic-tac-toe/picture", params={"symmetry": symmetry}).json()
            for renderer in ("svg", "canvas", "canvasWithEdgeImage", "webgl"):
                page = browser.new_page(viewport={"width": 1100, "height": 620})
                page.add_script_tag(content=trial)
                gaps = page.evaluate("([name, picture]) => pan(name, picture)", [renderer, picture])
                what = f"{len(picture['nodes']):,} nodes, {renderer}: a frame"
                report(what, gaps, "ms") if gaps else print(f"  {what} cannot be drawn by this browser")
                page.close()
