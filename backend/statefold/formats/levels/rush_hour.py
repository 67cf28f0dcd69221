"""Rush Hour: 36 characters, as Michael Fogleman's database has them, or six rows of six."""

from statefold.errors import BadInputError
from statefold.formats.levels.letter_grids import DATABASE_LINE, check_symbols, grid_of, pieces_of
from statefold.formats.levels.level import Level, LevelEntry, LevelGrid, LevelRow, Line, Square, as_rows

SIDE = 6
_SPELLINGS = str.maketrans("o_-x", "...#")


def _grid_of_line(line: Line, source: str) -> LevelGrid:
    found = DATABASE_LINE.fullmatch(line.text)
    assert found
    symbols = found[2].translate(_SPELLINGS)
    first = found.start(2) + 1
    if len(symbols) != SIDE**2:
        cause = f"the board has {len(symbols)} squares, but Rush Hour has {SIDE**2}."
        raise BadInputError(f"{source}, line {line.number}, column {first}: {cause}", line=line.number)
    rows = tuple(
        LevelRow(symbols[start : start + SIDE], line.number, tuple(range(first + start, first + start + SIDE)))
        for start in range(0, SIDE**2, SIDE)
    )
    grid = LevelGrid(source, rows)
    check_symbols(grid)
    return grid


def _check_car(grid: LevelGrid, letter: str, squares: list[Square]) -> None:
    hint = "If these are sliding blocks, give their goal."
    if len(squares) == 1:
        raise grid.error(f"{letter} covers one square, but a car covers two or more. {hint}", squares[0])
    if len({x for x, _ in squares}) > 1 and len({y for _, y in squares}) > 1:
        raise grid.error(f"{letter} is not straight, as a car must be. {hint}", squares[0])


def read_rush_hour(entry: LevelEntry, source: str) -> Level:
    """The red car is X, as on the puzzle's own cards, or else A. It leaves by the right."""
    if DATABASE_LINE.fullmatch(entry.board[0].text):
        grid = _grid_of_line(entry.board[0], source)
    else:
        grid = grid_of(entry.board, source, _SPELLINGS)
    rows = tuple(row.symbols for row in grid.rows)
    if (len(rows[0]), len(rows)) != (SIDE, SIDE):
        raise grid.error(f"the board is {len(rows[0])} by {len(rows)}, but Rush Hour is {SIDE} by {SIDE}.")
    cars = pieces_of(grid)
    for letter, squares in cars.items():
        _check_car(grid, letter, squares)
    red = "X" if "X" in cars else "A"
    if red not in cars:
        raise grid.error("there is no red car. Write it as AA.")
    first = cars[red][0]
    x, y = cars[red][-1]
    if first[1] != y:
        raise grid.error(f"the red car, {red}, must lie across the board, since the exit is on the right.", first)
    if x == SIDE - 1:
        raise grid.error(f"the red car, {red}, is at the exit already, so there is nothing to solve.", first)
    goal = {(SIDE - 1 - back, y): red for back in range(len(cars[red]))}
    notes = (f"{source}: X is taken for the red car.",) if red == "X" and "A" in cars else ()
    return Level("rush-hour", entry.title, rows, as_rows(goal, SIDE, SIDE), notes)
