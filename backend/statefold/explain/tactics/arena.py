"""The won positions that some others lead to, and whether an attack wins from them against every defence.

Only the attacker's quickest moves are followed, so an attack that passes wins as soon as anything can.
"""

from collections.abc import Sequence

import numpy as np

from statefold.arrays import offsets_of, spans
from statefold.engine.positions import Positions
from statefold.kernels import F64, I32, I64, U8, U64, AnyArray, Flags, Out, kernel
from statefold.outcomes import FIRST_WINS
from statefold.rules.features.plans import Attack, Stage
from statefold.rules.features.roles import role_bits
from statefold.views.memo import Memo

_MOST_KEPT_BYTES = 1 << 26
_LETS_GO, _DAWDLES = -1, -2
TALLIES = LEGAL, LOSING, IDLE, FITTING, FITTING_LOSING, FITTING_IDLE, DOUBT = tuple(range(7))
"""Of the moves met: all, those that are wrong, those that are not best; the same of those that fit; and the bits
that a player who knows the tactic still lacks."""


@kernel
def _sweep(
    offsets: I64, targets: I32, attacking: Flags, fits: U64, kinds: I32, repeating: U64, after: Flags, wins: Out[U64]
) -> None:
    """Bit j of `wins`: the jth stage, then an attack that wins from the nodes of `after`, wins from here."""
    every = ~np.uint64(0)
    for node in range(len(wins)):
        found = np.uint64(0) if attacking[node] and not after[node] else every
        for move in range(offsets[node], offsets[node] if after[node] else offsets[node + 1]):
            child = targets[move]
            if attacking[node]:
                found |= fits[kinds[move]] & (every if after[child] else wins[child] & repeating[0])
            else:
                found &= wins[child]
        wins[node] = found


@kernel
def _follow(
    starts: I32,
    offsets: I64,
    targets: I32,
    roles: I32,
    attacking: Flags,
    stages: I32,
    repeats: Flags,
    reach: U8,
    tallies: Out[F64],
) -> None:
    """Play the attack out from each start against the longest defence, adding to a row of `TALLIES`.

    `reach` is one past the last stage that each node still wins from. The attacker keeps to the earliest stage
    that still wins, and the moves that fit are those of that stage and of any that it had to pass over.
    """
    for i in range(len(starts)):
        node, stage, row = starts[i], 0, tallies[len(TALLIES) * i :]
        while offsets[node] < offsets[node + 1]:
            first, last = offsets[node], offsets[node + 1]
            if not attacking[node]:
                node = targets[first]
                for move in range(first, last):
                    node = max(node, targets[move])
                continue
            open_roles, good, best, onward = 0, 0, len(attacking), 0
            for used in range(stage, len(stages)):
                open_roles |= stages[used]
                onward = used + 1 - repeats[used]
                for move in range(first, last):
                    if roles[move] & stages[used] and targets[move] >= 0 and reach[targets[move]] > onward:
                        good, best = good + 1, min(best, targets[move])
                if good:
                    break
            if not good:
                break
            fitting = 0
            for move in range(first, last):
                fits, loses, idles = roles[move] & open_roles != 0, targets[move] == _LETS_GO, targets[move] < 0
                fitting += fits
                row[LEGAL] += 1
                row[LOSING] += loses
                row[IDLE] += idles
                row[FITTING] += fits
                row[FITTING_LOSING] += fits and loses
                row[FITTING_IDLE] += fits and idles
            row[DOUBT] += np.log2(fitting / good) + (used - stage) / 4
            node, stage = best, onward


