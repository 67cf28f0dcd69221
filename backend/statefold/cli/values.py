"""A position's value, in the words of its kind of game."""

from statefold.cli.output import print_table
from statefold.engine.positions import MoveValue, PlainMove, PositionValue
from statefold.rules.game import Game

_Valued = PositionValue | MoveValue | PlainMove


def _for_players(found: _Valued) -> str:
    if found.plies is None:
        return str(found.value)
    return f"{found.value} in {found.plies} {'ply' if found.plies == 1 else 'plies'}"


def _for_solver(found: _Valued) -> str:
    if found.value != "win":
        return "failed" if found.plies == 0 else "unsolvable"
    return f"solved in {found.plies} move{'s' * (found.plies != 1)}" if found.plies else "solved"


def _headline(game: Game, found: PositionValue) -> str:
    if game.player_count == 0:
        return "this graph has no outcomes, so its nodes have no values"
    if game.player_count == 1:
        return _for_solver(found)
    if found.moves:
        return f"{found.mover} to move, a {_for_players(found)}"
    return f"the game is over, a {found.value}" + ("" if found.plies is None else f" for {found.mover}")


def print_value(game: Game, found: PositionValue) -> None:
    """The position's value, and a table of its moves."""
    if found.verdict and not found.moves:
        print(f"{found.position}: {found.verdict}")
        return
    if found.verdict:
        print(found.verdict)
    print(f"{found.position}: {_headline(game, found)}")
    if not found.moves:
        return
    if game.player_count == 0:
        print_table(["Move", "Position"], [(move.move, move.position) for move in found.moves])
    else:
        word = _for_solver if game.player_count == 1 else _for_players
        rows = [(move.move, move.verdict or word(move), move.position) for move in found.moves]
        print_table(["Move", "Value", "Position"], rows)
