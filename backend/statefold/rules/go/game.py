"""A life-and-death problem as a game. Black is the first player, whoever starts."""

from functools import cached_property

import numpy as np

from statefold.formats.go_problems import PLAYERS, GoProblem
from statefold.kernels import I64, U8
from statefold.rules.attributes import Attribute
from statefold.rules.game import Expansion, Game, SolvedPosition, WholeSpace
from statefold.rules.go.board import GoBoard
from statefold.rules.go.enclosure import enclosure_of
from statefold.rules.go.moves import GoRules
from statefold.rules.go.notation import GoNotation
from statefold.rules.go.status import STATUSES, Fight
from statefold.rules.symmetry import (
    BitSymmetries,
    Permutation,
    Symmetries,
    keeps_distances,
)

_ELSEWHERE = ("pass", "ko threat", "answer", "play outside")
_VERDICTS = {
    "alive": "{group} is alive.",
    "dead": "{group} is dead.",
    "seki": "{group} lives in seki: neither two eyes nor a capture can be forced.",
    "ko": "{group} lives or dies by a ko.",
    "death-delayed": "A draw by repetition for as long as {defender} has ko threats. Then {defender} is captured.",
    "life-delayed": "A draw by repetition for as long as {attacker} has ko threats. Then {defender} lives.",
    "undecided": "No verdict: the result depends on the stones shown outside the region, where play is not read out.",
}


class GoGame(Game):
    document: GoProblem
    board: GoBoard
    players = PLAYERS
    has_captures = True
    has_losing_moves = True

    def __init__(self, problem: GoProblem, name: str = "go-problem"):
        self.document = problem
        self.enclosure = enclosure = enclosure_of(problem)
        self.name = name
        self.title = problem.title
        self._rules = rules = GoRules(problem, enclosure)
        self.board = GoBoard(problem, enclosure, rules)
        self._names = self.board.names
        surroundings = ("{}" if place in enclosure.walled else problem.cells[place] for place in enclosure.region)
        self._notation = GoNotation(rules, self._names, "".join(surroundings))
        self.fingerprint = repr(
            (
                "go",
                rules.points,
                rules.defender,
                rules.neighbours,
                rules.masks,
                enclosure.region,
                enclosure.is_expendable,
            )
        )
        defender = PLAYERS[rules.defender]
        attacker = PLAYERS[1 - rules.defender]
        cells = "".join(problem.cells[place] for place in enclosure.region)
        self.start = self.parse(f"{cells}:{(problem.first or attacker)[0]}")
        self._target_names = " or ".join(problem.name(min(chain)) for chain in enclosure.targets)
        gain = "leaves the game undecided" if enclosure.is_expendable else "wins"
        self.rules = (
            f"Go, on the points {' '.join(self._names)}. {attacker.capitalize()} {gain} by capturing "
            f"{defender}'s chain at {self._target_names}, and {defender} wins by making it safe even if "
            f"{defender} never moves again. Either may pass. "
            "A ko may not be retaken at once, but either side can play a threat elsewhere, which is answered. "
            "A player who might gain by a move beyond those points may play outside, which ends the game undecided. "
            "So seki, ko and what depends on the outside are draws, and each position's status says which."
        )

    @cached_property
    def symmetries(self) -> Symmetries:  # type: ignore[override]
        turns = self.board.geometry.symmetries
        places = self.enclosure.region

        def of_key(turn: Permutation) -> Permutation:
            black, white, ko = ([shift + point for point in turn] for shift in (0, len(turn), 2 * len(turn) + 1))
            return (*black, *white, 2 * len(turn), *ko)

        return BitSymmetries(map(of_key, turns), [of_key(turn) for turn in turns if keeps_distances(turn, places)])

    def expand(self, keys: I64) -> Expansion:
        return self._rules.expand(keys)

    def movers(self, keys: I64) -> U8:
        return self.board.packing.movers(keys).astype(np.uint8)

    def attributes(self, keys: I64) -> dict[str, Attribute]:
        counts = range(self._rules.points + 1)
        black, white = (self.board.piece_counts(keys, player) for player in (0, 1))
        return {
            "phase": Attribute.of("Phase", ("open play", "ko fight"), self._rules.kos(keys) != 0),
            "stage": Attribute.of(
                "Stage",
                [*(f"{n} stone{'' if n == 1 else 's'}" for n in counts), *(f"{n} in ko" for n in counts)],
                black + white + len(counts) * (self._rules.kos(keys) != 0),
            ),
            "liberties": Attribute.of("The number of the target's liberties", counts, self._rules.liberties(keys)),
        }

    def statuses(self, space: WholeSpace) -> Attribute:
        keys, offsets, targets, winners = space
        endings = np.zeros(len(keys), np.uint8)
        ended = np.diff(offsets) == 0
        endings[ended] = self.expand(keys[ended]).endings
        waits = np.zeros(len(keys), np.int32)
        waits[~ended] = targets[offsets[1:][~ended] - 1]
        threatened = self._rules.threats(keys) != 0
        fight = Fight(self._rules.defender, self.movers(keys), threatened, waits, winners)
        return Attribute.of("Status", STATUSES, fight.statuses(endings))

    def position_verdict(self, solved: SolvedPosition) -> str | None:
        status = solved.status
        if status is None:
            return None
        defender = PLAYERS[self._rules.defender]
        attacker = PLAYERS[1 - self._rules.defender]
        if status == "undecided" and self.enclosure.is_expendable:
            return (
                f"{_VERDICTS[status]} {defender.capitalize()} also might live without its chain at "
                f"{self._target_names}: mark the chains that must live."
            )
        group = defender.capitalize()
        if self.enclosure.is_part_of_group and status in ("dead", "ko"):
            group += f"'s chain at {self._target_names}"
        return _VERDICTS[status].format(group=group, defender=defender, attacker=attacker)

    def parse(self, text: str) -> int:
        return self._notation.parse(text)

    def notations(self, keys: I64) -> list[str]:
        return list(map(self._notation.write, keys.tolist()))

    def move_names(self, parents: I64, children: I64) -> list[str]:
        elsewhere = self._rules.threats(children) + 2 * self._rules.threats(parents)
        elsewhere += 3 * self._rules.played_outside(children)
        return [
            self._names[point] if point >= 0 else _ELSEWHERE[kind]
            for point, kind in zip(self.motions(parents, children).targets.tolist(), elsewhere.tolist(), strict=True)
        ]
