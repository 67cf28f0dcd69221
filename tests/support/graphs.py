"""Random graphs with cycles, as the rewriter's input and as a game that the product can play."""

import networkx as nx
import numpy as np
from hypothesis import strategies as st

from statefold import outcomes
from statefold.engine.classes import Classes
from statefold.engine.enumeration import enumerate_space
from statefold.engine.folding.applying import fold_space
from statefold.engine.positions import Positions, SolvedSpace
from statefold.rules.board import EMPTY, Board, Geometry, Motions
from statefold.rules.drawing import Drawing, Piece
from statefold.rules.game import Expansion, Game
from statefold.views.folded import Folded
from support.rewriter import SIDES, Face, children, ending

KINDS = ("capture", "block")
TRAITS = ("draws", "losing-moves")


@st.composite
def graphs(draw, most=24, many_starts=False):
    """Cycles, self-loops and parallel moves occur, and the players need not alternate. 0 is a start."""
    random = draw(st.randoms(use_true_random=True))
    size, backward, drawish = draw(st.integers(1, most)), random.choice([0, 0.1, 0.3]), random.choice([0, 0.3, 0.8])
    graph = nx.MultiDiGraph()
    for node in range(size):
        graph.add_node(node, mover=random.randrange(2), face=Face())
        if node:
            graph.add_edge(random.randrange(max(0, node - 6), node), node)
    for node in range(size):
        for _ in range(random.randrange(3) if graph.out_degree(node) else 0):
            graph.add_edge(
                node, random.randrange(size) if random.random() < backward else random.randrange(node + 1, size)
            )
        if not graph.out_degree(node):
            drawn = random.random() < drawish
            graph.nodes[node]["face"] = ending("draw") if drawn else ending(random.choice(SIDES), random.choice(KINDS))
    graph.graph["starts"] = {0, *(node for node in graph if many_starts and random.random() < 0.7)}
    for node, data in graph.nodes(data=True):
        data.update(real=frozenset([node]), board=node // 2)
    for source, target, data in graph.edges(data=True):
        data["captures"] = (source + target) % 3 == 0
    return graph


class RandomBoard(Board):
    """It has no points, and makes up what patterns ask of it."""

    kinds = (EMPTY,)
    geometry = Geometry([], [], [()])
    drawing = Drawing("cards", [], [], [Piece(side, side[0], "ring") for side in SIDES])

    def cells(self, keys):
        return np.zeros((len(keys), 0), np.uint8)

    def motions(self, parents, children, movers):
        return Motions.of(parents, children)

    def captures(self, parents, children, movers):
        return (parents + children) % 3 == 0

    def layouts(self, keys):
        return keys // 2

    def piece_counts(self, keys, player):
        return ((keys // 2 + player) % 3).astype(np.uint8)


class RandomGame(Game):
    """A position is a node's number."""

    name = title = fingerprint = "graph"
    players = SIDES
    win_kinds = KINDS
    has_draws = True
    has_losing_moves = True
    board = RandomBoard()
    start = 0

    def __init__(self, graph):
        self._graph = graph
        self.many_starts = len(graph.graph["starts"]) > 1

    def starts(self):
        yield np.array(sorted(self._graph.graph["starts"]), np.int64)

    def _ending(self, node):
        face = self._graph.nodes[node]["face"]
        if face.outcome in SIDES:
            return outcomes.win_for(SIDES.index(face.outcome)) | outcomes.kind_bit(KINDS.index(*face.kinds))
        return outcomes.DRAWN if face.outcome else outcomes.OPEN

    def expand(self, keys):
        rows = [children(self._graph, node) for node in keys.tolist()]
        return Expansion(
            np.array([len(row) for row in rows], np.uint16),
            np.array([self._ending(node) for node in keys.tolist()], np.uint8),
            np.array([child for row in rows for child in row], np.int64),
        )

    def movers(self, keys):
        return np.array([self._graph.nodes[node]["mover"] for node in keys.tolist()], np.uint8)

    def parse(self, text):
        return int(text)

    def notations(self, keys):
        return list(map(str, keys.tolist()))

    def move_names(self, parents, children):
        return [str(child) for child in children]


def fold_graph(graph, recipe, earlier=()):
    classes = Classes(RandomGame(graph), None, "off")
    solved = SolvedSpace.of(*enumerate_space(classes))
    positions = Positions(classes, solved)
    earlier = [each.folding for each in earlier]
    return Folded(
        positions, fold_space(solved.space, positions.source, lambda: solved.solution.winners, recipe, earlier=earlier)
    )
