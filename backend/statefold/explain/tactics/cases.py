"""Groups as a tactic sees them, and checking a plan against them."""

from collections.abc import Sequence
from functools import cached_property

import numpy as np

from statefold.arrays import offsets_of, spans
from statefold.engine.positions import Positions
from statefold.explain.tactics.win_graph import WinGraph, WinTally, roles_at
from statefold.fields import Range
from statefold.kernels import F64, I32, I64, AnyArray, Flags
from statefold.outcomes import FIRST_WINS
from statefold.rules.features.board_features import Look
from statefold.rules.features.move_roles import MoveRoles
from statefold.rules.features.plans import Attack, Plan
from statefold.rules.features.roles import Role


def in_context(positions: Positions, plan: Plan, look: Look, depths: I64) -> Flags:
    sight = positions.game.features
    holds = (plan.depth or Range()).holds(depths)
    for signs, wanted in ((plan.context, True), (plan.unless, False)):
        for sign in signs:
            holds[holds] = sight.has(sign, look.part(holds)) == wanted
    return holds


class Cases:
    """Some groups with a winner. Those of an avoidance are won after a mistake, and the others at their root."""

    def __init__(
        self,
        positions: Positions,
        roots: AnyArray,
        winners: I64,
        mistakes: Flags,
        saving: Flags,
        roles: Sequence[Role],
        win_graph: WinGraph | None = None,
    ):
        """`mistakes` and `saving` say which of the roots' moves, in order, a group holds and leaves. Neither
        marks a move of a group that is a leaf. Plans that are made of the `roles` can be checked."""
        self.positions, self.roots, self.winners, self._saving = positions, roots, winners, saving
        moves, self._owners = spans(positions.space.offsets, roots)
        self.avoids: Flags = self._each(saving) > 0
        mistakes = mistakes & self.avoids[self._owners]
        at_root = np.flatnonzero(self._each(mistakes) == 0)
        owners = np.append(self._owners[mistakes], at_root)
        starts = np.append(positions.space.targets[moves[mistakes]], roots[at_root])
        order = np.lexsort((-positions.solution.plies[starts], owners))
        self.start_nodes, self.start_owners = starts[order], owners[order]
        self.offsets = offsets_of(np.bincount(owners, minlength=len(roots)))
        won = positions.solution.winners[self.start_nodes] == FIRST_WINS << winners[self.start_owners]
        self.sound: Flags = np.bincount(self.start_owners, ~won, len(roots)) == 0
        """Whether the solver agrees with the label about who wins."""
        self.won_nodes = self.start_nodes[won]
        self._shared_graph = win_graph
        self._roles = roles

    @cached_property
    def win_graph(self) -> WinGraph:
        return self._shared_graph or WinGraph(self.positions, self.won_nodes, self._roles)

    @cached_property
    def starts(self) -> I32:
        """The nodes of the win graph that each case's attack must win from, in the rows of `offsets`."""
        return self.win_graph.numbers_of(self.start_nodes)

    def __len__(self) -> int:
        return len(self.roots)

    def _each(self, moves: Flags) -> I64:
        return np.bincount(self._owners[moves], minlength=len(self.roots))

    @cached_property
    def look(self) -> Look:
        return self.positions.game.features.look(self.positions.keys[self.roots], self.winners)

    @cached_property
    def root_roles(self) -> MoveRoles:
        return roles_at(self.positions, self.roots, self._roles)

    @property
    def saving_profiles(self) -> I32:
        return self.root_roles.profiles[self._saving]

    def attacked(self, attack: Attack) -> Flags:
        """Whether the attack wins after every mistake, against every defence."""
        if not self.sound.any():
            return self.sound
        wins: Flags = np.logical_and.reduceat(self.win_graph.wins(attack)[self.starts], self.offsets[:-1])
        return wins & self.sound

    def attack_tallies(self, attack: Attack, chosen: Flags) -> F64:
        """For the chosen cases, along the line after the mistake that loses slowest."""
        return self.win_graph.follow(attack, self.starts[self.offsets[:-1][chosen]])

    def defence_tallies(self, defence: Sequence[Role] | None) -> tuple[Flags, F64]:
        """Whether a saving move fits the defence, and each case's tallies over the moves of its root."""
        tallies = np.zeros((len(self), len(WinTally)))
        if defence is None:
            return ~self.avoids, tallies
        fits = self.root_roles.moves_with_all(defence)
        legal, good = np.bincount(self._owners, minlength=len(self)), self._each(fits & self._saving)
        tallies[:, WinTally.LEGAL], tallies[:, WinTally.FITTING] = legal, self._each(fits)
        tallies[:, WinTally.LOSING] = tallies[:, WinTally.IDLE] = legal - self._each(self._saving)
        tallies[:, WinTally.FITTING_LOSING] = tallies[:, WinTally.FITTING_IDLE] = tallies[:, WinTally.FITTING] - good
        tallies[:, WinTally.DOUBT] = np.log2(np.maximum(tallies[:, WinTally.FITTING], 1) / np.maximum(good, 1))
        return good > 0, tallies

    def holds(self, plan: Plan, depths: I64) -> Flags:
        """Whether all that the plan claims is true of each case."""
        return (
            in_context(self.positions, plan, self.look, depths)
            & self.defence_tallies(plan.defence)[0]
            & self.attacked(plan.attack)
        )
