"""A space of experience as a game: tic-tac-toe, with only the moves that SLIM and REO would make."""

import numpy as np

from statefold.kernels import I64, U8
from statefold.rules.attributes import Attribute
from statefold.rules.drawing import BoardPicture
from statefold.rules.game import Expansion, Game
from statefold.rules.game_files.built_in import game_named
from statefold.rules.slim.strategies import SlimStrategy, options
from statefold.rules.slim.tactics import CELLS, Opponent

_HABITS: dict[Opponent, str] = {
    "highly-structured": "the centre, else a corner, else a side",
    "structured": "the centre or a corner, else a side",
    "unstructured": "any cell",
}


class Experience(Game):
    """It has no symmetries, since SLIM knows of none."""

    players = ("SLIM", "REO")

    def __init__(self, strategy: SlimStrategy, opponent: Opponent):
        whole = game_named("tic-tac-toe")
        assert whole
        self._whole = whole
        self._strategy = strategy
        self._opponent = opponent
        self.name = self.fingerprint = self.name_for(strategy.plan, opponent)
        self.title = f"SLIM [{strategy.plan}], {opponent.replace('-', ' ')}"
        first, second, third = (whole.drawing.points[CELLS.index(cell)].name for cell in strategy.plan)
        self.rules = (
            f"Tic-tac-toe, with only the moves that two simple players would make. SLIM is X, and plays {first}, "
            f"{second} and {third} for a fork, blind to threats. Once that plan is done or blocked it wins if it can, "
            f"blocks if it must, and otherwise takes {_HABITS['structured']}. REO is O. It wins if it can, blocks if "
            f"it must, and otherwise takes {_HABITS[opponent]}. Of moves that change nothing, such as the two blocks "
            "of a fork, only the first is played."
        )
        self.start = whole.start
        self.board = whole.board
        self.attributes = whole.attributes
        self.has_draws = whole.has_draws
        self.win_kinds = whole.win_kinds

    @staticmethod
    def name_for(plan: str, opponent: Opponent) -> str:
        return f"slim-{'-'.join(plan)}-{opponent}"

    def expand(self, keys: I64) -> Expansion:
        counts, endings, children = self._whole.expand(keys)
        owners = np.repeat(np.arange(len(keys)), counts)
        played = [self._options(board) for board in self.boards(keys)]
        moves = zip(owners.tolist(), self.motions(keys[owners], children).targets.tolist(), strict=True)
        kept = np.array([CELLS[point] in played[owner] for owner, point in moves], np.bool_)
        return Expansion(np.bincount(owners[kept], minlength=len(keys)).astype(np.int32), endings, children[kept])

    def _options(self, board: BoardPicture) -> str:
        slim, reo = (
            "".join(cell for cell, letter in zip(CELLS, board.cells, strict=True) if letter == piece.letter)
            for piece in self.drawing.pieces
        )
        return options(self._strategy, self._opponent, slim, reo)

    def concept_attributes(self, keys: I64) -> dict[str, Attribute]:
        return self._whole.concept_attributes(keys)

    def movers(self, keys: I64) -> U8:
        return self._whole.movers(keys)

    def parse(self, text: str) -> int:
        return self._whole.parse(text)

    def notations(self, keys: I64) -> list[str]:
        return self._whole.notations(keys)

    def move_names(self, parents: I64, children: I64) -> list[str]:
        return self._whole.move_names(parents, children)
