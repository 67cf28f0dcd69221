"""Games written as Python functions, as a user would write them."""

import statefold

LINES = [(0, 1, 2), (3, 4, 5), (6, 7, 8), (0, 3, 6), (1, 4, 7), (2, 5, 8), (0, 4, 8), (2, 4, 6)]


def tic_tac_toe(players="XO", *, lines=LINES, allows=lambda cells, point: True, **changes):
    def turn(cells):
        return 1 - cells.count(".") % 2

    def moves(cells):
        free = [point for point in range(9) if cells[point] == "." and allows(cells, point)]
        return {f"{'abc'[p % 3]}{3 - p // 3}": cells[:p] + "XO"[turn(cells)] + cells[p + 1 :] for p in free}

    def outcome(cells):
        if any(cells[a] == cells[b] == cells[c] != "." for a, b, c in lines):
            return "loss"
        return None if "." in cells else "draw"

    options = {
        "mover": lambda cells: players[turn(cells)],
        "outcome": outcome,
        "board": lambda cells: [cells[:3], cells[3:6], cells[6:]],
        "pieces": {"X": "first", "O": "second"},
    }
    return statefold.space("." * 9, moves, **(options | changes))
