"""The default search for each strategy, once its game is folded.

`python -m benchmarks.strategies GAME...` runs some of them, and `STRATEGY_EFFORT` sets another effort.
"""

import os
import sys
import time
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import NamedTuple

import statefold
from benchmarks.harness import report
from statefold.outcomes import SIDES, Side
from statefold.python_api.sources import Source

_HEAPS = (5, 9, 14, 20)
_RULE_OF_THUMB = """
strategies:
  - {player: first, aim: win, lookahead: 1, rules: [{least: "count(room(their(king), my(rook)))"}]}
"""


class Mark(NamedTuple):
    """The most that each player's strategy may take. The seconds are for the players together."""

    players: tuple[Side, ...]
    lookahead: int | None = None
    rules: int | None = None
    boards: int | None = None
    seconds: int | None = None
    moves: int | None = None


MARKS = {
    "nim": Mark(("first",), 0, 1, 0, 5),
    "tic-tac-toe": Mark(SIDES, 1, 3, 0, 20),
    "connect-four-4x4": Mark(SIDES, 1, 3, 0, 20),
    "connect-four-5x4": Mark(SIDES, 1, 8, 3, 120),
    "chess-kqk": Mark(("first",), 2, 6, 0, 180, moves=50),
    "chess-krk": Mark(("first",), 2, 8, 0, 180, moves=50),
    "chess-kpk": Mark(SIDES, 2, 12, 20, 300),
    "five-mens-morris": Mark(SIDES, 2, 12, 100, 600),
    "six-mens-morris": Mark(("first",)),
    "chess-kbnk": Mark(("first",)),
    "chess-kqkr": Mark(("first",)),
}

_Nim = tuple[tuple[int, ...], int]


def _nim() -> Source:
    def moves(position: _Nim) -> dict[str, _Nim]:
        heaps, turn = position
        return {
            f"{index + 1}:{left}": ((*heaps[:index], left, *heaps[index + 1 :]), 1 - turn)
            for index, size in enumerate(heaps)
            for left in range(size)
        }

    return statefold.space(
        (_HEAPS, 0),
        moves,
        mover=lambda position: "AB"[position[1]],
        outcome=lambda position: None if any(position[0]) else "loss",
        counters=lambda position: position[0],
    )


def _search(name: str, mark: Mark) -> None:
    folding = statefold.fold(_nim() if name == "nim" else name)
    effort = {"effort": int(os.environ["STRATEGY_EFFORT"])} if "STRATEGY_EFFORT" in os.environ else {}
    seconds = []
    for player in mark.players:
        began = time.perf_counter()
        (found,) = folding.strategies(player=player, **effort)  # type: ignore[arg-type]
        seconds.append(time.perf_counter() - began)
        assert found.proved or not found.boards, found.failure
        trade = ", ".join(f"{each.rules}: {each.boards}" for each in found.alternatives)
        print(f"  {name}, {player}, to {found.aim}: {found.positions:,} positions, {seconds[-1]:.0f} s. Trade: {trade}")
        report("  lookahead", [found.lookahead], "", mark.lookahead)
        report("  rules", [len(found.rules)], "", mark.rules)
        report("  boards", [found.board_count], "", mark.boards)
        if found.longest:
            report("  moves in the longest game", [found.longest], "", mark.moves)
        print(*(f"      {rule.text}" for rule in found.rules), sep="\n", flush=True)
    report(f"{name}, the search and its proof", [sum(seconds)], "s", mark.seconds)


def _check(folder: Path) -> None:
    file = folder / "rule-of-thumb.yaml"
    file.write_text(_RULE_OF_THUMB)
    folding = statefold.fold("chess-krk")
    began = time.perf_counter()
    (checked,) = folding.strategies(check=file)
    assert checked.failure
    report("the game that beats a rule of thumb in KRK", [time.perf_counter() - began], "s", 2)


def run(folder: Path, names: list[str] | None = None) -> None:
    os.environ["STATEFOLD_HOME"] = str(folder / "strategies")
    statefold.fold("achi").strategies(effort=3)  # which loads the kernels
    for name in names or MARKS:
        _search(name, MARKS[name])
        if name == "chess-krk":
            _check(folder)


if __name__ == "__main__":
    with TemporaryDirectory() as temporary:
        run(Path(temporary), sys.argv[1:])
