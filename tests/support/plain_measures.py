"""Each operator of the language of measures, for one board at a time, with Python's own sets."""

from functools import cache, reduce
from itertools import combinations, permutations, product
from math import dist

import networkx as nx
import numpy as np

from statefold.rules.measures.terms import Term

FAR = 99
AXES = ((0, 1), (1, 0))
DEFERRED = {"most_next", "least_next", "before", "change"}


def _ranks(values):
    order = sorted({round(value, 3) for value in values})
    return [order.index(round(value, 3)) for value in values]


class PlainBoard:
    """What does not depend on the position."""

    def __init__(self, game):
        self.game = game
        self.geometry = geometry = game.board.geometry
        self.points = range(len(geometry.names))
        self.column = _ranks([x for x, _ in geometry.places])
        self.row = _ranks([-y for _, y in geometry.places])
        touching = [pair for pair in combinations(self.points, 2) if max(self.apart(*pair)) == 1]
        self.steps = nx.Graph(geometry.links or touching)
        self.steps.add_nodes_from(self.points)
        self.walks = {
            kind: nx.from_numpy_array(movement.goes, create_using=nx.DiGraph)
            for kind, movement in game.board.movements.items()
        }

    def apart(self, a, b):
        return abs(self.row[a] - self.row[b]), abs(self.column[a] - self.column[b])

    @cache  # noqa: B019
    def barriers(self, kind):
        """Each set of up to four points that is the whole border of a part with no goal, and that part."""
        walk = {point: set(steps) for point, steps in self.walks[kind].adjacency() if steps}
        goal = set(self.geometry.goals[self.game.board.kinds[kind].player])
        found = []
        for barrier in (set(each) for size in (1, 2, 3, 4) for each in combinations(walk, size)):
            left = walk.keys() - barrier
            for first in walk[min(barrier)] - barrier:
                part = [first] if first in left else []
                left.discard(first)
                for point in part:
                    part += walk[point] & left
                    left -= walk[point]
                if part and goal.isdisjoint(part) and all(walk[point].intersection(part) for point in barrier):
                    found.append((barrier, set(part)))
        return found


def _path_length(graph, a, b):
    return nx.shortest_path_length(graph, a, b) if nx.has_path(graph, a, b) else FAR


