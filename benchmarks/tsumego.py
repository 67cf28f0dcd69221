"""Real Go problems, against their files' own solutions: `python -m benchmarks.tsumego [FILE]...` runs only some.

The files are Go Game Guru's easy problems (CC BY-NC-SA 4.0), in ../shared/samples/tsumego beside the checkout. In each,
Black plays first and succeeds, and a line whose comment says Correct is a solution. None marks its target or region.
"""

import re
import sys
from collections import Counter
from collections.abc import Iterator
from pathlib import Path

from sgfmill import sgf

from statefold.engine.classes import Classes
from statefold.engine.enumeration import enumerate_space
from statefold.engine.positions import Positions, SolvedSpace, as_keys
from statefold.errors import BadInputError, TooLargeError
from statefold.formats.go_problems import COLUMNS
from statefold.formats.sgf import read_sgf
from statefold.rules.go.game import GoGame

SAMPLES = Path(__file__).resolve().parents[2] / "shared" / "samples" / "tsumego"
CONTRADICTED = "CONTRADICTED"
RESULTS = ("solved", "not the file's question", "no verdict", "refused", CONTRADICTED)


def _solutions(node: sgf.Tree_node, line: tuple[str, ...] = ()) -> Iterator[tuple[tuple[str, ...], str]]:
    """The moves of each correct line, and its comment."""
    comment = node.get("C") if node.has_property("C") else ""
    if re.match(r"(also )?correct", comment, re.IGNORECASE):
        yield line, comment
    for child in node:
        point = child.get_move()[1]
        move = f"{COLUMNS[point[1]]}{point[0] + 1}" if point else "pass"
        yield from _solutions(child, (*line, move))


def _statuses_along(positions: Positions, line: tuple[str, ...]) -> list[str]:
    """At the start and after each move, until the line leaves the region or the game is over."""
    game = positions.game
    keys = [game.start]
    for move in line:
        children = game.expand(as_keys(keys[-1])).children
        names = game.move_names(as_keys(*[keys[-1]] * len(children)), children)
        if move not in names:
            break
        keys.append(int(children[names.index(move)]))
    status = positions.space.attributes["status"]
    return [str(status.values[code]) for code in status.codes[positions.nodes(as_keys(*keys))]]


def _judge(path: Path) -> tuple[str, str]:
    """One of `RESULTS`, and what was found."""
    try:
        game = GoGame(read_sgf(path))
    except (BadInputError, TooLargeError) as error:
        return "refused", error.message.partition(".")[0]
    classes = Classes(game, None, "on")
    positions = Positions(classes, SolvedSpace.of(*enumerate_space(classes)))
    found = f"{len(game.enclosure.region)} points: {positions.value(game.start).verdict}"

    solutions = list(_solutions(sgf.Sgf_game.from_bytes(path.read_bytes()).root))
    black_defends = game.enclosure.defender == 0
    successes = {"alive", "life-delayed", "seki"} if black_defends else {"dead", "death-delayed"}
    for word in ("ko", "seki"):
        if any(re.search(rf"\b{word}\b", comment) for _, comment in solutions):
            successes.add(word)
    lines = [_statuses_along(positions, line) for line, _ in solutions]
    if any(set(line) - successes - {"undecided"} for line in lines):
        return CONTRADICTED, f"{found} Its solutions give {lines}."

    status = lines[0][0]
    if status == "undecided":
        return "no verdict", found
    needs_a_move = _statuses_along(positions, ("pass",))[-1] != status
    finds_the_move = any(line[1:2] == [status] for line in lines)
    return "solved" if needs_a_move and finds_the_move else "not the file's question", found


def _report(paths: list[Path]) -> None:
    counts = Counter[str]()
    for path in paths:
        result, found = _judge(path)
        counts[result] += 1
        print(f"  {path.stem:<10}{result:<25}{found}", flush=True)
    print(f"  Of {len(paths)}: " + ", ".join(f"{counts[result]} {result}" for result in RESULTS))
    if counts[CONTRADICTED]:
        sys.exit("A verdict contradicts a file's solution.")


def run(folder: Path) -> None:
    if not SAMPLES.is_dir():
        print(f"  Skipped: there is no folder {SAMPLES}.")
        return
    _report(sorted(SAMPLES.glob("*.sgf")))


if __name__ == "__main__":
    _report(list(map(Path, sys.argv[1:])))
