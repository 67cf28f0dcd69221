"""Everything about one position: its label, value and moves, a way to it, and the groups that hide it."""

from dataclasses import dataclass
from typing import Any

import numpy as np

from statefold.arrays import spans
from statefold.engine.folding.derived import Derived
from statefold.engine.folding.groups import NO_GROUP
from statefold.engine.positions import as_keys
from statefold.engine.solver import Value
from statefold.rules.drawing import BoardPicture
from statefold.views.census_table import label_name
from statefold.views.folded import Folded, blaming
from statefold.views.moves import ValuedMove, valued_moves
from statefold.views.pictures import Crumb

_MOST_HOLDERS = 100
_MOST_MEMBERS = 48
_MOST_FOR_A_LINE = 2_000
_MOST_MOVES = 300
_LONGEST_WAY = 300


@dataclass(frozen=True)
class Option(ValuedMove):
    value: Value | None  # type: ignore[assignment]
    """None in a graph with no outcomes."""
    label: int
    """The child's label: as it stood when the move was cut, or else in this view."""
    cut_at: int | None
    """The step that took the move out of the view, if this one or an earlier one did."""
    held: bool
    """Whether the group that cut the move holds it."""


@dataclass(frozen=True)
class Ply:
    move: str | None
    board: BoardPicture


@dataclass(frozen=True)
class HiddenPosition:
    """What became of a position that the view hides."""

    hidden_at: int
    holders: list[Crumb]
    """The groups to zoom through to see it, outermost first. Empty if no group holds it. Of a very deep nest, the
    way goes from the outermost straight to the innermost hundred."""
    in_view: bool
    """Whether the outermost holder is in this view."""
    cut_off: Crumb | None
    """If none holds it, the group that cut the last way to it."""


@dataclass(frozen=True)
class Inspection:
    id: str
    board: BoardPicture
    label: int
    label_name: str
    """The value of a gallery's `label` filter."""
    made: int
    """The step that made the group inspected, or 0 for the bare position."""
    groups: list[Crumb]
    """Every group rooted here up to this step, outermost first."""
    value: Value | None
    """None for a merged or contracted node, and in a graph with no outcomes."""
    plies: int | None
    members: list[Crumb]
    """The first of such a node's members."""
    member_count: int
    film: list[BoardPicture]
    """A line of play inside it. A loop's ends on the board that it starts with."""
    moves: list[Option]
    move_count: int
    """More than `moves` lists, if they are very many."""
    way: list[Ply]
    """Its end, if it is very long."""
    way_length: int
    """How many positions the whole way has."""
    whereabouts: HiddenPosition | None
    verdict: str | None


def _crumbs(folded: Folded, key: int, node: int, first: int, last: int) -> list[Crumb]:
    """The groups at a position made by steps `first` to `last`, outermost first."""
    groups = folded.folding.groups
    board = folded.positions.board(key)
    return [
        Crumb(board, int(groups.steps[group]), int(groups.labels[group]))
        for group in reversed(groups.at(node))
        if first <= groups.steps[group] <= last
    ]


def _options(folded: Folded, key: int, step: int) -> list[Option]:
    folding = folded.folding
    moves, valued = valued_moves(folded.positions, key, _MOST_MOVES)
    cut_at = folding.fates[0][moves.indices].astype(np.int64)
    labels, _ = folded.faces(moves.targets, folding.groups.latest(moves.targets, np.minimum(cut_at - 1, step)))
    held = (folding.fates[1][moves.indices] & (cut_at <= step)).tolist()
    unvalued: dict[str, Any] = {} if folded.game.player_count else {"value": None}
    return [
        Option(**vars(move) | unvalued, label=label, cut_at=cut if cut <= step else None, held=holds)
        for move, label, cut, holds in zip(valued, labels.tolist(), cut_at.tolist(), held, strict=True)
    ]


def _path_down(folded: Folded, root: int, wanted: int, step: int) -> list[int]:
    """A shortest path of nodes in a view, by breadth-first search. There must be one."""
    space = folded.space
    seen = np.zeros(len(space), np.bool_)
    seen[root] = True
    layers = [np.array([root])]
    parents = []
    while not seen[wanted]:
        moves, owners = spans(space.offsets, layers[-1])
        onward = folded.folding.shows(moves, step) & ~seen[space.targets[moves]]
        layer, firsts = np.unique(space.targets[moves[onward]], return_index=True)
        assert len(layer), "a group reaches every node that it holds"
        seen[layer] = True
        parents.append(layers[-1][owners[onward][firsts]])
        layers.append(layer)
    path = [wanted]
    for layer, its_parents in zip(layers[:0:-1], parents[::-1], strict=True):
        path.append(int(its_parents[layer.searchsorted(path[-1])]))
    return path[::-1]


