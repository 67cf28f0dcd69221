"""A policy that is a table of position and move."""

import re
from typing import TYPE_CHECKING

import numpy as np

from statefold.engine.positions import Positions, as_keys
from statefold.errors import BadInputError
from statefold.formats.csv_writing import unescape_formula
from statefold.kernels import F64, I64
from statefold.players.audit.policies import MoveBatch, Policy
from statefold.rules.game import Game
from statefold.rules.symmetry import Symmetries
from statefold.wording import counted

if TYPE_CHECKING:
    from statefold.formats.policy_tables import PolicyRow, PolicyTable

_LISTED_NAME = re.compile(r"""\"((?:[^"]|"")*)"|'([^']*)'|([^\s,;|\[\]]+)""")
"""As Statefold's tables list moves, and as Python and NumPy print a list."""


def _parse(game: Game, text: str) -> int:
    try:
        return game.parse(text)
    except BadInputError:
        return game.parse(unescape_formula(text))


def _move_names(batch: MoveBatch, index: int, moves: str | list[str]) -> list[str]:
    """The names in a cell. If it is one legal move's name, it is not split."""
    if not isinstance(moves, str):
        return moves
    unescaped = unescape_formula(moves)
    for name in (moves, unescaped):
        if batch.find_move(index, name) is not None:
            return [name]
    names = ["".join(parts).replace('""', '"') for parts in _LISTED_NAME.findall(unescaped)]
    is_a_list = not names or any(batch.find_move(index, name) is not None for name in names)
    return names if is_a_list else [moves]


class TablePolicy(Policy):
    """A table with one position from each class stands for their images too. Any other must list every position."""

    def __init__(self, table: "PolicyTable", positions: Positions):
        self._table = table
        self._rows: dict[int, list[PolicyRow]] = {}
        for row in table.rows:
            with table.blaming(row):
                self._rows.setdefault(_parse(positions.game, row.position), []).append(row)
        keys = as_keys(*self._rows)
        listed = keys[positions.nodes(keys) >= 0]
        self._movers = set(positions.game.movers(listed).tolist())
        self._symmetries = self._symmetries_assumed(positions.working, listed)
        self._listed = dict(zip(self._symmetries.canonical(listed).tolist(), listed.tolist(), strict=True))
        """For each class, the position that the table has."""
        self.notes = list(table.notes)
        if len(listed) < len(keys):
            self.notes.append(f"Passed over {counted(len(keys) - len(listed), 'position')} that this space lacks.")
        if len(self._symmetries) > 1:
            self.notes.append("The table has no two symmetric positions, so each row stands for its images too.")

    @staticmethod
    def _symmetries_assumed(working: Symmetries, listed: I64) -> Symmetries:
        groups = (working, working.simple(), working.trivial())
        return next(group for group in groups if len(np.unique(group.canonical(listed))) == len(listed))

    def _missing(self, batch: MoveBatch, index: int) -> BadInputError:
        mover = int(batch.positions.space.movers[batch.nodes[index]])
        advice = f"{self._table.name} has no row for it."
        if self._movers == {1 - mover}:
            advice += (
                f" It has only {batch.positions.game.players[1 - mover]}'s moves, so audit it as that player alone."
            )
        return batch.no_move(index, advice)

    def weigh(self, batch: MoveBatch) -> F64:
        keys = list(map(self._listed.get, self._symmetries.canonical(batch.keys).tolist()))
        if None in keys:
            raise self._missing(batch, keys.index(None))
        # Symmetric positions share a node, and have their moves in its order. So the weights need no turning.
        listed = MoveBatch(batch.positions, np.array(keys, np.int64))
        weights = np.zeros(len(listed.children))
        for index, key in enumerate(listed.keys.tolist()):
            for row in self._rows[key]:
                with self._table.blaming(row):
                    names = _move_names(listed, index, row.moves)
                    if not names:
                        raise listed.no_move(index)
                    for name in names:
                        listed.add_weight(weights, index, name, row.weight)
        return weights
