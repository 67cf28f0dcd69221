"""The solvers that `peers` compares, each run as `python -m benchmarks.solvers SOLVER GAME ANSWERS START`.

A peer gives every position's value for the first player (1, 0 or -1), by its text as Statefold writes it. Each imports
only what it needs, since that counts towards its time and memory.
"""

import json
import re
import sys
import time
from collections import deque
from collections.abc import Callable
from itertools import product
from pathlib import Path
from types import ModuleType

from benchmarks.peaks import peak_bytes

Values = dict[str, int]
Rules = Callable[[str], tuple[int, int | list[str]]]
"""Of a position: who moves (1 or -1), and its value if the game is over, or else its children."""


def _in_a_row(width: int, height: int, length: int, letters: str, *, gravity: bool) -> tuple[str, Rules]:
    gaps = [width, width + 1, width + 2, 1]  # up and right, down, down and right, and along, once rows are parted
    made = {
        letter: re.compile("|".join(f".{{{gap - 1}}}".join(letter * length) for gap in gaps)).search
        for letter in letters
    }

    def rules(cells: str) -> tuple[int, int | list[str]]:
        turn = (len(cells) - cells.count(".")) % 2
        mover = 1 - 2 * turn
        parted = "/".join(cells[i : i + width] for i in range(0, len(cells), width))
        if made[letters[1 - turn]](parted):
            return mover, -mover
        free = [i for i, cell in enumerate(cells) if cell == "." and not (gravity and cells[i + width :][:1] == ".")]
        return mover, [cells[:i] + letters[turn] + cells[i + 1 :] for i in free] or 0

    return "." * (width * height), rules


def _sliding_morris(start: str) -> tuple[str, Rules]:
    """Six men's morris, once every piece is placed."""
    rings = [0, 1, 2, 9, 15, 14, 13, 6], [3, 4, 5, 8, 12, 11, 10, 7]
    mills = [{ring[i], ring[i + 1], ring[(i + 2) % 8]} for ring, i in product(rings, (0, 2, 4, 6))]
    links = [(ring[i - 1], ring[i]) for ring, i in product(rings, range(8))] + list(zip(*rings, strict=True))[1::2]
    links += [(b, a) for a, b in links]

    def rules(text: str) -> tuple[int, int | list[str]]:
        mover, me, you = (1, "B", "W") if text[-1] == "b" else (-1, "W", "B")
        mine, theirs = ({i for i, cell in enumerate(text) if cell == letter} for letter in (me, you))
        exposed = theirs.difference(*(mill for mill in mills if mill <= theirs)) or theirs
        children = []
        for source, target in links if len(mine) > 2 else ():
            if source in mine and text[target] == ".":
                moved = mine - {source} | {target}
                for taken in exposed if any(target in mill and mill <= moved for mill in mills) else [source]:
                    child = [*text[:-1], you.lower()]
                    child[source] = "."
                    child[taken] = "."
                    child[target] = me
                    children.append("".join(child))
        return mover, children or -mover

    return start, rules


def _size(game: str) -> tuple[int, int]:
    width, height = map(int, game.removeprefix("connect-four-").split("x"))
    return width, height


def networkx(game: str, start: str) -> Values:
    """Build the graph, and carry wins and losses back from its ends. What they never reach is drawn."""
    import networkx as nx

    if game == "six-mens-morris":
        start, rules = _sliding_morris(start)
    elif game == "tic-tac-toe":
        start, rules = _in_a_row(3, 3, 3, "XO", gravity=False)
    else:
        start, rules = _in_a_row(*_size(game), 4, "BW", gravity=True)
    graph: nx.DiGraph[str] = nx.DiGraph()
    waiting = deque([start])
    movers = {}
    values = {}
    while waiting:
        position = waiting.popleft()
        movers[position], children = rules(position)
        if isinstance(children, int):
            values[position] = children
        else:
            waiting.extend(child for child in children if child not in graph)
            graph.add_edges_from((position, child) for child in children)
    hopes = dict(graph.out_degree)
    waiting = deque(position for position, value in values.items() if value)
    while waiting:
        value = values[position := waiting.popleft()]
        for parent in graph.predecessors(position):
            hopes[parent] -= 1
            if parent not in values and (value == movers[parent] or not hopes[parent]):
                values[parent] = value
                waiting.append(parent)
    return {position: values.get(position, 0) for position in graph}


def openspiel(game: str, _: str) -> Values:
    # Its solver imports a library of linear programs, which only games of simultaneous moves use.
    sys.modules["open_spiel.python.algorithms.lp_solver"] = ModuleType("lp_solver")
    import pyspiel
    from open_spiel.python.algorithms.value_iteration import value_iteration

    plain = game == "tic-tac-toe"
    name = "tic_tac_toe" if plain else "connect_four(columns={},rows={})".format(*_size(game))
    # Calling the game cyclic makes it visit each position once, rather than once for every way there.
    values = value_iteration(pyspiel.load_game(name), -1, 0.01, cyclic_game=True)
    letters = str.maketrans("xo", "XO" if plain else "BW", "\n")
    return {text.translate(letters): round(value) for text, value in values.items()}


def statefold(game: str, start: str) -> Values:
    """It folds and stores as well as solving, and its answers are read from the store."""
    from statefold import fold

    fold(game, start=start or None, symmetry="off")
    return {}


if __name__ == "__main__":
    solver, game, answers, start = sys.argv[1:]
    began = time.perf_counter()
    found = {each.__name__: each for each in (statefold, openspiel, networkx)}[solver.lower()](game, start)
    print(json.dumps([time.perf_counter() - began, peak_bytes() / 1e6]))
    Path(answers).write_text(json.dumps(found))
