"""The words of a rule for who wins."""

from collections.abc import Iterable, Mapping

from statefold.engine.solver import Value
from statefold.rules.game import Game
from statefold.rules.measures.terms import Term
from statefold.rules.measures.words import Words


def words_for(game: Game, mover: int, names: Mapping[Term, str] | None = None) -> Words:
    owners = (f"{game.players[mover]}'s", f"{game.players[1 - mover]}'s") if game.has_players else ("the", "the other")
    return Words(game.required_measurer().tables, mover, owners, names, has_moved=False)


def claim(game: Game, mover: int, value: Value, how_often: str = "") -> str:
    """That the mover's position has a value, if play goes on from it. `how_often` ends in a space."""
    if not game.has_players:
        return f"While play goes on, it is {how_often}{'possible' if value == 'win' else 'too late'} to solve it"
    player = game.players[mover]
    if value == "draw":
        return f"With {player} to move and the game not over, best play {how_often}draws"
    return f"With {player} to move and the game not over, {player} {how_often}{'wins' if value == 'win' else 'loses'}"


def conjunction(tests: Iterable[str], *, is_sure: bool) -> str:
    return ", and ".join(tests) + " (this case is always right)" * is_sure


def sentence(opening: str, clauses: list[str]) -> str:
    if len(clauses) < 2:
        return f"{' '.join([opening, *clauses])}."
    numbered = [f"({place}) {clause}" for place, clause in enumerate(clauses, 1)]
    return f"{opening} {'; or '.join(numbered)}."
