"""Positions in Forsyth-Edwards notation, and moves in standard algebraic notation."""

import re

import numpy as np

from statefold.kernels import I64
from statefold.outcomes import FIRST_WINS, SECOND_WINS
from statefold.rules.board import Motions
from statefold.rules.chess.moves import expand
from statefold.rules.chess.packing import Men
from statefold.rules.chess.squares import DISTANCE, LETTERS, NAMES, PAWN, SIDES
from statefold.rules.game import impossible


def material(letters: str) -> str:
    """The usual name of an ending with these men besides the kings, such as KQKR."""
    return "".join(sorted(f"Kk{letters}", key=LETTERS.index)).upper()


def write_fen(cells: str, mover: int) -> str:
    ranks = "/".join(cells[start : start + 8] for start in range(0, 64, 8))
    return re.sub(r"\.+", lambda gap: str(len(gap[0])), ranks) + f" {'wb'[mover]} - - 0 1"


def legal_key(text: str, cells: str, mover: int) -> int:
    """The key of a position with at most two men besides the kings."""
    for side, king in zip(SIDES, "Kk", strict=True):
        if cells.count(king) != 1:
            raise impossible(text, f"{side} has {'more than one' if king in cells else 'no'} king")
    if "p" in (cells[:8] + cells[56:]).lower():
        raise impossible(text, "a pawn stands on the first or last rank")
    if DISTANCE[cells.index("K"), cells.index("k")] == 1:
        raise impossible(text, "the kings stand side by side")
    placed = sorted((mark not in "Kk", LETTERS.index(mark), square) for square, mark in enumerate(cells) if mark != ".")
    _, codes, squares = np.array([*placed, (0, 0, 0), (0, 0, 0)][:4]).T[:, :, None]
    men = Men(codes, squares, np.array([mover]))
    if men.in_check(1 - men.movers)[0]:
        raise impossible(text, f"{SIDES[1 - mover]} is in check, but it is {SIDES[mover]}'s move")
    return int(men.keys()[0])


def motions(parents: I64, children: I64) -> Motions:
    before = Men.of(parents)
    after = Men.of(children)
    was = before.occupied(before.movers)
    now = after.occupied(before.movers)
    sources, targets = (np.bitwise_count(bit.view(np.uint64) - 1).astype(np.int64) for bit in (was & ~now, now & ~was))
    return Motions.of(sources, targets, np.where(before.occupied() >> targets & 1, targets, -1))


def _rivals(parents: I64, moves: Motions) -> I64:
    """For each move, the square of a like man that could go to the same square, or -1."""
    men = Men.of(parents)
    rivals = np.full(len(parents), -1)
    paired = np.flatnonzero((men.codes[2] == men.codes[3]) & (men.codes[2] > 0))
    counts, _, children = expand(parents[paired])
    owners = np.repeat(paired, counts)
    others = motions(parents[owners], children)
    pair = men.squares[2:, owners]
    by_both = ((pair == others.sources) & (pair[::-1] == moves.sources[owners])).any(axis=0)
    clashing = by_both & (others.targets == moves.targets[owners])
    rivals[owners[clashing]] = others.sources[clashing]
    return rivals


def move_names(parents: I64, children: I64) -> list[str]:
    before = Men.of(parents)
    after = Men.of(children)
    moves = motions(parents, children)
    mated = expand(children).endings & (FIRST_WINS | SECOND_WINS) != 0
    kinds = [
        (men.codes * (men.squares == squares)).max(axis=0) & 7
        for men, squares in ((before, moves.sources), (after, moves.targets))
    ]

    def name(was: int, now: int, source: int, target: int, taken: int, rival: int, threat: int) -> str:
        file = NAMES[source][0]
        rank = NAMES[source][1]
        if was == PAWN:
            who = file if taken >= 0 else ""
        else:
            who = LETTERS[was] + ("" if rival < 0 else rank if NAMES[rival][0] == file else file)
        promotion = "" if now == was else f"={LETTERS[now]}"
        return who + "x" * (taken >= 0) + NAMES[target] + promotion + ("", "+", "#")[threat]

    columns = [*kinds, *moves[:3], _rivals(parents, moves), after.in_check(after.movers) * (1 + mated)]
    return [name(*row) for row in np.stack(columns, axis=1).tolist()]
