"""Positions to practise on, drawn from a label, a tactic or a strategy."""

from collections.abc import Iterable
from dataclasses import dataclass
from random import Random

import numpy as np

from statefold.engine.positions import Positions, as_keys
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


def _task_key(positions: Positions, keys: Iterable[int], seed: int, number: int) -> int:
    """One of the classes, turned at random."""
    order = sorted(keys)  # so that a link does not depend on how nodes are numbered
    Random(f"{seed} {number // len(order)}").shuffle(order)
    images: list[int] = positions.working.images(as_keys(order[number % len(order)]))[0].tolist()
    return Random(f"{seed} {number}").choice(images)


def _task(positions: Positions, key: int, options: list[MatchMove], instruction: str) -> Task:
    game = positions.game
    board = positions.board(key)
    turn = f"{capital(game.players[board.mover])} to move. " if game.player_count != 1 else ""
    return Task(board, turn + instruction, options[:MOST_OPTIONS], len(options))


def make_drill(folded: Folded, roots: AnyArray, seed: int, number: int) -> Drill:
    """Task `number` of the drill on some groups' roots, in the order that `seed` gives."""
    positions = folded.real
    keys = positions.keys[_drill_nodes(folded, roots)].tolist()
    if not keys:
        return Drill(0, None)
    key = _task_key(positions, keys, seed, number)
    options = [move for _, move in options_at(positions, key)]
    article = "the only" if sum(move.value == options[0].value for move in options) == 1 else "a"
    aim = "wins" if options[0].value == "win" else "does not lose"
    if folded.game.player_count == 1:
        aim = "keeps the goal within reach"
    return Drill(len(keys), _task(positions, key, options, f"Find {article} move that {aim}."))


def make_strategy_drill(positions: Positions, keys: list[int], seed: int, number: int) -> Drill:
    """The same, on positions in which a strategy drops some move."""
    if not keys:
        return Drill(0, None)
    key = _task_key(positions, keys, seed, number)
    if positions.nodes(as_keys(key))[0] < 0:  # A space with fewer symmetries may hold only another of its class.
        images = positions.classes.every.images(as_keys(key))[0]
        key = int(images[positions.nodes(images) >= 0][0])
    options = [move for _, move in options_at(positions, key)]
    return Drill(len(keys), _task(positions, key, options, "Find a move that the strategy allows."))
