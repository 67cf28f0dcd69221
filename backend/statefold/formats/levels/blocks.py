"""Sliding blocks, as a grid of letters. A second grid, headed `Goal:`, shows where some of them must end."""

from statefold.formats.levels.letter_grids import grid_of, pieces_of
from statefold.formats.levels.level import EMPTY, WALL, Level, LevelEntry, LevelGrid, Square, as_rows, shape_of

SPELLINGS = str.maketrans("_-", "..")

Blocks = dict[str, list[Square]]


def _usual_goal(grid: LevelGrid, blocks: Blocks) -> Blocks:
    """Klotski's: the largest block at the bottom centre."""
    most = max(map(len, blocks.values()))
    largest = [letter for letter, squares in blocks.items() if len(squares) == most]
    shape = shape_of(blocks[largest[0]])
    spare = len(grid.rows[0].symbols) - 1 - max(x for x, _ in shape)
    top = len(grid.rows) - 1 - max(y for _, y in shape)
    place = [(x + spare // 2, y + top) for x, y in shape]
    symbols = grid.symbols()
    if len(largest) > 1 or spare % 2 or place == blocks[largest[0]] or any(symbols[each] == WALL for each in place):
        raise grid.error("the level needs a goal. Below it, write Goal: and a grid with a block where it must end.")
    return {largest[0]: place}


def _given_goal(goal: LevelGrid, grid: LevelGrid, blocks: Blocks) -> Blocks:
    symbols = grid.symbols()
    if goal.symbols().keys() != symbols.keys():
        raise goal.error(f"the goal must be a grid of {len(grid.rows[0].symbols)} by {len(grid.rows)}, like the board.")
    placed = pieces_of(goal)
    if not placed:
        raise goal.error("the goal shows no block. Write a block's letter where it must end.")
    for letter, squares in placed.items():
        if letter not in blocks:
            raise goal.error(f"the board has no block {letter}.", squares[0])
        if shape_of(squares) != shape_of(blocks[letter]):
            raise goal.error(f"{letter} has another shape on the board.", squares[0])
        for square in squares:
            if symbols[square] == WALL:
                raise goal.error("the board has a wall here.", square)
    if all(squares == blocks[letter] for letter, squares in placed.items()):
        raise goal.error("the board matches this goal already, so there is nothing to solve.")
    return placed


def read_blocks(entry: LevelEntry, source: str) -> Level:
    grid = grid_of(entry.board, source, SPELLINGS)
    rows = tuple(row.symbols for row in grid.rows)
    blocks = pieces_of(grid)
    if not blocks:
        raise grid.error("the board has no block. Write a letter on each square of one.")
    if not any(EMPTY in row for row in rows):
        raise grid.error("the board has no empty square, so nothing can move. Write . for one.")
    notes: tuple[str, ...] = ()
    if entry.goal:
        goal = _given_goal(grid_of(entry.goal, source, SPELLINGS), grid, blocks)
    else:
        goal = _usual_goal(grid, blocks)
        notes = (f"{source} gives no goal, so the largest block, {next(iter(goal))}, must reach the bottom centre.",)
    letters = {square: letter for letter, squares in goal.items() for square in squares}
    return Level("blocks", entry.title, rows, as_rows(letters, len(rows[0]), len(rows)), notes)
