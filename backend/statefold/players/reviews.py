"""What a move found or missed: the label, where its concept is to be seen, and the line that proves it."""

from dataclasses import dataclass

import numpy as np

from statefold.errors import NotFoundError, quoted
from statefold.folding.wording import moves_phrase
from statefold.games.drawing import Board
from statefold.games.phrases import capital, series
from statefold.outcomes import SIDES
from statefold.players.matches import Move, options_at
from statefold.spaces.positions import as_keys
from statefold.views.cells import label_name
from statefold.views.folded import Folded

_LONGEST_LINE = 200
_MOST_NAMED = 6


@dataclass(frozen=True)
class Sighting:
    """What there was to see."""

    board: Board
    label: int
    label_name: str
    made: int
    """The step that made this board's group, or 0 if good play had left it behind by then."""


@dataclass(frozen=True)
class Review:
    board: Board
    played: Move
    right: bool
    """Whether the move keeps the game's value."""
    text: str
    best: list[Move]
    """The moves that do, best first."""
    point: Sighting | None
    line_title: str
    line: list[Move]
    """From `board`: the win that was there, or how a losing move is punished."""


def _main_line(folded: Folded, first: tuple[int, Move]) -> list[Move]:
    """The winner hurries, and the loser delays."""
    (key, move), line = first, [first[1]]
    while move.plies and move.plies > 1 and len(line) < _LONGEST_LINE:
        key, move = options_at(folded.real, key)[0]
        line.append(move)
    return line


def _point(folded: Folded, key: int, winner: int, collapse: str, depth: int) -> Sighting | None:
    """A position's own group of that kind, or else the commonest label that it would have had."""
    groups, labels, board = folded.folding.groups, folded.folding.labels, folded.real.board(key)
    fitting = [i for i, x in enumerate(labels) if (x.collapse, x.winner, x.depth) == (collapse, SIDES[winner], depth)]
    for group in groups.at(int(folded.real.nodes(as_keys(key))[0])):
        if (label := int(groups.labels[group])) in fitting:
            return Sighting(board, label, label_name(labels[label]), int(groups.steps[group]))
    census = folded.folding.census
    alike = np.isin(census.labels, fitting) & (folded.space.movers[census.nodes[census.offsets[:-1]]] == board.mover)
    if collapse != "leaf" or not alike.any():
        return None
    label = int(np.bincount(census.labels[alike], np.diff(census.offsets)[alike]).argmax())
    return Sighting(board, label, label_name(labels[label]), 0)


def review(folded: Folded, key: int, name: str) -> Review:
    positions, options = folded.real, options_at(folded.real, key)
    played = next((option for option in options if option[1].id == name), None)
    if played is None:
        raise NotFoundError(f"{quoted(name)} is not a legal move there.", field="move")
    board, move, best = positions.board(key), played[1], options[0][1]
    good = [each for _, each in options if each.value == best.value]
    right, alone = move.value == best.value, "puzzle" in folded.game.traits
    mover, other = (folded.game.players[side] for side in (board.mover, 1 - board.mover))

    def moves_of(plies: int | None, *, own: bool) -> int:
        return (plies or 0) if alone else ((plies or 0) + own) // 2

    if best.value == "win":
        depth, shown = moves_of(best.plies, own=True), played if right else options[0]
        point, title = _point(folded, key, board.mover, "leaf", depth), "The win" if right else "The win that was there"
        taken = moves_phrase(moves_of(move.plies, own=True))
        text = (
            f"{move.move} {'reaches the goal' if alone else 'wins'} in {taken}"
            if right
            else f"{move.move} lets a win go"
        )
        text += f", though {best.move} takes {depth}." if right and move.plies != best.plies else "."
    else:
        # For a safe move, what it avoids is the point: the slowest loss is the hardest to see.
        shown = next((each for each in options if each[1].value == "loss"), played) if right else played
        depth, title = (
            moves_of(shown[1].plies, own=False),
            f"What {shown[1].move} allows" if right else "The refutation",
        )
        point = _point(folded, key, 1 - board.mover, "absorb", depth) or _point(
            folded, shown[0], 1 - board.mover, "leaf", depth
        )
        loses = f"lets {other} win in {moves_phrase(depth)}" if depth else "loses at once"
        text = (
            f"{move.move} {'holds the draw' if best.value == 'draw' else 'loses, as every move does'}."
            if right
            else f"{move.move} {loses}."
        )
    if not right:
        names = [each.move for each in good[:_MOST_NAMED]] + ["others"] * (len(good) > _MOST_NAMED)
        text += f" {capital(mover)} could have {'won' if best.value == 'win' else 'drawn'} with {series(names, 'or')}."
    line = _main_line(folded, shown) if shown[1].plies else []
    return Review(board, move, right, text, good[: 4 * _MOST_NAMED], point, title, line)
