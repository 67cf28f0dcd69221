"""What is wrong with a drawn game's file, beyond its fields' types. Each fault blames a field."""

from collections.abc import Iterable, Sequence
from string import ascii_lowercase
from typing import TYPE_CHECKING

from statefold.documents import Place, PlacedError
from statefold.errors import no_such
from statefold.outcomes import SIDES, Side
from statefold.rules.drawn.grid import Grid
from statefold.rules.drawn.marks import PieceKinds
from statefold.rules.drawn.pictures import (
    ANYTHING,
    BLANK,
    GAP,
    MINE,
    RUN,
    THEIRS,
    WALL,
    block_shape,
    cells_of,
    is_block,
    signs_of,
)
from statefold.wording import counted, series

if TYPE_CHECKING:
    from statefold.rules.drawn.definition import DrawnBoard, DrawnDefinition, DrawnEnding, DrawnMove

MOST_WIN_KINDS = 5
_ENDING_FIELDS = {
    "no-move": (),
    "pattern": ("picture", "directions", "mirrored", "within", "outside"),
    "count": ("pieces", "within", "outside", "at_least", "at_most"),
    "chain": ("pieces", "joins"),
}


def _refuse(faults: dict[str, object], *place: str | int) -> None:
    """Raise the first message whose value is true."""
    for message, found in faults.items():
        if found:
            raise PlacedError(message, *place)


def _require_known(noun: str, names: Iterable[str | None], known: Iterable[str], *place: str | int) -> None:
    choices = dict.fromkeys(known)
    for name in names:
        if name is not None and name not in choices:
            raise PlacedError(no_such(noun, name, choices).message, *place)


def _require_signs(rows: Sequence[str], allowed: str, *place: str | int) -> None:
    for number, row in enumerate(rows):
        for sign in row:
            if sign not in allowed:
                where = f" in row {number + 1}" if len(rows) > 1 else ""
                raise PlacedError(f"{sign!r}{where} means nothing here. Use {series(allowed, 'or')}", *place, number)


def _check_pieces(rules: "DrawnDefinition") -> None:
    letters = [piece.letter for piece in rules.pieces]
    for i, piece in enumerate(rules.pieces):
        _require_signs(piece.covers or (), piece.letter + BLANK, "pieces", i, "covers")
        faults: dict[str, object] = {
            f"two kinds of piece have the letter {piece.letter}": piece.letter in letters[:i],
            "a puzzle has no second player. Name two `players`": piece.owner == "second" and not rules.players,
            f"`covers` needs at least one {piece.letter}": not block_shape(piece),
            "a block needs a square grid": is_block(piece) and rules.board.grid != "square",
        }
        _refuse(faults, "pieces", i)


def _check_points(board: "DrawnBoard", given: int) -> None:
    names = [name for name, _, _ in board.points]
    faults: dict[str, object] = {
        "a drawn board needs `points`": not names,
        "two points have the same name": len(set(names)) < len(names),
        "two points are in the same place": len({point[1:] for point in board.points}) < len(names),
    }
    _refuse(faults, "board", "points")
    _refuse(
        {f"the board has {counted(len(names), 'point')}, and this gives {given}": given != len(names)}, "board", "rows"
    )
    for i, line in enumerate(board.lines):
        _require_known("point", line, names, "board", "lines", i)
        _refuse({"a line names a point twice": len(set(line)) < len(line)}, "board", "lines", i)


def _checked_grid(rules: "DrawnDefinition", most_points: int) -> Grid:
    board = rules.board
    is_drawn = board.grid == "drawn"
    letters = "".join(piece.letter for piece in rules.pieces)
    _require_signs(board.rows, letters + BLANK + ("" if is_drawn else WALL + GAP), "board", "rows")
    size = sum(sign not in (WALL, GAP) for row in board.rows for sign in row)
    widest = len(ascii_lowercase)
    faults: dict[str, object] = {
        "the board has no points": not size,
        f"the board has {size} points, and the most is {most_points}": size > most_points,
        f"a row may have at most {widest} squares": not is_drawn and max(map(len, board.rows)) > widest,
    }
    _refuse(faults, "board", "rows")
    faults = {
        "`points` and `lines` need `grid: drawn`": not is_drawn and (board.points or board.lines),
        "only a square grid can be chequered": board.chequered and board.grid != "square",
    }
    _refuse(faults, "board")
    if is_drawn:
        _check_points(board, size)
    grid = Grid(board)
    for name, members in board.areas.items():
        _require_known("point", members, grid.names, "board", "areas", name)
    return grid


