"""Asking a policy about a space's real positions, which gives the graph of what it may play."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np

from statefold.arrays import Growing, Numbering, offsets_of, spans
from statefold.engine.positions import Positions, as_keys
from statefold.explain.sampling import spread
from statefold.kernels import F64, I32, I64, U8, AnyArray, Flags
from statefold.players.audit.policies import MoveBatch, Policy, gives_up
from statefold.progress import Progress
from statefold.rules.game import in_batches
from statefold.searches import breadth_first

_ASKED_AT_ONCE = 1 << 12


@dataclass(frozen=True)
class Survey:
    """Real positions, and their moves in compressed rows. The first `surveyed` stand for the whole space.

    Any others were met by following the policy. A move to a position that was not asked about has the target `size`.
    """

    positions: Positions
    players: tuple[int, ...]
    """Those whom the policy plays."""
    keys: I64
    nodes: I64
    surveyed: int
    is_sample: bool
    is_followed_to_the_end: bool
    starts: I64
    offsets: I64
    targets: I32
    target_nodes: I32
    chances: F64
    """That the policy plays each move. It is 0 for another player's."""

    @property
    def size(self) -> int:
        return len(self.keys)

    @cached_property
    def movers(self) -> U8:
        return self.positions.space.movers[self.nodes]

    @cached_property
    def owners(self) -> I32:
        return np.repeat(np.arange(self.size, dtype=np.int32), np.diff(self.offsets))

    @cached_property
    def gives_up(self) -> Flags:
        return gives_up(self.positions, self.nodes[self.owners], self.target_nodes)

    @cached_property
    def advances(self) -> Flags:
        """Whether each move keeps a decided value, and brings the end nearer."""
        plies = self.positions.solution.plies
        advances: Flags = ~self.gives_up & (plies[self.target_nodes] < plies[self.nodes][self.owners])
        return advances

    def total(self, of_moves: AnyArray) -> F64:
        """The sum over each position's moves."""
        return np.bincount(self.owners, of_moves, self.size).astype(np.float64)

    def subgraph(self, chosen: Flags) -> tuple[I64, I32]:
        """The offsets and targets of some of the moves, with an empty row for what was not asked about."""
        return offsets_of(np.bincount(self.owners[chosen], minlength=self.size + 1)), self.targets[chosen]


class _Answers:
    """The positions that have been asked about, each once, in the order of asking."""

    def __init__(self, positions: Positions, policy: Policy, players: tuple[int, ...]):
        self._positions = positions
        self._policy = policy
        self._players = players
        self.numbering = Numbering()
        self.nodes = Growing(np.int64)
        self.offsets = Growing(np.int64)
        self.offsets.extend(np.zeros(1))
        self.children = Growing(np.int64)
        self.target_nodes = Growing(np.int32)
        self.chances = Growing(np.float64)

    def _ask_new(self, keys: I64) -> None:
        batch = MoveBatch(self._positions, keys)
        is_own = np.isin(self._positions.space.movers[batch.nodes], self._players) & (np.diff(batch.offsets) > 0)
        chances = np.zeros(len(batch.children))
        if is_own.any():
            chances[is_own[batch.owners]] = self._policy.chances(MoveBatch(self._positions, keys[is_own]))
        self.nodes.extend(batch.nodes)
        self.offsets.extend(batch.offsets[1:] + self.offsets.values[-1])
        self.children.extend(batch.children)
        self.target_nodes.extend(batch.targets)
        self.chances.extend(chances)

    def ask(self, keys: I64) -> I32:
        """Returns their numbers."""
        known = len(self.numbering)
        numbers = self.numbering.add(keys)
        for new in in_batches(self.numbering.keys[known:].copy(), _ASKED_AT_ONCE):
            self._ask_new(new)
        return numbers

    def follow(self, starts: I64, player: int, most: int) -> bool:
        """Ask about what the player's moves reach against every reply, nearest first. False if `most` are too few."""
        met = Numbering()
        met.add(starts)
        done = 0
        while done < min(len(met), most):
            rows = self.ask(met.keys[done:most].copy())
            done += len(rows)
            moves, owners = spans(self.offsets.values, rows)
            is_reply = self._positions.space.movers[self.nodes.values[rows]][owners] != player
            met.add(self.children.values[moves[is_reply | (self.chances.values[moves] > 0)]])
        return len(met) <= most


def _real_keys(positions: Positions, nodes: AnyArray) -> I64:
    """Every position that some nodes stand for, node by node."""
    images = np.sort(positions.working.images(positions.keys[nodes]))
    keys: I64 = images[np.diff(images, prepend=-1) != 0]
    return keys


def _every_position(positions: Positions) -> I64:
    """The space has the images of its start too, which play from the start itself need not reach."""
    keys = _real_keys(positions, np.arange(len(positions.space)))
    if positions.classes.many_starts or len(_real_keys(positions, positions.space.starts)) == 1:
        return keys
    numbering = Numbering()
    numbering.add(keys)
    counts, _, children = positions.game.expand(keys)
    start = numbering.add(as_keys(positions.start)).astype(np.int64)
    return keys[breadth_first(offsets_of(counts), numbering.add(children), start)[1] >= 0]


def take_survey(
    positions: Positions, policy: Policy, players: tuple[int, ...], most: int, progress: Progress
) -> Survey:
    """Of more than `most` positions, half so many are an even sample, and the rest follow the policy's own play."""
    space = positions.space
    per_node = int(space.countings["off"].weights.sum(dtype=np.int64)) / len(space)
    is_sample = per_node * len(space) > most
    sampled_nodes = max(int(most / 2 / per_node), 1)
    keys = _real_keys(positions, spread(len(space), sampled_nodes)) if is_sample else _every_position(positions)
    answers = _Answers(positions, policy, players)
    for some in in_batches(keys, _ASKED_AT_ONCE):
        progress("studying", 0.7 * len(answers.numbering) / len(keys), "Asking the policy")
        answers.ask(some)

    starts = as_keys(positions.start)
    is_followed = True
    if positions.classes.many_starts:
        starts = keys[np.isin(answers.nodes.values, space.starts)]
        starts = starts if len(starts) else as_keys(positions.start)
        is_followed = not is_sample
    for player in players if is_sample else ():
        progress("studying", 0.7, "Following its own play")
        room = most // 2 // len(players) + len(starts)
        is_followed &= answers.follow(starts, player, room)
    size = len(answers.numbering)
    return Survey(
        positions=positions,
        players=players,
        keys=answers.numbering.keys.copy(),
        nodes=answers.nodes.values,
        surveyed=len(keys),
        is_sample=is_sample,
        is_followed_to_the_end=is_followed,
        starts=answers.numbering.add(starts).astype(np.int64),
        offsets=answers.offsets.values,
        targets=np.minimum(answers.numbering.add(answers.children.values), size),
        target_nodes=answers.target_nodes.values,
        chances=answers.chances.values,
    )
