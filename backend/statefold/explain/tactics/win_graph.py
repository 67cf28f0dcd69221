"""The won positions that some others lead to, and whether an attack wins from them against every defence.

Only the attacker's quickest moves are followed, so an attack that passes wins as soon as anything can.
"""

from collections.abc import Sequence
from enum import IntEnum
from typing import NamedTuple

import numpy as np

from statefold.arrays import Numbering, offsets_of, spans
from statefold.engine.positions import Positions
from statefold.kernels import F64, I32, I64, U8, U64, AnyArray, Flags, Out, helper, kernel
from statefold.outcomes import FIRST_WINS
from statefold.rules.features.move_roles import MoveRoles
from statefold.rules.features.plans import Attack, Stage
from statefold.rules.features.roles import Role
from statefold.views.memo import Memo

_MOST_KEPT_BYTES = 1 << 26
_LOSES_THE_WIN = -1
_DELAYS_THE_WIN = -2
"""These two stand for the target of a move that is not followed."""


class WinTally(IntEnum):
    """The columns of what is counted over the moves that a player meets."""

    LEGAL = 0
    LOSING = 1
    """Those that are wrong: they let the win go, or do not save the game."""
    IDLE = 2
    """Those that are not best."""
    FITTING = 3
    """Those that fit the tactic."""
    FITTING_LOSING = 4
    FITTING_IDLE = 5
    DOUBT = 6
    """The bits that a player who knows the tactic still lacks, to choose a best move."""


_TALLY_COUNT = len(WinTally)


class _WinMoves(NamedTuple):
    """Compressed rows of moves, with the profile of each move's roles."""

    offsets: I64
    targets: I32
    profiles: I32
    attacking: Flags
    """Whether the winner moves at each node."""


class _Stages(NamedTuple):
    """An attack, as arrays."""

    fits: I64
    """For each profile, a bit for each stage that it fits."""
    repeats: Flags
    reach: U8
    """For each node, one past the last stage that the attack still wins from."""


@kernel
def _sweep(moves: _WinMoves, fits: U64, repeating: U64, after: Flags, wins: Out[U64]) -> None:
    """Bit j of `wins`: the jth stage, then an attack that wins from the nodes of `after`, wins from here.

    `fits` has, for each profile, a bit for each stage that it fits.
    """
    offsets, targets, profiles, attacking = moves
    every = ~np.uint64(0)
    for node in range(len(wins)):
        found = np.uint64(0) if attacking[node] and not after[node] else every
        for move in range(offsets[node], offsets[node] if after[node] else offsets[node + 1]):
            child = targets[move]
            if attacking[node]:
                found |= fits[profiles[move]] & (every if after[child] else wins[child] & repeating[0])
            else:
                found &= wins[child]
        wins[node] = found


@helper
def _winning_moves(moves: _WinMoves, node: int, stages: _Stages, stage: int) -> tuple[int, int]:
    """How many of a node's moves fit a stage and leave the attack winning, and their target nearest the end."""
    next_stage = stage + 1 - stages.repeats[stage]
    count = 0
    best = len(moves.attacking)
    for move in range(moves.offsets[node], moves.offsets[node + 1]):
        target = moves.targets[move]
        if stages.fits[moves.profiles[move]] >> stage & 1 and target >= 0 and stages.reach[target] > next_stage:
            count += 1
            best = min(best, target)
    return count, best


@helper
def _tally_moves(moves: _WinMoves, node: int, stages: _Stages, open_stages: int, row: F64) -> int:
    """Adds a node's moves to a row of `WinTally`, and returns how many fit one of the stages that have a bit set."""
    fitting = 0
    for move in range(moves.offsets[node], moves.offsets[node + 1]):
        fits = stages.fits[moves.profiles[move]] & open_stages != 0
        loses = moves.targets[move] == _LOSES_THE_WIN
        idles = moves.targets[move] < 0
        fitting += fits
        row[WinTally.LEGAL.value] += 1
        row[WinTally.LOSING.value] += loses
        row[WinTally.IDLE.value] += idles
        row[WinTally.FITTING.value] += fits
        row[WinTally.FITTING_LOSING.value] += fits and loses
        row[WinTally.FITTING_IDLE.value] += fits and idles
    return fitting


@kernel
def _follow(moves: _WinMoves, stages: _Stages, starts: I32, tallies: Out[F64]) -> None:
    """Play the attack out from each start against the longest defence, adding to a row of `WinTally`.

    The attacker keeps to the earliest stage that still wins, and the moves that fit are those of that stage and of
    any that it had to pass over.
    """
    for i in range(len(starts)):
        row = tallies[_TALLY_COUNT * i :]
        node = starts[i]
        stage = 0
        while moves.offsets[node] < moves.offsets[node + 1]:
            if not moves.attacking[node]:
                node = moves.targets[moves.offsets[node] : moves.offsets[node + 1]].max()
                continue
            open_stages = winning = best = 0
            for used in range(stage, len(stages.repeats)):
                open_stages |= 1 << used
                winning, best = _winning_moves(moves, node, stages, used)
                if winning:
                    break
            if not winning:
                break
            fitting = _tally_moves(moves, node, stages, open_stages, row)
            row[WinTally.DOUBT.value] += np.log2(fitting / winning) + (used - stage) / 4
            node = best
            stage = used + 1 - stages.repeats[used]


