"""A game as a link holds it: a start and some moves, replayed with their values."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass

from statefold.errors import NotFoundError, quoted
from statefold.games.attributes import escaped
from statefold.games.drawing import Board
from statefold.outcomes import winner_of
from statefold.players.contests import LONGEST
from statefold.spaces.positions import Positions, as_keys
from statefold.views.moves import ValuedMove, valued_moves

MOST_OPTIONS = 300


@dataclass(frozen=True)
class Move(ValuedMove):
    id: str
    """What a link calls it."""


@dataclass(frozen=True)
class Standing:
    """A position of a match."""

    board: Board
    played: Move | None
    """The move that led here."""
    mistake: bool
    """Whether that move made the game worse for its player."""
    winner: int | None
    """With best play from here."""
    plies: int | None


@dataclass(frozen=True)
class Match:
    positions: list[Standing]
    options: list[Move]
    """From the last position, best first. None once the match is over."""
    over: bool
    repeated: bool
    winner: int | None


def options_at(positions: Positions, key: int) -> list[tuple[int, Move]]:
    """Each move, best first, after the key that it leads to."""
    moves, valued = valued_moves(positions, key)
    found, namesakes = [], Counter[str]()
    for child, move in zip(moves.children.tolist(), valued, strict=True):
        namesakes[move.move] += 1
        suffix = f"~{namesakes[move.move]}" if namesakes[move.move] > 1 else ""
        found.append((child, Move(**vars(move), id=escaped(move.move) + suffix)))
    return found


def standing(positions: Positions, key: int, move: Move | None = None, *, mistake: bool = False) -> Standing:
    node = positions.nodes(as_keys(key))[0]
    winner = winner_of(int(positions.solution.winners[node]))
    plies = None if winner is None else int(positions.solution.plies[node])
    return Standing(positions.board(key), move, mistake, winner, plies)


def replay(positions: Positions, start: int, moves: Sequence[str]) -> Match:
    """A repetition, of the start or of any later position, ends the match in a draw."""
    keys, seen, options = [start], [standing(positions, start)], options_at(positions, start)
    for ply, name in enumerate(moves):
        child, move = next((option for option in options if option[1].id == name), (0, None))
        if move is None:
            cause = f"is not legal at {seen[-1].board.notation!r}" if options else "comes after the game has ended"
            raise NotFoundError(
                f"Move {ply + 1}, {quoted(name)}, {cause}.", field="moves", nearest=",".join(moves[:ply]) or None
            )
        seen.append(standing(positions, child, move, mistake=move.value != options[0][1].value))
        options = [] if child in keys or len(keys) >= LONGEST else options_at(positions, child)
        keys.append(child)
    ending = int(positions.space.endings[positions.nodes(as_keys(keys[-1]))[0]])
    listed = [move for _, move in options[:MOST_OPTIONS]]
    return Match(seen, listed, not options, keys[-1] in keys[:-1], winner_of(ending))
