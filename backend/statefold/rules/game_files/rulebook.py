"""A board game's rules, in a paragraph."""

from collections.abc import Iterator

from statefold.rules.game_files.definition import BoardDefinition, Ending, GameDefinition
from statefold.rules.game_files.rows import ACROSS_AND_DOWN, DIAGONALS, straight_rows
from statefold.wording import number, series

_FROM_MILL = {
    "last-resort": "one from a mill only if there is no other",
    "always": "any, even one from a mill",
    "never": "never one from a mill",
}
_BESIDE = {
    "enemy": "beside an enemy",
    "friend": "beside a friend",
    "no-enemy": "with no enemy beside it",
    "no-friend": "with no friend beside it",
}


def _any_of(names: list[str]) -> str:
    return series(names, "or")


def _pieces(count: int) -> str:
    return f"{number(count)} piece{'s' * (count != 1)}"


def _moves(rules: GameDefinition) -> Iterator[str]:
    slide = "slide a piece along a link to an empty point"
    if "place" not in rules.phases:
        yield f"The players take turns to {slide}."
    else:
        place = "drop a piece to the lowest empty point of a column" if rules.gravity else "place a piece"
        each = f" until each has placed {number(rules.pieces)}" if rules.pieces else ""
        yield f"The players take turns to {place}{each}{f', and then to {slide}' * ('slide' in rules.phases)}."
    if rules.banned_openings:
        yield f"The first piece may not go on {_any_of(rules.banned_openings)}."
    if rules.board.one_way.every and "slide" in rules.phases:
        yield f"{'Some links go' if rules.board.links else 'Each link goes'} only one way, and for one player."
    if rules.flying:
        yield f"A player with {_pieces(rules.flying)} or fewer, and none in hand, may fly to any empty point."
    for condition in rules.conditions:
        leaving = f" from {_any_of(condition.sources)}" if condition.sources else ""
        landing = f" to {_any_of(condition.to)}" if condition.to else ""
        yield f"Only a piece {_BESIDE[condition.beside]} may move{leaving}{landing}."


def _captures(rules: GameDefinition, line: str) -> Iterator[str]:
    if rules.capture == "line":
        yield f"Closing a mill, which is {line}, takes an enemy piece: {_FROM_MILL[rules.mills.take_from_mill]}."
        if rules.mills.double_takes == 2:
            yield "Closing two mills at once takes two."
        if not rules.mills.on_last_placement:
            yield "A mill closed by a player's last placement takes nothing."
    elif rules.capture:
        how = "along a line of attack, which no plain move follows" if rules.board.attacks.every else "along a link"
        yield f"A piece takes an enemy by moving on to it {how}."


def _endings(rules: GameDefinition, line: str) -> Iterator[str]:
    endings = rules.endings
    wins, loses = ("loses", "wins") if rules.misere else ("wins", "loses")

    def ends(who: str, ending: Ending | None) -> list[str]:
        results = {"win": wins, "loss": loses, "draw": "draws the game"}
        return [f"A player who {who} {results[ending.result]}."] if ending else []

    yield from ends(f"makes {line}", endings.line_made)
    if goals := endings.point_reached:
        sides = zip(rules.players, (goals.first, goals.second), strict=True)
        where = "; ".join(f"{_any_of(points)} for {player.name}" for player, points in sides if points)
        yield from ends(f"reaches a goal ({where})", goals)
    if few := endings.too_few_pieces:
        yield from ends(f"is down to {_pieces(few.pieces)}", few)
    yield from ends("otherwise fills the board" if endings.line_made else "fills the board", endings.board_full)
    yield from ends("cannot move", endings.no_move)
    if rules.blocked_while_placing:
        yield "That includes a player with pieces in hand whose pieces on the board are all hemmed in."


def _line(board: BoardDefinition) -> tuple[str, list[str]]:
    """What to call a line, and sentences on any rows that a player would wrongly take for one."""
    lines = {frozenset(line) for line in board.lines}
    lengths = sorted({len(line) for line in lines})
    size = _any_of([number(length) for length in lengths])

    def rows(directions: list[tuple[int, int]]) -> list[list[str]]:
        return [row for length in lengths for row in straight_rows(board, length, directions)]

    every_row = rows(ACROSS_AND_DOWN + DIAGONALS)
    unlined = [name for name in board.points if not any(name in line for line in lines)]
    limits = [f"No line passes through {_any_of(unlined)}."] if unlined else []
    if len(lengths) == 1 and lines == set(map(frozenset, every_row)):
        return f"a line of {size}", limits
    if len(lengths) == 1 and lines == set(map(frozenset, rows(ACROSS_AND_DOWN))):
        return f"a line of {size} across or down", limits
    left_out = [row for row in every_row if not any(line <= set(row) for line in lines)]
    if left_out:
        limits.insert(0, f"Other rows, such as {'-'.join(left_out[0])}, do not count.")
    if len(lines) == 1:
        return f"the line {'-'.join(board.lines[0])}", limits
    return f"one of the board's {number(len(lines))} lines of {size}", limits


def rulebook(rules: GameDefinition) -> str:
    line, limits = _line(rules.board) if rules.uses_lines else ("", [])
    return " ".join([*_moves(rules), *_captures(rules, line), *_endings(rules, line), *limits])
