"""A policy's play as one side, against every reply: what it reaches, where it never finishes, and what beats it."""

from dataclasses import replace
from functools import cached_property
from typing import NamedTuple

import numpy as np

from statefold.engine.solver import solve
from statefold.kernels import I32, I64, Flags
from statefold.outcomes import OPEN, win_for
from statefold.players.audit.results import End
from statefold.players.audit.survey import Survey
from statefold.searches import breadth_first, components, shortest_loop


class LostLine(NamedTuple):
    rows: list[int]
    """The survey's positions, from a start."""
    end: End


class OwnPlay:
    def __init__(self, survey: Survey, player: int):
        self._survey = survey
        self.player = player
        self._is_own = survey.movers == player
        self._is_played = ~self._is_own[survey.owners] | (survey.chances > 0)
        self._graph = survey.subgraph(self._is_played)
        self._is_over = np.diff(survey.offsets) == 0
        self._worth = survey.positions.solution.worth(survey.nodes, player)

    def _depths(self, starts: I64) -> I32:
        return breadth_first(*self._graph, starts)[1][:-1]

    @cached_property
    def depths(self) -> I32:
        """The plies from a start to each position, or -1 if this play never reaches it."""
        return self._depths(self._survey.starts)

    @cached_property
    def _never_finishes(self) -> Flags:
        """The won positions from which the opponent can keep the game going for ever, whatever the policy's luck.

        They are the draws of a game in which the policy only has to leave its won positions, by any move that it plays.
        """
        survey = self._survey
        is_open = np.append((self._worth > 0) & ~self._is_over, False)
        endings = np.where(is_open, OPEN, win_for(self.player)).astype(np.uint8)
        offsets, targets = self._graph
        movers = np.append(survey.movers, np.uint8(0))
        game = replace(survey.positions.space, offsets=offsets, targets=targets, movers=movers, endings=endings)
        never: Flags = solve(game).winners[:-1] == 0
        return never

    @cached_property
    def dawdles(self) -> Flags:
        """Its won positions in which no move that it plays brings the win nearer."""
        advancing = self._survey.total(self._survey.advances & self._is_played)
        dawdles: Flags = self._is_own & (self._worth > 0) & ~self._is_over & (advancing == 0)
        return dawdles

    @property
    def stalls(self) -> Flags:
        """Those from which it then never finishes. Play that goes round for ever must pass through one."""
        return self.dawdles & self._never_finishes

    def _line_to(self, row: int, depths: I32) -> list[int]:
        survey = self._survey
        onward = self._is_played & (np.append(depths, -1)[survey.targets] == depths[survey.owners] + 1)
        came_from = np.empty(survey.size, np.int32)
        came_from[survey.targets[onward][::-1]] = survey.owners[onward][::-1]
        line = [row]
        while depths[line[-1]]:
            line.append(int(came_from[line[-1]]))
        return line[::-1]

    def _earliest_repetition(self, depths: I32, limit: int) -> list[int] | None:
        """A repetition does not count where the policy could have played another move, and gone on to win."""
        survey = self._survey
        has_a_way_out = self._is_own & (self._worth > 0) & ~self._never_finishes & (survey.total(self._is_played) > 1)
        usable = self._is_played & ((depths >= 0) & ~has_a_way_out)[survey.owners]
        offsets, targets = survey.subgraph(usable)
        component = components(offsets, targets, np.ones(len(targets), np.bool_))
        on_cycles = usable & (component[survey.owners] == component[survey.targets])
        origins = np.unique(survey.owners[on_cycles])
        origins = origins[np.argsort(depths[origins], kind="stable")]
        loop = shortest_loop(*survey.subgraph(on_cycles), origins, depths[origins], limit).tolist()
        return [*self._line_to(loop[0], depths), *loop[1:], loop[0]] if loop else None

    def _shortest_defeat(self, aim: int) -> LostLine | None:
        starts = self._survey.starts
        depths = self._depths(starts[self._worth[starts] == aim])
        ends = np.flatnonzero(self._is_over & (self._worth < aim) & (depths >= 0))
        end = int(ends[depths[ends].argmin()]) if len(ends) else None
        limit = 2 * self._survey.size + 1 if end is None else int(depths[end])
        if aim > 0 and (line := self._earliest_repetition(depths, limit)):
            return LostLine(line, "repetition")
        return None if end is None else LostLine(self._line_to(end, depths), "loss" if self._worth[end] else "draw")

    def shortest_defeat(self) -> LostLine | None:
        """A shortest game in which it gets less than its start is worth. A win that repeats a position is no win."""
        aims = (1, 0) if self._survey.positions.game.has_players else (1,)
        return min(filter(None, map(self._shortest_defeat, aims)), key=lambda line: len(line.rows), default=None)