class _RuleChecker:
    def __init__(self, rules: "DrawnDefinition", grid: Grid):
        self._rules = rules
        self._grid = grid
        self._pieces = {piece.letter: piece for piece in rules.pieces}
        self._blocks = {piece.letter for piece in rules.pieces if is_block(piece)}

    def _owned(self, side: Side) -> list[str]:
        return [piece.letter for piece in self._rules.pieces if piece.owner == side]

    def _sides(self, side: Side | None, place: Place) -> Sequence[Side]:
        sides = SIDES if self._rules.players else SIDES[:1]
        _refuse({"a puzzle has no second player. Name two `players`": side and side not in sides}, *place)
        return [side] if side else sides

    def _check_picture(self, rows: Sequence[str], place: Place) -> None:
        _require_signs(rows, "".join(self._pieces) + BLANK + MINE + THEIRS + WALL + ANYTHING + RUN, *place)
        signs = [sign for row in rows for sign in signs_of(row)]
        runs = [sign for sign in signs if RUN in sign]
        faults: dict[str, object] = {
            "a star follows the cell that it repeats": any(sign[0] == RUN for sign in runs),
            "only a picture of one row can have a run": runs and len(rows) > 1,
            "a picture can have only one run": len(runs) > 1,
            "its rows differ in length. Fill them out with ?": len(set(map(len, rows))) > 1,
            "on a drawn board, a picture has one row": len(rows) > 1 and self._rules.board.grid == "drawn",
        }
        _refuse(faults, *place)

    def _check_directions(self, directions: Iterable[str], place: Place) -> None:
        steps = self._grid.lattice.steps
        for direction in directions:
            if direction not in steps:
                grid = self._rules.board.grid
                raise PlacedError(f"a {grid} board has no direction {direction!r}. Use {series(steps, 'or')}", *place)

    def _check_kinds(self, signs: set[str], sides: Sequence[Side], kinds: Sequence[str], place: Place) -> set[str]:
        """Returns all that the signs of one move or pattern can stand for."""
        letters: set[str] = set()
        for side in sides:
            other = SIDES[1 - SIDES.index(side)]
            meanings = {MINE: kinds or self._owned(side), THEIRS: self._owned(other)}
            for sign, owner in ((MINE, side), (THEIRS, other)):
                lacking = f"{sign} is a piece of the {owner} player's, and no piece has `owner: {owner}`"
                _refuse({lacking: sign in signs and not meanings[sign]}, *place)
            letters.update(*(meanings.get(sign, sign) for sign in signs))
        return letters

    def check_move(self, move: "DrawnMove", place: Place) -> None:
        sides = self._sides(move.by, (*place, "by"))
        self._check_picture(move.before, (*place, "before"))
        self._check_picture(move.after, (*place, "after"))
        before, after = ([[len(sign) for sign in signs_of(row)] for row in rows] for rows in (move.before, move.after))
        faults: dict[str, object] = {
            "the two pictures differ in size": list(map(len, before)) != list(map(len, after)),
            "the two pictures need their run in the same place": before != after,
        }
        _refuse(faults, *place, "after")
        cells = cells_of(move.before, move.after)
        changed = [cell for cell in cells if cell.before != cell.after]
        faults = {
            "the move changes nothing": not changed,
            "a wall cannot come or go": any(WALL in (cell.before, cell.after) for cell in changed),
            "where `before` has ?, `after` must too": any(cell.before == ANYTHING for cell in changed),
        }
        _refuse(faults, *place, "after")
        signs = set("".join(move.before + move.after))
        _require_known("piece", move.kinds, self._pieces, *place, "kinds")
        _refuse(
            {"`kinds` says what m stands for, and the pictures have no m": move.kinds and MINE not in signs}, *place
        )
        has_block = self._blocks & self._check_kinds(signs, sides, move.kinds, place)
        is_mixed = len(signs - {BLANK, WALL, ANYTHING, RUN}) > 1
        _refuse({"a move of a block can show no other kind of piece": has_block and is_mixed}, *place)
        self._check_directions(move.directions, (*place, "directions"))
        self._check_directions(move.clears, (*place, "clears"))
        faults = {
            "`clears` needs a grid": self._rules.board.grid == "drawn",
            "`clears` is for games with no blocks": self._blocks,
        }
        _refuse(faults if move.clears else {}, *place, "clears")
        _require_known("area", [move.sources], self._grid.areas, *place, "from")
        _require_known("area", [move.to], self._grid.areas, *place, "to")

    def check_ending(self, ending: "DrawnEnding", place: Place) -> None:
        sides = self._sides(ending.player, (*place, "player"))
        given = ending.model_dump(exclude_defaults=True, exclude={"when", "result", "player", "kind"})
        for field in given:
            _refuse(
                {f"a {ending.when} ending has no `{field}`": field not in _ENDING_FIELDS[ending.when]}, *place, field
            )
        bounds = [bound for bound in (ending.at_least, ending.at_most) if bound is not None]
        faults: dict[str, object] = {
            "a pattern needs a `picture`": ending.when == "pattern" and not ending.picture,
            "a count needs `at_least` or `at_most`": ending.when == "count" and not bounds,
            "`at_least` is more than `at_most`": bounds != sorted(bounds),
            "a chain needs `joins`, the two areas that it joins": ending.when == "chain" and not ending.joins,
            "a puzzle cannot be drawn": ending.result == "draw" and not self._rules.players,
        }
        _refuse(faults, *place)
        _require_known("piece", ending.pieces, self._pieces, *place, "pieces")
        for field, names in {"within": [ending.within], "outside": [ending.outside], "joins": ending.joins}.items():
            _require_known("area", names or (), self._grid.areas, *place, field)
        if ending.picture:
            self._check_picture(ending.picture, (*place, "picture"))
            signs = set("".join(ending.picture))
            _refuse({"the picture needs a piece or a dot": signs <= {WALL, ANYTHING, RUN}}, *place, "picture")
            self._check_kinds(signs, sides, (), place)
            self._check_directions(ending.directions, (*place, "directions"))
        elif ending.when != "no-move":
            for side in sides:
                letters = ending.pieces or self._owned(side)
                faults = {
                    f"no piece has `owner: {side}`, so give the `pieces` that count": not letters,
                    "blocks cannot make a chain": ending.joins and self._blocks.intersection(letters),
                }
                _refuse(faults, *place)


def check_rules(rules: "DrawnDefinition", most_points: int) -> None:
    """Raise `PlacedError` for the first fault."""
    names = [name.lower() for name in rules.players or ()]
    _refuse({"the players need different names": len(set(names)) < len(names)}, "players")
    _check_pieces(rules)
    grid = _checked_grid(rules, most_points)
    try:
        PieceKinds(rules, grid).read(grid.start)
    except ValueError as fault:
        raise PlacedError(str(fault), "board", "rows") from None
    checker = _RuleChecker(rules, grid)
    for i, move in enumerate(rules.moves):
        checker.check_move(move, ("moves", i))
    for i, ending in enumerate(rules.endings):
        checker.check_ending(ending, ("endings", i))
    can_win = rules.players or any(ending.result == "win" for ending in rules.endings)
    faults: dict[str, object] = {
        "a puzzle needs an ending that wins. For a game, name two `players`": not can_win,
        f"at most {MOST_WIN_KINDS} kinds of win can be named": len(rules.win_kinds) > MOST_WIN_KINDS,
    }
    _refuse(faults, "endings")