def _path_within(folded: Folded, group: int, wanted: int) -> list[int]:
    """Enough of the nodes from a group's root down to one that it holds to tell how their boards are turned."""
    groups = folded.folding.groups
    root = groups.root(group)
    if folded.folding.labels[groups.labels[group]].holds_tree and len(folded.positions.working) > 1:
        return _path_down(folded, root, wanted, int(groups.steps[group]) - 1)
    return [root, wanted]


def _holders(folded: Folded, key: int, node: int, step: int) -> tuple[list[Crumb], bool]:
    """The groups that hold a node, outermost first, and whether that one is in the view."""
    groups = folded.folding.groups
    hidden_at = folded.folding.hidden_at
    upward = [node]
    chain = []  # each holder's place in `upward`, and its step
    group = int(groups.holders[node])
    while group != NO_GROUP and hidden_at[upward[-1]] <= step:
        upward += reversed(_path_within(folded, group, upward[-1])[:-1])
        chain.append((len(upward) - 1, int(groups.steps[group])))
        group = int(groups.outers[group])
    keys = folded.play_through(upward[::-1], int(folded.positions.keys[upward[-1]]), key)[::-1]
    crumbs: list[Crumb] = []
    stood = step
    for depth, (place, made) in reversed(list(enumerate(chain, 1))):
        if depth == len(chain) or depth < _MOST_HOLDERS:
            crumbs += _crumbs(folded, keys[place], upward[place], made, stood)
        stood = made - 1
    return crumbs, bool(chain) and bool(hidden_at[upward[-1]] > step)


def _locate_hidden(folded: Folded, way: list[int], node: int, step: int) -> HiddenPosition | None:
    hidden_at = folded.hidden_at(node)
    if hidden_at is None or hidden_at > step:
        return None
    holders, in_view = _holders(folded, way[-1], node, step)
    # The way was open just before that step. Its last node to survive is where the step cut it.
    ancestry = folded.ancestry(node, step)
    last = int((folded.folding.hidden_at[ancestry] > hidden_at).cumprod().sum()) - 1
    cut_off = [] if holders else _crumbs(folded, way[last], ancestry[last], hidden_at, hidden_at)
    return HiddenPosition(hidden_at, holders, in_view, next(iter(cut_off), None))


def _members(folded: Folded, derived: Derived, node: int) -> list[Crumb]:
    members = as_keys(*derived.members(node)[:_MOST_MEMBERS])
    labels, made = folded.faces(members, folded.folding.groups.latest(members, folded.born_at(node) - 1))
    return list(map(Crumb, folded.positions.boards(members), made.tolist(), labels.tolist()))


def _line_within(folded: Folded, derived: Derived, node: int) -> list[BoardPicture]:
    """A line of play among the members of a merged or contracted node, unless they are very many."""
    if len(derived.real_nodes(node)) > _MOST_FOR_A_LINE:
        return []
    moves = sorted(derived.real_inner_moves(node, folded.folding.cut_at))
    onward = {derived.source(move): int(derived.space.targets[move]) for move in reversed(moves)}
    line = [min(set(onward) - set(onward.values()) or onward)] if onward else []
    while line and line[-1] in onward:
        line.append(onward.pop(line[-1]))
    return folded.positions.boards(as_keys(*line))


def inspect_position(folded: Folded, position: str, step: int, *, stood: int | None = None) -> Inspection:
    """Describe a position in view `step`. With `stood`, its label is the one that it had after that step."""
    folded.check_step(step)
    with blaming("at"):
        key, node = folded.find(position, step)
    nodes = np.array([node])
    labels, made = folded.faces(
        nodes,
        folded.folding.groups.latest(nodes, step if stood is None else max(min(stood, step), folded.born_at(node))),
    )
    way = folded.way(key, node, step)
    boards = folded.positions.boards(as_keys(*way[-_LONGEST_WAY:]))
    tail = way[-_LONGEST_WAY - 1 :]
    names = [None, *folded.positions.move_names(as_keys(*tail[:-1]), as_keys(*tail[1:]))][-_LONGEST_WAY:]
    derived = folded.folding.derived
    born = folded.born_at(node)
    has_value = folded.game.player_count and not born
    value, plies = folded.positions.solution.value(node, boards[-1].mover) if has_value else (None, None)
    return Inspection(
        id=folded.positions.board(folded.class_of(key)).notation,
        board=boards[-1],
        label=int(labels[0]),
        label_name=label_name(folded.folding.labels[labels[0]]),
        made=int(made[0]),
        groups=_crumbs(folded, key, node, 0, step),
        value=value,
        plies=plies,
        members=_members(folded, derived, node) if derived and born else [],
        member_count=len(derived.members(node)) if derived and born else 0,
        film=_line_within(folded, derived, node) if derived and born else [],
        moves=_options(folded, key, step),
        move_count=len(folded.positions.moves(as_keys(key), nodes).children),
        way=[Ply(name, board) for name, board in zip(names, boards, strict=True)],
        way_length=len(way),
        whereabouts=_locate_hidden(folded, way, node, step),
        verdict=None if born else folded.positions.verdict(node),
    )
