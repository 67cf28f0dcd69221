"""The words of a rule for who wins."""

from statefold.engine.solver import Value
from statefold.rules.game import Game
from statefold.rules.measures.words import Words


def words_for(game: Game, mover: int) -> Words:
    owners = (f"{game.players[mover]}'s", f"{game.players[1 - mover]}'s") if game.has_players else ("the", "the other")
    return Words(game.required_measurer().tables, mover, owners, has_moved=False)


def opening(game: Game, mover: int, value: Value, *, is_exact: bool, has_clauses: bool, unless: bool) -> str:
    """What a rule says before its clauses. One that has exceptions, or may have, says "usually"."""
    often = "usually " if not is_exact else "" if has_clauses else "always "
    if not game.has_players:
        claim = f"It is {often}{'possible' if value == 'win' else 'too late'} to solve it"
    elif value == "draw":
        claim = f"With {game.players[mover]} to move, best play {often}draws"
    else:
        winner = game.players[mover if value == "win" else 1 - mover]
        claim = f"With {game.players[mover]} to move, {winner} {often}wins"
    if not has_clauses:
        return claim
    return f"{claim} {'unless' if unless else 'just when' if is_exact else 'if'}"


def sentence(begun: str, clauses: list[str]) -> str:
    if len(clauses) < 2:
        return f"{' '.join([begun, *clauses])}."
    numbered = [f"({place}) {clause}" for place, clause in enumerate(clauses, 1)]
    return f"{begun} {'; or '.join(numbered)}."
