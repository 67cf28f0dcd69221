"""Fitting a person's strategy to a game."""

from statefold.errors import BadInputError, quoted
from statefold.explain.strategy.choosing import Chooser
from statefold.explain.strategy.document import Strategy
from statefold.rules.game import Game


def chooser_of(game: Game, strategy: Strategy, written_for: str | None) -> Chooser:
    """A strategy may be tried on any game that has what it names. If this one does not, the error says whose it is."""
    try:
        return Chooser(game, strategy)
    except BadInputError as error:
        origin = f", which was written for {quoted(written_for)}," if written_for and written_for != game.name else ""
        raise BadInputError(f"This strategy{origin} does not fit {game.title}. {error.message}") from None
