"""Reading a million edges in each format, each time in a new process, and exporting a large view."""

import gzip
import json
import subprocess
import sys
import time
from collections.abc import Iterator
from pathlib import Path

import numpy as np

from benchmarks.peaks import peak_bytes

NODES = 300_000
EDGES = 1_000_000
RUNS = 3


def _read_once(path: Path) -> None:
    from statefold.errors import TooLargeError
    from statefold.formats.reading import read_graph_file

    began = time.perf_counter()
    used = time.process_time()
    try:
        edges = len(read_graph_file(path).sources)
    except TooLargeError:
        edges = 0
    figures = {"edges": edges, "wall": time.perf_counter() - began, "cpu": time.process_time() - used}
    print(json.dumps(figures | {"memory": peak_bytes() / 1e9}))


def _files() -> Iterator[tuple[str, bytes, float | None]]:
    """A random graph, whose names come in no order that a cache could help with. With each file, its target."""
    from statefold.formats.reading import read_graph
    from statefold.formats.writing import write_graph

    rows = np.random.default_rng(0).integers(0, (NODES, NODES, 200), (EDGES, 3)).tolist()
    table = ("source,target,label\n" + "".join(f"s{a},s{b},move {c}\n" for a, b, c in rows)).encode()
    yield "edges.csv", table, 10
    yield "edges.csv.gz", gzip.compress(table, 1), 10
    transitions = "".join(f'({a},"send(d{c}, true)",{b})\n' for a, b, c in rows)
    yield "states.aut", f"des (0,{EDGES},{NODES})\n{transitions}".encode(), 10
    graph = read_graph(table, "edges.csv")
    for format in ("json", "dot", "graphml"):
        yield f"graph.{format}", write_graph(graph, format), None


def _write_files(folder: Path) -> dict[Path, float | None]:
    targets = {}
    for name, content, target in _files():
        (folder / name).write_bytes(content)
        targets[folder / name] = target
    return targets


def _measure(path: Path, runs: int) -> list[dict[str, float]]:
    return [json.loads(subprocess.check_output([sys.executable, "-m", __name__, path])) for _ in range(runs)]


def run(folder: Path) -> None:
    from benchmarks.harness import environment, report

    for path, target in _write_files(folder).items():
        runs = _measure(path, RUNS if target else 1)
        assert all(figures["edges"] == EDGES for figures in runs)
        report(
            f"reading {path.name}, {path.stat().st_size / 1e6:.0f} MB",
            [figures["wall"] for figures in runs],
            "s",
            target,
        )
        report("  processor time", [figures["cpu"] for figures in runs], "s")
        report("  peak memory", [figures["memory"] for figures in runs], "GB")

    (bomb := folder / "bomb.csv.gz").write_bytes(gzip.compress(b"a,b\n" * 2_500_000) * 1000)
    runs = _measure(bomb, RUNS)
    assert not any(figures["edges"] for figures in runs)
    report("refusing a gzip file that unpacks to 10 GB", [figures["wall"] for figures in runs], "s")

    command = [sys.executable, "-m", "statefold"]
    home = environment(folder / "imports")
    steps = json.loads(subprocess.check_output([*command, "steps", "five-mens-morris", "--json"], env=home))["steps"]
    number, step = next((i, each) for i, each in enumerate(steps) if each["positions"] + each["edges"] <= 5_000_000)
    began = time.perf_counter()
    export = ["export", "five-mens-morris", "--step", str(number), "--output", str(folder / "view.graphml")]
    subprocess.run([*command, *export], env=home, check=True, capture_output=True)
    report(f"exporting {step['positions']:,} nodes and {step['edges']:,} edges", [time.perf_counter() - began], "s")


if __name__ == "__main__":
    _read_once(Path(sys.argv[1]))
