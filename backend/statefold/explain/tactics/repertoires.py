"""Choosing the roles that a game's moves are described by.

Where the named roles do not fit a game, tests are made on each measure of its vocabulary. The few that best tell the
best moves from the others, in a sample of its positions, are kept.
"""

from collections.abc import Iterator
from typing import NamedTuple

import numpy as np

from statefold.arrays import offsets_of, spans
from statefold.engine.positions import Positions
from statefold.explain.sampling import spread
from statefold.explain.tactics.greedy import greedily
from statefold.kernels import F64, I64, Flags
from statefold.outcomes import FIRST_WINS
from statefold.rules.features.move_roles import MoveRoles, has_role
from statefold.rules.features.roles import NAMED_ROLES, Repertoire, Role, cost_of, in_order
from statefold.rules.measures import moves, pieces, places
from statefold.rules.measures.board_tables import BoardTables
from statefold.rules.measures.counts import by_column, by_row, count, pairs
from statefold.rules.measures.criteria import Criterion
from statefold.rules.measures.formations import my_goal, played
from statefold.rules.measures.reading import Measurer, Reading
from statefold.rules.measures.terms import Term, both
from statefold.rules.measures.vocabulary import generate_measures
from statefold.views.folded import Folded

_MOST_GENERATED = 20
_MOST_STAGES = 4
"""A test takes longer to say than a named role, so an attack that has them is kept shorter."""
_NODES_LOOKED_AT = 60_000
_NODES_OF_A_KIND = 150
_MOST_SAMPLED_MOVES = 60_000
_DEEPEST_KIND = 8
"""Positions are sampled apart by their value and their moves to the end, up to this many."""
_MOST_BOARDS = 4_000
_MOST_NEIGHBOURS = 4
_HARD_TO_SEE = (by_row, by_column, places.odd_rows, places.even_rows)
"""Sums and parities over the whole board fit a few moves by chance, and give a player no reason."""
_MOST_BITS = 2.0
"""A role gains nothing by being narrower than this, so that a few wide ones are preferred."""
_DISCOUNT = 0.8
"""For each unit of a role's cost."""
_LEAST_GAIN = 0.0005
"""For each sampled position."""
_PRICE = 1.5
"""For each unit of a role's cost. In a small game, it keeps out roles that fit by chance."""
_RELIABLE = 0.5
_WIDEST = 0.6
"""A role that more of a position's moves have, on average, amounts to "makes a move"."""


class _RoleChoices(NamedTuple):
    """The moves of some positions, each of which has a best move and another."""

    parents: I64
    children: I64
    offsets: I64
    is_best: Flags

    def count_each(self, flags: Flags) -> I64:
        return np.add.reduceat(flags, self.offsets[:-1], dtype=np.int64)


def _best_moves(positions: Positions, nodes: I64) -> tuple[Flags, I64]:
    """Whether each move keeps its position's value and its distance from the end, and each move's owner."""
    winners = positions.solution.winners
    plies = positions.solution.plies
    indices, owners = spans(positions.space.offsets, nodes)
    targets = positions.space.targets[indices]
    keeps_value = winners[targets] == winners[nodes][owners]
    return keeps_value & ((winners[targets] == 0) | (plies[targets] + 1 == plies[nodes][owners])), owners