def _followed_moves(positions: Positions, nodes: AnyArray) -> tuple[I64, I32]:
    """Each move's owner, and its target or why it is not followed."""
    winners = positions.solution.winners
    plies = positions.solution.plies
    moves, owners = spans(positions.space.offsets, nodes)
    targets = positions.space.targets[moves]
    if_still_won = np.where(plies[targets] >= plies[nodes][owners], _DELAYS_THE_WIN, targets)
    return owners, np.where(winners[targets] == winners[nodes][owners], if_still_won, _LOSES_THE_WIN)


def reached_wins(positions: Positions, starts: AnyArray, most: int | None = None) -> I64:
    """The nodes that quickest wins from the starts pass through, ascending. It stops once there are over `most`."""
    reached = Numbering()
    reached.add(starts.astype(np.int64))
    expanded = 0
    while expanded < len(reached) and (most is None or len(reached) <= most):
        level = np.sort(reached.keys[expanded:])
        expanded = len(reached)
        _, targets = _followed_moves(positions, level)
        reached.add(targets[targets >= 0].astype(np.int64))
    return np.sort(reached.keys)


class WinGraph:
    """Its nodes are numbered from the end of the game, so a move always leads to a lower number."""

    def __init__(self, positions: Positions, starts: AnyArray, roles: Sequence[Role]):
        """It can check attacks that are made of these roles."""
        self._ascending = reached_wins(positions, starts)
        order = np.argsort(positions.solution.plies[self._ascending], kind="stable")
        self.nodes = nodes = self._ascending[order]
        self._numbers = np.zeros(len(nodes) + 1, np.int32)
        self._numbers[order] = np.arange(len(nodes))
        self.attacking: Flags = positions.solution.winners[nodes] == FIRST_WINS << positions.space.movers[nodes]

        owners, self.targets = _followed_moves(positions, nodes)
        followed = self.targets >= 0
        self.targets[followed] = self.numbers_of(self.targets[followed])
        self.offsets = offsets_of(np.bincount(owners, minlength=len(nodes)))
        self.roles = roles_at(positions, nodes[self.attacking], roles)
        self.profiles = np.zeros(len(owners), np.int32)
        """Of each move, if it is the attacker's."""
        self.profiles[self.attacking[owners]] = self.roles.profiles
        self.ended: Flags = np.diff(self.offsets) == 0

        self._followed = _WinMoves(
            offsets_of(np.bincount(owners[followed], minlength=len(nodes))),
            self.targets[followed],
            self.profiles[followed],
            self.attacking,
        )
        self._fits = Memo(entries=64)
        self._wins = Memo(entries=max(16, _MOST_KEPT_BYTES // max(len(nodes), 1)))

    def numbers_of(self, nodes: AnyArray) -> I32:
        """The numbers here of some of the space's nodes. One that is not here gets an arbitrary number."""
        return self._numbers[self._ascending.searchsorted(nodes)]

    def _fitting(self, stages: Sequence[Stage]) -> U64:
        """For each profile, a bit for each of the stages that it fits."""

        def find() -> U64:
            fits = np.zeros(self.roles.profile_count, np.uint64)
            for bit, stage in enumerate(stages):
                fits |= self.roles.profiles_with_any(stage.roles) * np.uint64(1 << bit)
            return fits

        return self._fits.get(tuple(stages), find)

    def extended(self, stages: Sequence[Stage], after: Flags) -> U64:
        """For up to 64 stages, a bit each: whether that stage, and then an attack, wins from each node."""
        repeating = np.array([sum(stage.repeats << bit for bit, stage in enumerate(stages))], np.uint64)
        wins = np.empty(len(self.nodes), np.uint64)
        _sweep(self._followed, self._fitting(stages), repeating, after, wins)
        return wins

    def wins(self, attack: Attack) -> Flags:
        """Whether moves that fit the attack win from each node, whatever the defence."""

        def sweep() -> Flags:
            after = self.wins(attack[1:]) if attack else self.ended
            wins: Flags = self.extended(attack[:1], after) & np.uint64(1) == 1
            return wins

        return self._wins.get(attack, sweep)

    def follow(self, attack: Attack, starts: I32) -> F64:
        """A row of `WinTally` for each start, from which the attack must win."""
        stages = _Stages(
            fits=self._fitting(attack).view(np.int64),
            repeats=np.array([stage.repeats for stage in attack], np.bool_),
            reach=np.sum([self.wins(attack[stage:]) for stage in range(len(attack) + 1)], axis=0, dtype=np.uint8),
        )
        tallies = np.zeros((len(starts), len(WinTally)))
        _follow(_WinMoves(self.offsets, self.targets, self.profiles, self.attacking), stages, starts, tallies.ravel())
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


def roles_at(positions: Positions, nodes: AnyArray, roles: Sequence[Role]) -> MoveRoles:
    """The roles of each of the nodes' moves, in order."""
    keys = positions.keys[nodes]
    counts, _, children = positions.game.expand(keys)
    return MoveRoles(positions.game.required_measurer(), roles, np.repeat(keys, counts), children)
