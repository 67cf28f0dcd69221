"""A life-and-death problem as a game. Black is the first player, whoever starts."""

from collections.abc import Callable
from functools import cached_property
from itertools import islice
from math import dist

import numpy as np

from statefold.kernels import I32, I64, U8, Flags
from statefold.rules.attributes import Attribute
from statefold.rules.drawing import BoardPicture
from statefold.rules.features.board_features import BoardFeatures, Geometry, fitting_cells, lowest
from statefold.rules.game import Expansion, Game, Motions
from statefold.rules.game_files.packing import Packing
from statefold.rules.go.drawing import drawing_of
from statefold.rules.go.enclosure import enclosure_of
from statefold.rules.go.moves import GoRules
from statefold.rules.go.notation import GoNotation
from statefold.rules.go.problem import PLAYERS, GoProblem
from statefold.rules.go.status import STATUSES, Fight
from statefold.rules.symmetry import (
    MAX_SYMMETRIES,
    NO_SYMMETRY,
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
    definition: GoProblem
    players = PLAYERS
    traits = frozenset({"captures", "losing-moves"})

    def __init__(self, problem: GoProblem, name: str = "go-problem"):
        self.definition = problem
        self.enclosure = enclosure = enclosure_of(problem)
        self.name, self.title = name, problem.title
        self.drawing = drawing_of(problem, enclosure)
        self._rules = rules = GoRules(problem, enclosure)
        self._packing = Packing(rules.points)
        self._names = list(map(problem.name, enclosure.region))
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
        defender, attacker = PLAYERS[rules.defender], PLAYERS[1 - rules.defender]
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
    def symmetries(self) -> Symmetries:
        import networkx as nx

        rules, places = self._rules, self.enclosure.region
        graph: nx.Graph[int] = nx.from_dict_of_lists(dict(enumerate(rules.neighbours)))
        # Many points that are alike have too many orders. Then only those that lie alike are exchanged.
        for by_place in (False, True):
            for node in graph:
                near = node < rules.points and by_place and sorted(dist(places[node], other) for other in places)
                graph.nodes[node]["role"] = repr((node < rules.points, [s >> node & 1 for s in rules.masks], near))
            found = list(islice(nx.vf2pp_all_isomorphisms(graph, graph, node_label="role"), MAX_SYMMETRIES + 1))
            if len(found) <= MAX_SYMMETRIES:
                break
        else:
            found = [{node: node for node in graph}]
        turns = {tuple(mapping[point] for point in range(rules.points)) for mapping in found}

        def of_key(turn: Permutation) -> Permutation:
            black, white, ko = ([shift + point for point in turn] for shift in (0, len(turn), 2 * len(turn) + 1))
            return (*black, *white, 2 * len(turn), *ko)

        return BitSymmetries(map(of_key, turns), [of_key(turn) for turn in turns if keeps_distances(turn, places)])

    @cached_property
    def sight(self) -> BoardFeatures:
        points = self._rules.points
        geometry = Geometry(
            names=self._names,
            places=list(self.enclosure.region),
            links=[(a, b) for a in range(points) for b in self._rules.neighbours[a] if a < b < points],
            lines=[],
            symmetries=[turn[:points] for turn in self.symmetries.permutations],
            in_hand=0,
            lines_help=False,
            line_word="line",
            slides=False,
            piece_word="stone",
        )
        return BoardFeatures(geometry, self._packing, self.attributes)

    def expand(self, keys: I64) -> Expansion:
        return self._rules.expand(keys)

    def movers(self, keys: I64) -> U8:
        return self._packing.movers(keys).astype(np.uint8)

    def attributes(self, keys: I64) -> dict[str, Attribute]:
        counts = range(self._rules.points + 1)
        black, white = (self.piece_counts(keys, player) for player in (0, 1))
        return {
            "phase": Attribute.of("Phase", ("open play", "ko fight"), self._rules.kos(keys) != 0),
            "stage": Attribute.of(
                "Stage",
                [*(f"{n} stone{'' if n == 1 else 's'}" for n in counts), *(f"{n} in ko" for n in counts)],
                black + white + len(counts) * (self._rules.kos(keys) != 0),
            ),
            "liberties": Attribute.of("The number of the target's liberties", counts, self._rules.liberties(keys)),
        }

    def statuses(self, keys: I64, offsets: I64, targets: I32, winners: Callable[[U8], U8]) -> Attribute:
        endings = np.zeros(len(keys), np.uint8)
        ended = np.diff(offsets) == 0
        endings[ended] = self.expand(keys[ended]).endings
        waits = np.zeros(len(keys), np.int32)
        waits[~ended] = targets[offsets[1:][~ended] - 1]
        threatened = self._rules.threats(keys) != 0
        fight = Fight(self._rules.defender, self.movers(keys), threatened, waits, winners)
        return Attribute.of("Status", STATUSES, fight.statuses(endings))

    def verdict(self, status: str) -> str:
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

    def fitting(self, keys: I64, cells: str, player: int, *, symmetric: bool) -> Flags:
        symmetries = self.symmetries if symmetric else NO_SYMMETRY
        return fitting_cells(keys, cells, player, self._rules.points, symmetries)

    def piece_counts(self, keys: I64, player: int) -> U8:
        return np.bitwise_count(self._packing.pieces(keys, player))

    def layouts(self, keys: I64) -> I64:
        return keys & ((1 << 2 * self._rules.points) - 1)

    def _taken(self, parents: I64, children: I64) -> I64:
        return self._packing.pieces(parents ^ children, 1 - self._packing.movers(parents))

    def captures(self, parents: I64, children: I64) -> Flags:
        captured: Flags = (self._taken(parents, children) != 0) | (self._rules.liberties(children) == 0)
        return captured

    def parse(self, text: str) -> int:
        return self._notation.parse(text)

    def boards(self, keys: I64) -> list[BoardPicture]:
        return list(map(self._notation.board, keys.tolist()))

    def motions(self, parents: I64, children: I64) -> Motions:
        played = self._packing.pieces(parents ^ children, self._packing.movers(parents))
        taken = self._taken(parents, children)
        return Motions(np.full_like(parents, -1), lowest(played), lowest(taken), lowest(taken & (taken - 1)))

    def move_names(self, parents: I64, children: I64) -> list[str]:
        elsewhere = self._rules.threats(children) + 2 * self._rules.threats(parents)
        elsewhere += 3 * self._rules.played_outside(children)
        return [
            self._names[point] if point >= 0 else _ELSEWHERE[kind]
            for point, kind in zip(self.motions(parents, children).targets.tolist(), elsewhere.tolist(), strict=True)
        ]
