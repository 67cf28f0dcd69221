"""How a game has ended, packed in a byte: who won, and the kinds of win above that."""

# Kernels read these constants, so the Makefile clears their cache when this file changes.

from typing import Literal

Side = Literal["first", "second"]
SIDES: tuple[Side, Side] = ("first", "second")

OPEN = 0
FIRST_WINS = 1
SECOND_WINS = 2
DRAWN = 4
WIN_BITS = FIRST_WINS | SECOND_WINS
RESULT_BITS = WIN_BITS | DRAWN
_KIND_SHIFT = 3


def win_for(player: int) -> int:
    """The outcome in which player 0 or 1 wins."""
    return FIRST_WINS << player


def winner_of(outcome: int) -> int | None:
    """Player 0 or 1, if the outcome is a win for that player and nothing else."""
    return {FIRST_WINS: 0, SECOND_WINS: 1}.get(outcome & RESULT_BITS)


def kind_bit(index: int) -> int:
    """The bit for a game's `index`th kind of win."""
    return 1 << (_KIND_SHIFT + index)
