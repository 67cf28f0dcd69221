"""Positions to practise on, drawn from a label or a tactic."""

from dataclasses import dataclass
from random import Random

import numpy as np

from statefold.engine.positions import as_keys
from statefold.explain.sampling import spread
from statefold.kernels import I64, AnyArray
from statefold.outcomes import FIRST_WINS
from statefold.players.evaluation import choice_matters
from statefold.players.history import MatchMove, options_at
from statefold.players.matches import MOST_OPTIONS
from statefold.rules.drawing import BoardPicture
from statefold.views.folded import Folded
from statefold.wording import capital

_MOST_DRILLS = 20_000


@dataclass(frozen=True)
class Task:
    board: BoardPicture
    text: str
    options: list[MatchMove]
    option_count: int
    """More than `options` lists, if they are very many."""


@dataclass(frozen=True)
class Drill:
    total: int
    """How many positions it draws from. None repeats until all have come."""
    task: Task | None
    """None if the choice of move matters in none of them."""


def sample_roots(count: int) -> I64:
    """The indices, among `count` roots, of those that a drill draws from."""
    return spread(count, _MOST_DRILLS)


def _drill_nodes(folded: Folded, roots: AnyArray) -> AnyArray:
    """The roots where the choice of move matters. For any other, such as a fork, the position that leads to it."""
    positions = folded.real
    groups = folded.folding.groups
    roots = roots[roots < len(positions.space)]
    roots = roots[sample_roots(len(roots))]
    matters = choice_matters(positions, roots)
    holders = groups.holders[roots[~matters]]
    before = np.searchsorted(groups.offsets, holders[holders >= 0], side="right") - 1
    before = before[before < len(positions.space)]
    nodes = np.union1d(roots[matters], before[choice_matters(positions, before)])
    if not folded.game.has_players:  # no move is better than another where the goal is out of reach
        nodes = nodes[positions.solution.winners[nodes] == FIRST_WINS]
    return nodes


def make_drill(folded: Folded, roots: AnyArray, seed: int, number: int) -> Drill:
    """Task `number` of the drill on some groups' roots, in the order that `seed` gives."""
    positions = folded.real
    # Sorted, so that a link does not depend on how nodes are numbered.
    keys = np.sort(positions.keys[_drill_nodes(folded, roots)]).tolist()
    if not keys:
        return Drill(0, None)
    Random(f"{seed} {number // len(keys)}").shuffle(keys)
    images = positions.working.images(as_keys(keys[number % len(keys)]))[0].tolist()
    key = Random(f"{seed} {number}").choice(images)
    board = positions.board(key)
    options = [move for _, move in options_at(positions, key)]
    article = "the only" if sum(move.value == options[0].value for move in options) == 1 else "a"
    if folded.game.player_count == 1:
        text = f"Find {article} move that keeps the goal within reach."
    else:
        aim = "wins" if options[0].value == "win" else "does not lose"
        text = f"{capital(folded.game.players[board.mover])} to move. Find {article} move that {aim}."
    return Drill(len(keys), Task(board, text, options[:MOST_OPTIONS], len(options)))
