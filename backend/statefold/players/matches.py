"""A game as a link holds it: a start and some moves, replayed with their values."""

from collections.abc import Sequence
from dataclasses import dataclass

from statefold.engine.positions import Positions, as_keys
from statefold.errors import NotFoundError, quoted
from statefold.outcomes import winner_of
from statefold.players.contests import LONGEST
from statefold.players.history import History, MatchMove, PlayableMove, find_option
from statefold.rules.drawing import BoardPicture
from statefold.rules.game import Game
from statefold.wording import capital

MOST_OPTIONS = 300


@dataclass(frozen=True)
class MatchPosition:
    """A position of a match."""

    board: BoardPicture
    played: MatchMove | None
    """The move that led here."""
    mistake: bool
    """Whether that move made the game worse for its player."""
    winner: int | None
    """With best play from here."""
    plies: int | None
    text: str
    """Its value, in words."""


@dataclass(frozen=True)
class Match:
    positions: list[MatchPosition]
    options: list[MatchMove]
    """From the last position, best first. None once the match is over."""
    option_count: int
    """More than `options` lists, if they are very many."""
    over: bool
    repeated: bool
    """Whether a repetition has ended it in a draw."""
    winner: int | None
    stopped: bool
    """Whether it is over only because it is as long as a match may be."""
    ending: str | None
    """How it ended, in words."""


def is_mistake(game: Game, move: MatchMove, best: MatchMove) -> bool:
    """Whether a move is worth less than the best. In a puzzle that cannot be solved, none is."""
    return move.value != best.value and (game.has_players or best.value == "win")


def count_phrase(count: int, one: str, many: str) -> str:
    return f"{count:,} {one if count == 1 else many}"


def _value_text(game: Game, winner: int | None, plies: int | None) -> str:
    if not game.player_count:
        return "No outcome"
    if not game.has_players:
        if winner is None:
            return "Unsolvable"
        if winner == 1:
            return "Dead end" if plies else "Failed"
        return f"{count_phrase(plies, 'move', 'moves')} from the goal" if plies else "Solved"
    if winner is None:
        return "Draw"
    return f"{capital(game.players[winner])} wins" + (f" in {count_phrase(plies, 'ply', 'plies')}" if plies else "")


def _describe_position(
    history: History, options: Sequence[PlayableMove], played: MatchMove | None, *, mistake: bool
) -> MatchPosition:
    positions = history.positions
    game = positions.game
    board = positions.board(history.key)
    node = int(positions.nodes(as_keys(history.key))[0])
    winner = winner_of(int(positions.solution.winners[node]))
    if winner is not None and (history.repeated or (options and options[0].move.value == "draw")):
        return MatchPosition(board, played, mistake, None, None, "Draw by repetition")
    plies = None if winner is None else int(positions.solution.plies[node])
    text = positions.verdict(node) or _value_text(game, winner, plies)
    return MatchPosition(board, played, mistake, winner, plies, text.removesuffix("."))


def _ending(history: History, last: MatchPosition) -> str:
    game = history.positions.game
    if history.repeated:
        return f"A draw, by {'threefold ' if game.draws_on_repetition == 3 else ''}repetition"
    if not game.has_players and last.winner == 0:
        return f"Solved in {count_phrase(len(history.keys) - 1, 'move', 'moves')}"
    return {"Draw": "A draw", "Unsolvable": "Dead end"}.get(last.text, last.text)


def _illegal_move(moves: Sequence[str], ply: int, board: BoardPicture, *, over: bool) -> NotFoundError:
    cause = "comes after the game has ended" if over else f"is not legal at {board.notation!r}"
    return NotFoundError(
        f"Move {ply + 1}, {quoted(moves[ply])}, {cause}.", field="moves", nearest=",".join(moves[:ply]) or None
    )


def replay(positions: Positions, start: int, moves: Sequence[str]) -> tuple[Match, History]:
    """Play the named moves from `start`, and value each position.

    Raises `NotFoundError` for a move that cannot be made, with the moves before it as `nearest`.
    """
    history = History(positions, [start])
    options = history.options()
    described = [_describe_position(history, options, None, mistake=False)]
    for ply, name in enumerate(moves):
        chosen = find_option(options, name)
        if chosen is None:
            raise _illegal_move(moves, ply, described[-1].board, over=not options)
        mistake = is_mistake(positions.game, chosen.move, options[0].move)
        history.add(chosen.child)
        options = history.options()
        described.append(_describe_position(history, options, chosen.move, mistake=mistake))

    last = described[-1]
    stopped = bool(options) and len(moves) >= LONGEST
    over = stopped or not options
    match = Match(
        positions=described,
        options=[] if over else [option.move for option in options[:MOST_OPTIONS]],
        option_count=0 if over else len(options),
        over=over,
        repeated=history.repeated,
        winner=None if options else last.winner,
        stopped=stopped,
        ending=f"Stopped after {LONGEST:,} moves" if stopped else _ending(history, last) if over else None,
    )
    return match, history
