"""Chess endings of up to four men."""

import re

from statefold.errors import BadInputError
from statefold.rules.game import Game


def game_named(name: str) -> Game | None:
    named = re.fullmatch(r"chess-k([qrbnp]*)k([qrbnp]*)", name)
    if not named:
        return None
    white, black = named.groups()
    if len(white + black) not in (1, 2):
        raise BadInputError("A chess ending has one or two men besides the kings, as in 'chess-kqkr'.", field="game")
    if white == black == "p":
        raise BadInputError("Pawn against pawn needs captures en passant, which Statefold lacks.", field="game")
    # Imported here, so that a search for another game's name builds no tables and compiles no kernel.
    from statefold.rules.chess.ending import ChessEnding

    return ChessEnding(white.upper() + black)