class PlainReading:
    """A method for each operator, by its name."""

    def __init__(self, plain, key, player, parent=None):
        self._plain = plain
        self._game = plain.game
        self._board = plain.game.board
        self._geometry = plain.geometry
        self._row = plain.row
        self._column = plain.column
        self._keys = np.array([key])
        self._player = player
        self._parent = parent
        self._cells = self._board.cells(self._keys)[0].tolist()

    def _value(self, term):
        is_deferred = term.operator.name in DEFERRED
        arguments = [self._value(a) if isinstance(a, Term) and not is_deferred else a for a in term.arguments]
        return getattr(self, term.operator.name)(*arguments)

    __call__ = _value

    def _where(self, test):
        return {point for point in self._plain.points if test(point)}

    def _holding(self, test):
        return self._where(lambda point: test(self._board.kinds[self._cells[point]]))

    def _related(self, points, test):
        return self._where(lambda b: any(test(a, b) for a in points))

    def both(self, a, b):
        return a & b

    def either(self, a, b):
        return a | b

    def without(self, a, b):
        return a - b

    minus = without

    def plus(self, a, b):
        return a + b

    def mine(self):
        return self._holding(lambda kind: kind.player == self._player)

    def theirs(self):
        return self._holding(lambda kind: kind.player == 1 - self._player)

    def _beside(self, point, direction):
        """On a square grid: the neighbours that way and the opposite way."""
        return [other for other in self._plain.steps[point] if self._plain.apart(point, other) == direction]

    def corners(self):
        return self._where(lambda point: all(len(self._beside(point, way)) < 2 for way in AXES))

    def walled(self, targets):
        found = set()
        for along, across in (AXES, AXES[::-1]):
            runs = nx.Graph((point, other) for point in self._plain.points for other in self._beside(point, along))
            for run in nx.connected_components(runs):
                if not run & targets and all(len(self._beside(point, across)) < 2 for point in run):
                    found |= run
        return found - self.corners()

    def wedged(self, pieces):
        def is_barred(point, way):
            return len(self._beside(point, way)) < 2 or pieces.intersection(self._beside(point, way))

        stuck = {point for point in pieces if all(is_barred(point, way) for way in AXES)}
        return stuck - self.corners() if stuck == pieces else self.wedged(stuck)

    def filled(self):
        return self._holding(lambda kind: kind.fills)

    def empty(self):
        return self._holding(lambda kind: not kind.fills)

    def my(self, name):
        return self.mine() & self._holding(lambda kind: kind.name == name)

    def their(self, name):
        return self.theirs() & self._holding(lambda kind: kind.name == name)

    def neutral(self, name):
        return self._holding(lambda kind: kind.player is None and kind.name == name)

    def _movers(self, pieces):
        return [(p, self._cells[p]) for p in pieces if self._cells[p] in self._board.movements]

    def _targets(self, pieces, table, blockers):
        found = set()
        for source, kind in self._movers(pieces):
            movement = self._board.movements[kind]
            for target in np.flatnonzero(getattr(movement, table)[source]).tolist():
                if not any(int(movement.passes[source, target]) >> blocker & 1 for blocker in blockers):
                    found.add(target)
        return found

    def attacked(self, pieces):
        return self._targets(pieces, "takes", self.filled())

    def reach(self, pieces):
        return self._targets(pieces, "goes", self.filled()) - self.filled()

    def _safe_walk(self, kind, walkers, guards):
        others = self.filled() - walkers
        barred = others | self._targets(guards, "takes", others)
        passes = self._board.movements[kind].passes
        return nx.subgraph_view(self._plain.walks[kind], filter_edge=lambda a, b: b not in barred and not passes[a, b])

    def room(self, walkers, guards):
        walks = {point: self._safe_walk(kind, walkers, guards) for point, kind in self._movers(walkers)}
        return {reached for point, walk in walks.items() for reached in {point} | nx.descendants(walk, point)}

    def ever(self, pieces):
        return {q for p, kind in self._movers(pieces) for q in {p} | nx.descendants(self._plain.walks[kind], p)}

    def past(self, pieces):
        return set(self._plain.points) - self.ever(pieces)

    def in_play(self):
        groups = nx.connected_components(self._plain.steps.subgraph(self.filled()))
        return {point for group in groups if group & self.mine() and group & self.theirs() for point in group}

    def _finishable(self, takers):
        steps = self._plain.steps
        found = set()
        for taker in takers & (self.mine() | self.theirs()):
            group = frozenset(nx.node_connected_component(steps.subgraph(self.filled()), taker))
            friends, enemies = (self.mine(), self.theirs())[:: 1 if taker in self.mine() else -1]
            for taken in self.attacked({taker}) & enemies:
                pairs = product(friends & group - {taker} | {taken}, enemies & group - {taken})
                if not any(steps.has_edge(*pair) for pair in pairs):
                    found.add(group)
        return found

    def finishable(self, takers):
        return len(self._finishable(takers))

    def finishable_by_both(self):
        return len(self._finishable(self.mine()) & self._finishable(self.theirs()))

    def barrier_lead(self, builders, walkers):
        ((walker, kind),) = self._movers(walkers)
        steps = nx.single_source_shortest_path_length(self._plain.walks[kind], walker)
        moves = {p: nx.single_source_shortest_path_length(self._plain.walks[k], p) for p, k in self._movers(builders)}
        leads = [-7]
        for barrier in (points for points, inside in self._plain.barriers(kind) if walker in inside):
            gaps = sorted(sorted(barrier), key=steps.get)
            for chosen in permutations(moves, len(gaps)):
                needs = [moves[builder].get(gap, FAR) for builder, gap in zip(chosen, gaps, strict=True)]
                spares = [steps[gap] - sum(needs[: i + 1]) for i, gap in enumerate(gaps) if needs[i]]
                leads.append(min([7, *spares]))
        return max(leads)

    def territory(self, walkers, rivals):
        def is_first(point, taken):
            walks = ((self._plain.walks[self._cells[rival]], rival) for rival in rivals)
            return all(taken < _path_length(walk, rival, point) for walk, rival in walks)

        reached = set(walkers)
        waiting = [(point, self._cells[point], 0) for point in walkers]
        for point, kind, taken in waiting:
            for step in set(self._plain.walks[kind][point]) & self.empty() - reached:
                if is_first(step, taken + 1):
                    reached.add(step)
                    waiting.append((step, kind, taken + 1))
        return reached

    def path_end(self, pieces):
        walks = self._plain.walks
        return {q for p, kind in self._movers(pieces) for q in self.ever({p}) if not walks[kind].out_degree(q)}

    def ahead(self, pieces, rows):
        found = set()
        for point, kind in self._movers(pieces):
            rises = {np.sign(self._row[b] - self._row[a]) for a, b in self._plain.walks[kind].edges}
            row = min(max(self._row[point] + rows * (rises.pop() if len(rises) == 1 else 0), 0), max(self._row))
            found |= {q for q in self._plain.points if (self._row[q], self._column[q]) == (row, self._column[point])}
        return found

    def place(self, name):
        return set(self._geometry.sets[name])

    def my_goal(self):
        return set(self._geometry.goals[self._player])

    def their_goal(self):
        return set(self._geometry.goals[1 - self._player])

    def like(self, name):
        return {turn[self._geometry.names.index(name)] for turn in self._geometry.symmetries}

    def top_row(self):
        return self._where(lambda p: self._row[p] == max(self._row))

    def bottom_row(self):
        return self._where(lambda p: self._row[p] == 0)

    def row(self, number):
        return self._where(lambda point: self._row[point] + 1 == number)

    def column(self, number):
        return self._where(lambda point: self._column[point] + 1 == number)

    def odd_rows(self):
        return self._where(lambda p: (self._row[p] + 1) % 2)

    def even_rows(self):
        return set(self._plain.points) - self.odd_rows()

    def outer_columns(self):
        return self._where(lambda p: self._column[p] in (0, max(self._column)))

    def middle_columns(self):
        return self._where(lambda p: abs(self._column[p] - max(self._column) / 2) < 1)

    def centre(self):
        middle = np.mean(self._geometry.places, axis=0)
        distances = [round(dist(place, middle), 2) for place in self._geometry.places]
        return self._where(lambda p: distances[p] == min(distances))

    def around(self, points):
        return self._related(points, self._plain.steps.has_edge)

    def linked(self, points):
        return self._related(points, lambda a, b: b in self._geometry.neighbours[a])

    def _moved(self, points, move):
        return self._related(
            points, lambda a, b: move(self._row[a], self._column[a]) == (self._row[b], self._column[b])
        )

    def above(self, points):
        return self._moved(points, lambda row, column: (row + 1, column))

    def higher(self, points):
        return self._related(points, lambda a, b: self._row[b] > self._row[a])

    def lower(self, points):
        return self._related(points, lambda a, b: self._row[b] < self._row[a])

    def widened(self, points):
        return self._related(points, lambda a, b: self._plain.apart(a, b) in ((0, 0), (0, 1)))

    def flipped(self, points):
        return self._moved(points, lambda row, column: (row, max(self._column) - column))

    def upturned(self, points):
        return self._moved(points, lambda row, column: (max(self._row) - row, column))

    def opposite(self, points):
        return self._moved(points, lambda row, column: (max(self._row) - row, max(self._column) - column))

    def landing(self):
        return self.empty() - self.above(self.empty()) if any(self._geometry.supports) else self.empty()

    def between(self, first, second):
        def lies_between(p, a, b):
            return any(min(r[a], r[b]) < r[p] < max(r[a], r[b]) for r in (self._row, self._column))

        return self._where(lambda p: any(lies_between(p, a, b) for a, b in product(first, second)))

    def _lines_with(self, contents):
        wanted = [contents.count(mark) for mark in "mt."]
        sets = (self.mine(), self.theirs(), self.empty())
        lines = (set(line) for line in self._geometry.lines if len(line) == len(contents))
        return [line for line in lines if [len(line & each) for each in sets] == wanted]

    def lines(self, contents):
        return len(self._lines_with(contents))

    def on_line(self, contents):
        return set().union(*self._lines_with(contents))

    def crossing(self, first, second):
        return {p for a, b in product(self._lines_with(first), self._lines_with(second)) if a != b for p in a & b}

    def _lacking(self, pieces):
        return [(set(line), set(line) - pieces) for line in self._geometry.lines]

    def on_full_line(self, pieces):
        return {p for line, lacking in self._lacking(pieces) if not lacking for p in line}

    def _lacking_one(self, pieces, among):
        return {p for line, lacking in self._lacking(pieces) if len(lacking) == 1 and lacking <= among for p in line}

    def on_nearly_full_line(self, pieces):
        return self._lacking_one(pieces, self.empty())

    def on_blocked_line(self, pieces):
        return self._lacking_one(pieces, self.filled())

    def _begun(self, pieces, least):
        rooms = [gap for line, gap in self._lacking(pieces) if 1 < len(gap) < len(line) and gap <= self.empty()]
        return self._where(lambda p: sum(p in room for room in rooms) >= least)

    def begun(self, pieces):
        return self._begun(pieces, 1)

    def begun_twice(self, pieces):
        return self._begun(pieces, 2)

    def _nearest(self, first, second, distance):
        return min((distance(a, b) for a, b in product(first, second)), default=0)

    def steps(self, first, second):
        return self._nearest(first, second, lambda a, b: _path_length(self._plain.steps, a, b))

    def rows(self, first, second):
        return self._nearest(first, second, lambda a, b: self._plain.apart(a, b)[0])

    def columns(self, first, second):
        return self._nearest(first, second, lambda a, b: self._plain.apart(a, b)[1])

    def straight_steps(self, first, second):
        return self._nearest(first, second, lambda a, b: sum(self._plain.apart(a, b)))

    def offset(self, first, second):
        return self._nearest(first, second, lambda a, b: min(self._plain.apart(a, b)))

    def own_moves(self, pieces, targets):
        walks = {point: self._plain.walks[kind] for point, kind in self._movers(pieces)}
        return self._nearest(pieces, targets, lambda a, b: _path_length(walks[a], a, b) if a in walks else FAR)

    def safe_steps(self, pieces, targets):
        enemies = self.theirs() if pieces & self.mine() else self.mine()
        walk = {point: self._safe_walk(kind, pieces, enemies) for point, kind in self._movers(pieces)}
        return self._nearest(pieces, targets, lambda a, b: _path_length(walk[a], a, b))

    def lead(self, first, second, targets):
        return max((self.steps(second, {point}) - self.steps(first, {point}) for point in targets), default=0)

    def count(self, points):
        return len(points)

    def pairs(self, first, second):
        return sum((a in first and b in second) or (b in first and a in second) for a, b in self._plain.steps.edges)

    def groups(self, points):
        return nx.number_connected_components(self._plain.steps.subgraph(points))

    def chain_gap(self, pieces, sides):
        steps = self._plain.steps
        first = nx.node_connected_component(steps.subgraph(sides), min(sides))
        usable = pieces | self.empty()
        chain = nx.DiGraph(steps.subgraph(usable))
        chain.add_node("start")
        chain.add_edges_from(("start", point) for point in first & usable)
        gaps = nx.single_source_dijkstra_path_length(chain, "start", weight=lambda _, b, __: int(b not in pieces))
        return min((gaps[point] for point in sides - first if point in gaps), default=FAR)

    def bridged_gap(self, pieces, sides):
        steps = self._plain.steps
        first = nx.node_connected_component(steps.subgraph(sides), min(sides))
        empty = self.empty()
        around = {point: set(steps[point]) for point in pieces | empty} | {"start": first, "end": sides - first}
        chain = nx.Graph()
        for a, b in combinations(around, 2):
            if a in around[b] or len(around[a] & around[b] & empty) >= 2:
                chain.add_edge(a, b)
        try:
            return nx.dijkstra_path_length(chain, "start", "end", weight=lambda _, b, __: int(b in empty))
        except nx.NetworkXException:
            return FAR

    def my_sides(self):
        return set(self._geometry.sides[self._player])

    def their_sides(self):
        return set(self._geometry.sides[1 - self._player])

    def height(self, points):
        rows = [self._row[point] for point in points]
        return max(rows) - min(rows) + 1 if rows else 0

    def by_row(self, points):
        return [sum(self._row[p] == row for p in points) for row in set(self._row)]

    def by_column(self, points):
        return [sum(self._column[p] == column for p in points) for column in set(self._column)]

    def _by_diagonal(self, points, slope):
        places = [column + slope * row for row, column in zip(self._row, self._column, strict=True)]
        return [sum(places[p] == diagonal for p in points) for diagonal in set(places)]

    def by_rising(self, points):
        return self._by_diagonal(points, -1)

    def by_falling(self, points):
        return self._by_diagonal(points, 1)

    def _counters(self, player):
        counts = zip(self._board.counters, self._board.counts(self._keys)[0].tolist(), strict=True)
        return {each.name: count for each, count in counts if each.player == player}

    def counters(self):
        return list(self._counters(None).values())

    def counter(self, name):
        return self._counters(None)[name]

    def my_counter(self, name):
        return self._counters(self._player)[name]

    def their_counter(self, name):
        return self._counters(1 - self._player)[name]

    def total(self, numbers):
        return sum(numbers)

    def least(self, numbers):
        return min(numbers)

    def greatest(self, numbers):
        return max(numbers)

    def odd(self, numbers):
        return sum(number % 2 for number in numbers)

    def nonzero(self, numbers):
        return len(numbers) - numbers.count(0)

    def different(self, numbers):
        return len(set(numbers))

    def xor(self, numbers):
        return reduce(lambda a, b: a ^ b, numbers)

    def remainder(self, number, divisor):
        return number % divisor

    def _children(self):
        return [PlainReading(self._plain, key, self._player) for key in self._game.expand(self._keys).children]

    def legal_moves(self):
        return len(self._children())

    def _options(self, player):
        """The points that each of a player's moves changes."""
        keys = self._keys - self._game.movers(self._keys) + player
        assert self._game.movers(keys)[0] == player
        boards = self._board.cells(self._game.expand(keys).children).tolist()
        return [{p for p, kind in enumerate(cells) if kind != self._cells[p]} for cells in boards]

    def _safe_moves(self, player):
        return sum(all(own.isdisjoint(other) for other in self._options(1 - player)) for own in self._options(player))

    def my_moves(self):
        return len(self._options(self._player))

    def their_moves(self):
        return len(self._options(1 - self._player))

    def my_safe_moves(self):
        return self._safe_moves(self._player)

    def their_safe_moves(self):
        return self._safe_moves(1 - self._player)

    def taking_moves(self):
        victims = PlainReading.theirs if self._game.movers(self._keys)[0] == self._player else PlainReading.mine
        return sum(len(victims(child)) < len(victims(self)) for child in self._children())

    def most_next(self, measure):
        return max(each(measure) for each in self._children() or [self])

    def least_next(self, measure):
        return min(each(measure) for each in self._children() or [self])

    def before(self, term):
        return PlainReading(self._plain, self._parent, self._player)(term)

    def change(self, measure):
        return self(measure) - self.before(measure)

    def played(self):
        return self.mine() - PlainReading(self._plain, self._parent, self._player).mine()

    def _facing_no_enemy(self, mirror):
        sides = ((self.mine(), self.theirs()), (self.theirs(), self.mine()))
        return {p for own, other in sides for p in own if mirror[p] != p and mirror[p] not in other}

    def unreflected(self):
        mirror = self._geometry.centre_mirror
        return self._facing_no_enemy(mirror) if mirror else self.mine() | self.theirs()

    def unmatched(self, text):
        mirror = list(map(int, text.split()))
        likes = ({turn[p]: turn[mirror[p]] for p in self._plain.points} for turn in self._geometry.symmetries)
        return min(len(self._facing_no_enemy(like)) for like in likes)

    def threats(self):
        geometry = self._geometry
        mine = self.mine()
        places = self._board.hands(self._keys)[0, self._player] or not (geometry.in_hand or geometry.links)

        def can_fill(line, gap):
            spare = mine - line
            return places or spare & (spare if len(mine) <= geometry.most_flying else self.linked(gap))

        gaps = (gap for line, gap in self._lacking(mine) if len(gap) == 1 and can_fill(line, gap))
        return set().union(*gaps) & self.landing()

    # A shape is the ways in which it lies on this board: each is its first point, and all its points.

    def _marked(self, mark):
        return {"m": self.mine, "t": self.theirs, ".": self.empty}[mark]()

    def line(self, contents):
        return [(None, frozenset(line)) for line in self._lines_with(contents)]

    def point(self, mark):
        return [(p, frozenset([p])) for p in self._marked(mark)]

    def through(self, mark, contents):
        choices = list(product(*map(self._lines_with, contents.split())))
        return [
            (p, frozenset().union(*lines))
            for p, lines in product(self._marked(mark), choices)
            if all(p in line for line in lines) and all(a != b for a, b in combinations(lines, 2))
        ]

    def beside(self, first, second):
        return [
            (None, one | other)
            for (a, one), (b, other) in product(first, second)
            if b in self._geometry.neighbours[a] and a not in other and b not in one
        ]

    def shut(self, shape):
        return [(p, points) for p, points in shape if not (self.linked(points) - points) & self.empty()]

    def _paintings(self, cells, turns):
        marks = {p: mark for p, mark in enumerate(cells) if mark != "?"}
        fitting = (turn for turn in turns if all(turn[p] in self._marked(mark) for p, mark in marks.items()))
        return [(None, frozenset(turn[p] for p in marks)) for turn in fitting]

    def painted(self, cells):
        return self._paintings(cells, self._geometry.symmetries)

    def as_painted(self, cells):
        return self._paintings(cells, self._geometry.symmetries[:1])

    def ways(self, shape):
        return len({points for _, points in shape})
