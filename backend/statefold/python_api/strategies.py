"""Finding, checking and following strategies from Python."""

from collections.abc import Hashable
from dataclasses import dataclass
from pathlib import Path

from statefold.engine.positions import as_keys
from statefold.errors import BadInputError, no_such, quoted
from statefold.explain.strategy.document import StrategyFile
from statefold.explain.strategy.files import chooser_of, read_strategy_file, write_strategy_file
from statefold.explain.strategy.links import StrategySearch, StrategySource
from statefold.explain.strategy.reports import StrategyReport
from statefold.explain.strategy.results import Alternative
from statefold.outcomes import SIDES, Side
from statefold.python_api.sources import FilePath, Source, game_of
from statefold.rules.game import Game
from statefold.storage.strategies import StrategyStudies


@dataclass(frozen=True)
class StrategySummary(StrategyReport):
    board_count: int
    """How many boards it needs. If they are more than a file holds, `boards` is empty, and it is not proved."""
    alternatives: list[Alternative]
    link: str | None
    """What names it in a link."""


class LoadedStrategy:
    """A file's strategies, ready to choose moves in one game. Get one from `strategy`."""

    def __init__(self, document: StrategyFile, game: Game):
        self._game = game
        self._choosers = {each.side: chooser_of(game, each, document.game) for each in document.strategies}

    def moves(self, position: Hashable) -> list[str]:
        """The names of the moves that it allows, or none if the game is over.

        A position is written as the commands take it. In a `Space`, it may be the object that you gave.
        Raises `BadInputError` if the file has no strategy for the player who moves.
        """
        game = self._game
        key = game.parse(str(position))
        mover = int(game.movers(as_keys(key))[0])
        if mover in self._choosers:
            return self._choosers[mover].moves(key)
        if game.expand(as_keys(key)).counts[0]:
            raise BadInputError(
                f"The file has no strategy for {game.players[mover]}, who is to move in {quoted(game.written(key))}."
            )
        return []

    def __repr__(self) -> str:
        players = " and ".join(self._game.players[side] for side in self._choosers)
        return f"<Strategy for {players} in {self._game.title}>"


def strategy(file: FilePath, game: Source) -> LoadedStrategy:
    """The strategies in a file, whose `moves(position)` gives the moves that they allow. It solves nothing."""
    return LoadedStrategy(read_strategy_file(Path(file)), game_of(game))


def source_of(
    player: Side | None, seed: int, effort: int, check: FilePath | None, mend: FilePath | None
) -> StrategySource:
    """What the arguments of `Folding.strategies` ask for."""
    if player is not None and player not in SIDES:
        raise no_such("player", str(player), SIDES, field="player")
    if check and mend:
        raise BadInputError("Give a file to check or a file to mend, not both. A mended strategy is checked too.")
    search = StrategySearch(player, seed, effort, mending=read_strategy_file(Path(mend)) if mend else None)
    if not check:
        return search
    document = read_strategy_file(Path(check))
    chosen = tuple(each for each in document.strategies if player in (None, each.player))
    if not chosen:
        raise BadInputError(f"The file has no strategy for the {player} player.", field="player")
    return document.model_copy(update={"strategies": chosen})


def summarise_strategies(
    studies: StrategyStudies, source: StrategySource, output: FilePath | None
) -> list[StrategySummary]:
    results = studies.proved(source)
    if output:
        if not results:
            raise BadInputError(" ".join([*studies.lost(), "No file was written."]))
        together = {"strategies": tuple(each.strategy for each in results)}
        write_strategy_file(results[0].document.model_copy(update=together), Path(output))
    return [
        StrategySummary(
            **vars(each.report), board_count=each.board_count, alternatives=each.alternatives, link=each.link
        )
        for each in results
    ]
