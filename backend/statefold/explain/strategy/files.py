"""Reading and writing strategy files, and fitting a person's strategy to a game."""

import json
from pathlib import Path
from typing import Any

from statefold.documents import as_data, as_yaml, read_document
from statefold.errors import BadInputError, blaming_output, closest, quoted
from statefold.explain.strategy.choosing import Chooser
from statefold.explain.strategy.document import Strategy, StrategyFile
from statefold.rules.game import Game


def read_strategy_file(path: Path) -> StrategyFile:
    def model_for(content: Any) -> type[StrategyFile]:
        if not isinstance(content, dict) or not closest("strategies", content, likeness=0.7):
            raise BadInputError(f"{path} is not a strategy file: it has no list of `strategies`.")
        listed = content.get("strategies")
        if isinstance(listed, list) and any(isinstance(each, dict) and "proved" in each for each in listed):
            raise BadInputError(f"{path} is a report on a strategy. `statefold strategy --output` writes its file.")
        return StrategyFile

    return read_document(path, model_for)


def write_strategy_file(document: StrategyFile, path: Path) -> None:
    """As JSON if the name says so, and otherwise as YAML."""
    is_json = path.suffix.lower() == ".json"
    with blaming_output(path):
        path.write_text(json.dumps(as_data(document), indent=1) + "\n" if is_json else as_yaml(document), "utf-8")


def chooser_of(game: Game, strategy: Strategy, written_for: str | None) -> Chooser:
    """A strategy may be tried on any game that has what it names. If this one does not, the error says whose it is."""
    try:
        return Chooser(game, strategy)
    except BadInputError as error:
        origin = f", which was written for {quoted(written_for)}," if written_for and written_for != game.name else ""
        raise BadInputError(f"This strategy{origin} does not fit {game.title}. {error.message}") from None