def _sample_choices(positions: Positions) -> _RoleChoices:
    space = positions.space
    nodes = spread(len(space), _NODES_LOOKED_AT)
    is_best, owners = _best_moves(positions, nodes)
    best_counts = np.bincount(owners[is_best], minlength=len(nodes))
    nodes = nodes[(best_counts > 0) & (best_counts < np.bincount(owners, minlength=len(nodes)))]

    winners = positions.solution.winners[nodes]
    depths = np.minimum(positions.solution.plies[nodes] // 2 + 1, _DEEPEST_KIND)
    kinds = np.select([winners == 0, winners == FIRST_WINS << space.movers[nodes]], [0, depths], -1)
    chosen = [np.empty(0, np.int64)]
    for kind in np.unique(kinds).tolist():
        own = nodes[kinds == kind]
        chosen.append(own[spread(len(own), _NODES_OF_A_KIND * (1 if kind > 0 else 3))])
    nodes = np.concatenate(chosen)
    widest = int((space.offsets[nodes + 1] - space.offsets[nodes]).max(initial=1))
    nodes = nodes[spread(len(nodes), max(_MOST_SAMPLED_MOVES // widest, 1))]

    keys = positions.keys[nodes]
    counts, _, children = positions.game.expand(keys)
    return _RoleChoices(np.repeat(keys, counts), children, offsets_of(counts), _best_moves(positions, nodes)[0])


def _exactly(measure: Term, value: int) -> Criterion:
    return Criterion(measure=measure.text, at_least=value, at_most=value)


def _tests_on_piece_played(sample: Reading) -> Iterator[Criterion]:
    """Which piece it is, or where all are alike, what it is next to."""
    yield _exactly(count(played()), 0)
    names = [kind.name for kind in sample.board.kinds if kind.player == sample.player and kind.name]
    yield from (Criterion(measure=count(played() & pieces.my(name)).text, at_least=1) for name in names)
    for others in () if names else (pieces.empty(), pieces.mine(), pieces.theirs()):
        yield Criterion(measure=pairs(played(), others).text, at_least=1)
        yield from (_exactly(pairs(played(), others), value) for value in range(_MOST_NEIGHBOURS + 1))


def _tests_from_rules(tables: BoardTables) -> Iterator[Criterion]:
    """Taking, reaching a goal and blocking, which are what rules most often reward."""
    if tables.has_point_sets:
        yield Criterion(measure=moves.change(count(pieces.theirs())).text, at_most=-1)
        yield Criterion(measure=count(played() & my_goal()).text, at_least=1)
    if tables.has_point_sets and tables.movements:
        yield _exactly(count(pieces.reach(pieces.theirs())), 0)


def _fixed_set_in(measure: Term) -> Term | None:
    """The fixed set of points, if the measure counts what is on one."""
    points = measure.terms[0] if measure.operator is count else measure
    return points.terms[1] if points.operator is both and not points.terms[1].terms else None


def _tests_on(measure: Term, sample: Reading) -> Iterator[Criterion]:
    """That it falls, that it rises, and that it is none or the least that it can be."""
    fixed_set = _fixed_set_in(measure)
    if fixed_set and measure.uses(pieces.mine, pieces.empty):
        yield Criterion(measure=count(played() & fixed_set).text, at_least=1)
        return
    yield Criterion(measure=moves.change(measure).text, at_most=-1)
    yield Criterion(measure=moves.change(measure).text, at_least=1)
    least = int(sample.value(measure).min())
    yield from (_exactly(measure, value) for value in dict.fromkeys([0, max(least, 0)]))


def _candidates(sample: Reading) -> Iterator[Criterion]:
    """Tests on one player's moves."""
    if sample.tables.has_point_sets:
        yield from _tests_on_piece_played(sample)
    # Any other test on the replies would hold just because the game has ended, which says nothing of how.
    yield _exactly(moves.legal_moves(), 1)
    boards = np.unique(np.append(sample.keys, sample.before.keys))
    for measure in generate_measures(sample.measurer, boards[spread(len(boards), _MOST_BOARDS)], sample.player):
        if not measure.uses(*moves.LOOKING_AHEAD, *_HARD_TO_SEE):
            yield from _tests_on(measure, sample)


def _try_candidates(measurer: Measurer, choices: _RoleChoices) -> dict[Role, Flags]:
    """Whether each sampled move has each of the roles that the vocabulary offers."""
    movers = measurer.movers(choices.parents)
    sides = {player: np.flatnonzero(movers == player) for player in np.unique(movers).tolist()}
    samples = [measurer.read(choices.children[own], player, choices.parents[own]) for player, own in sides.items()]
    tried: dict[Role, Flags] = {}
    for criterion in dict.fromkeys(each for sample in samples for each in _candidates(sample)):
        tried[criterion] = np.zeros(len(movers), np.bool_)
        for sample in samples:
            tried[criterion][sides[sample.player]] = has_role(criterion, sample)
    return tried


def _bits_told(choices: _RoleChoices, fits: Flags) -> F64:
    """How much likelier a move that fits is to be best than any move, in each position. It is 0 if no likelier."""
    among_fitting = choices.count_each(fits & choices.is_best) / np.maximum(choices.count_each(fits), 1)
    among_all = choices.count_each(choices.is_best) / np.diff(choices.offsets)
    return np.log2(np.clip(among_fitting / among_all, 1, 2**_MOST_BITS))


def _reliability(choices: _RoleChoices, fits: Flags) -> float:
    """The share of best moves among those that fit, in the positions where some move does not."""
    counts = choices.count_each(fits)
    telling = counts < np.diff(choices.offsets)
    return float(choices.count_each(fits & choices.is_best)[telling].sum() / (counts[telling].sum() + 1))


def _width(choices: _RoleChoices, fits: Flags) -> float:
    """The share of moves that fit, in the positions where any does."""
    counts = choices.count_each(fits)
    return float(counts.sum() / max(np.diff(choices.offsets)[counts > 0].sum(), 1))


def _most_telling(choices: _RoleChoices, tried: dict[Role, Flags], given: list[Role]) -> list[Role]:
    """The roles that add most to the given ones."""
    roles = [role for role, fits in tried.items() if _width(choices, fits) <= _WIDEST]

    def worth(role: Role) -> F64:
        cost = 0 if role in given else cost_of(role)
        weight: float = _DISCOUNT**cost * _reliability(choices, tried[role]) ** 0.25
        # The root favours positions that no role describes yet, since one of those stops a whole attack.
        return np.sqrt(_bits_told(choices, tried[role]) * weight)

    worths = list(map(worth, roles))
    best = np.max([np.zeros(len(choices.offsets) - 1), *map(worth, given)], axis=0)

    def gain(index: int) -> float:
        return float(np.maximum(worths[index] - best, 0).sum()) - _PRICE * cost_of(roles[index])

    chosen = []
    for index in greedily(map(gain, range(len(roles))), gain, _LEAST_GAIN * len(best)):
        np.maximum(best, worths[index], out=best)
        chosen.append(roles[index])
        if len(chosen) + len(given) >= _MOST_GENERATED:
            break
    return chosen


def _choose_repertoire(positions: Positions) -> Repertoire:
    measurer = positions.game.required_measurer()
    geometry = measurer.tables.geometry
    has_plain_moves = geometry.has_plain_moves and measurer.tables.has_point_sets
    if has_plain_moves and geometry.lines:
        return NAMED_ROLES
    choices = _sample_choices(positions)
    names = NAMED_ROLES.leading if has_plain_moves and geometry.links and geometry.slides else ()
    if not len(choices.parents):
        return Repertoire(in_order(names), names)
    from_rules = list(_tests_from_rules(measurer.tables))
    plain = MoveRoles(measurer, [*names, *from_rules], choices.parents, choices.children)
    tried = {role: plain.moves_with_all([role]) for role in plain.roles} | _try_candidates(measurer, choices)
    named = [name for name in names if tried[name].any()]
    given = [role for role in from_rules if _reliability(choices, tried[role]) >= _RELIABLE]
    generated = [*given, *_most_telling(choices, tried, [*named, *given])]
    leading = (*named, *sorted(generated, key=lambda role: -_reliability(choices, tried[role])))
    return Repertoire(in_order(leading), leading, most_stages=_MOST_STAGES)


def repertoire_of(folded: Folded) -> Repertoire:
    """It is the same for every gallery of a space."""
    folded.game.require_tactics()
    return folded.remember("repertoire", lambda: _choose_repertoire(folded.real))
