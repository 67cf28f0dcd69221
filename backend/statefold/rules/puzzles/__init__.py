"""Puzzles: games with one player and a goal."""

import re

from statefold.rules.game import Game
from statefold.rules.puzzles.hanoi import Hanoi
from statefold.rules.puzzles.river import RiverCrossing
from statefold.rules.puzzles.tiles import EightPuzzle


def game_named(name: str) -> Game | None:
    if sized := re.fullmatch(r"hanoi-(0|[1-9][0-9]{0,8})", name):
        return Hanoi(int(sized[1]))
    return next((puzzle() for puzzle in (RiverCrossing, EightPuzzle) if puzzle.name == name), None)
