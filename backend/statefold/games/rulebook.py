"""A board game's rules, in a paragraph."""

from collections.abc import Iterator

from statefold.games.definition import Ending, GameDefinition
from statefold.games.phrases import number


def _sentences(rules: GameDefinition) -> Iterator[str]:
    lengths, endings = {len(line) for line in rules.board.lines}, rules.endings
    line = f"a line of {number(lengths.pop())}" if len(lengths) == 1 else "a line"
    slide = "slide a piece along a link to an empty point"
    if "place" not in rules.phases:
        yield f"The players take turns to {slide}."
    else:
        each = f" until each has placed {number(rules.pieces)}" if rules.pieces else ""
        yield f"The players take turns to place a piece{each}{f', and then to {slide}' * ('slide' in rules.phases)}."
    if rules.capture:
        yield f"Closing a mill, which is {line}, takes an enemy piece: one from a mill only if there is no other."

    def ends(who: str, ending: Ending | None) -> list[str]:
        results = {"win": "wins", "loss": "loses", "draw": "draws the game"}
        return [f"A player who {who} {results[ending.result]}."] if ending else []

    yield from ends(f"makes {line}", endings.line_made)
    if few := endings.too_few_pieces:
        yield from ends(f"is down to {number(few.pieces)} piece{'s' * (few.pieces != 1)}", few)
    yield from ends("otherwise fills the board" if endings.line_made else "fills the board", endings.board_full)
    yield from ends("cannot move", endings.no_move)


def rulebook(rules: GameDefinition) -> str:
    return " ".join(_sentences(rules))