class Arena:
    """Its nodes are numbered from the end of the game, so a move always leads to a lower number."""

    def __init__(self, positions: Positions, starts: AnyArray):
        space, winners, plies = positions.space, positions.solution.winners, positions.solution.plies

        def ends(nodes: AnyArray) -> tuple[I64, I32]:
            """Each move's owner, and its target or why it is not followed."""
            moves, owners = spans(space.offsets, nodes)
            targets = space.targets[moves]
            slow = np.where(plies[targets] >= plies[nodes][owners], _DAWDLES, targets)
            return owners, np.where(winners[targets] == winners[nodes][owners], slow, _LETS_GO)

        reached, level = np.zeros(len(space), np.bool_), np.unique(starts)
        while len(level):
            reached[level] = True
            targets = ends(level)[1]
            fresh = np.zeros(len(space), np.bool_)
            fresh[targets[targets >= 0]] = True
            level = np.flatnonzero(fresh & ~reached)
        nodes = np.flatnonzero(reached)
        self.nodes = nodes = nodes[np.argsort(plies[nodes], kind="stable")]
        self.numbers = np.full(len(space), -1, np.int32)
        """Each node of the space's number here."""
        self.numbers[nodes] = np.arange(len(nodes))
        self.attacking: Flags = winners[nodes] == FIRST_WINS << space.movers[nodes]

        owners, targets = ends(nodes)
        self.offsets = offsets_of(np.bincount(owners, minlength=len(nodes)))
        self.targets: I32 = np.where(targets >= 0, self.numbers[targets], targets).astype(np.int32)
        self.roles = np.zeros(len(targets), np.int32)
        self.roles[self.attacking[owners]] = roles_at(positions, nodes[self.attacking])
        self.ended: Flags = np.diff(self.offsets) == 0

        followed = self.targets >= 0
        self._kind_roles, kinds = np.unique(self.roles[followed], return_inverse=True)
        self._graph = offsets_of(np.bincount(owners[followed], minlength=len(nodes))), self.targets[followed]
        self._kinds = kinds.astype(np.int32)
        self._wins = Memo(entries=max(16, _MOST_KEPT_BYTES // max(len(nodes), 1)))

    def extended(self, stages: Sequence[Stage], after: Flags) -> U64:
        """For up to 64 stages, a bit each: whether that stage, and then an attack, wins from each node."""
        fits, repeating = np.zeros(len(self._kind_roles), np.uint64), np.zeros(1, np.uint64)
        for bit, stage in enumerate(stages):
            fits[self._kind_roles & role_bits(stage.roles) != 0] |= np.uint64(1 << bit)
            repeating |= np.uint64(stage.repeats << bit)
        wins = np.empty(len(self.nodes), np.uint64)
        _sweep(*self._graph, self.attacking, fits, self._kinds, repeating, after, wins)
        return wins

    def wins(self, attack: Attack) -> Flags:
        """Whether moves that fit the attack win from each node, whatever the defence."""

        def sweep() -> Flags:
            after = self.wins(attack[1:]) if attack else self.ended
            wins: Flags = self.extended(attack[:1], after) & np.uint64(1) == 1
            return wins

        return self._wins.get(attack, sweep)

    def follow(self, attack: Attack, starts: I32) -> F64:
        """A row of `TALLIES` for each start, from which the attack must win."""
        reach = np.array([self.wins(attack[stage:]) for stage in range(len(attack) + 1)]).sum(axis=0).astype(np.uint8)
        stages = np.array([role_bits(stage.roles) for stage in attack], np.int32)
        tallies = np.zeros((len(starts), len(TALLIES)))
        repeats = np.array([stage.repeats for stage in attack], np.bool_)
        _follow(starts, self.offsets, self.targets, self.roles, self.attacking, stages, repeats, reach, tallies.ravel())
        return tallies

    def main_line(self, node: int) -> list[int]:
        """The attacker's moves, if it hurries and the defender delays."""
        moves = []
        while not self.ended[node]:
            first = int(self.offsets[node])
            targets = self.targets[first : self.offsets[node + 1]].astype(np.uint32)
            choice = int(targets.argmin() if self.attacking[node] else targets.argmax())
            moves += [first + choice] if self.attacking[node] else []
            node = int(targets[choice])
        return moves


def roles_at(positions: Positions, nodes: AnyArray) -> I32:
    """The roles of each of the nodes' moves, in order."""
    keys = positions.keys[nodes]
    counts, _, children = positions.game.expand(keys)
    return positions.game.required_roles()(np.repeat(keys, counts), children)
