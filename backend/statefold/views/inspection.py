"""Everything about one position: its label, value and moves, a way to it, and where it went."""

from dataclasses import dataclass

import numpy as np

from statefold.folding.groups import NO_GROUP
from statefold.games.game import Board
from statefold.spaces.positions import as_keys
from statefold.spaces.solver import Value
from statefold.views.cells import label_name
from statefold.views.folded import Folded, blaming
from statefold.views.pictures import Crumb


@dataclass(frozen=True)
class Option:
    """A legal move. Its value is for the player who makes it, and `plies` counts it."""

    name: str
    source: int
    target: int
    taken: int
    board: Board
    value: Value
    plies: int | None
    label: int
    """The child's label: as it stood when the move was cut, or else in this view."""
    cut_at: int | None
    """The step that took the move out of the view, if this one or an earlier one did."""
    held: bool
    """Whether the group that cut the move holds it."""


@dataclass(frozen=True)
class Ply:
    move: str | None
    board: Board


@dataclass(frozen=True)
class Whereabouts:
    """What became of a position that the view hides."""

    hidden_at: int
    holders: list[Crumb]
    """The groups to zoom through to see it, outermost first. Empty if no group holds it."""
    in_view: bool
    """Whether the outermost holder is in this view."""
    cut_off: Crumb
    """The group that cut the last way to it."""


@dataclass(frozen=True)
class Inspection:
    id: str
    board: Board
    label: int
    label_name: str
    """The value of a gallery's `label` filter."""
    made: int
    """The step that made the group inspected, or 0 for the bare position."""
    groups: list[Crumb]
    """Every group rooted here up to this step, outermost first."""
    value: Value
    plies: int | None
    moves: list[Option]
    way: list[Ply]
    whereabouts: Whereabouts | None


def _crumbs(folded: Folded, key: int, node: int, first: int, last: int) -> list[Crumb]:
    """The groups at a position made by steps `first` to `last`, outermost first."""
    groups, board = folded.folding.groups, folded.positions.board(key)
    return [
        Crumb(board, int(groups.steps[group]), int(groups.labels[group]))
        for group in reversed(groups.at(node))
        if first <= groups.steps[group] <= last
    ]


def _options(folded: Folded, key: int, node: int, step: int) -> list[Option]:
    folding, game = folded.folding, folded.game
    moves, values = folded.positions.ranked_moves(key, node)
    cut_at = folding.cut_at[moves.indices].astype(np.int64)
    labels, _ = folded.faces(moves.targets, folding.groups.latest(moves.targets, np.minimum(cut_at - 1, step)))
    motions = np.stack(game.motions(np.full_like(moves.children, key), moves.children), axis=1).tolist()
    held = (folding.held[moves.indices] & (cut_at <= step)).tolist()
    return [
        Option(
            value.move,
            source,
            target,
            taken,
            board,
            value.value,
            value.plies,
            label,
            cut if cut <= step else None,
            holds,
        )
        for value, (source, target, taken), board, label, cut, holds in zip(
            values, motions, game.boards(moves.children), labels.tolist(), cut_at.tolist(), held, strict=True
        )
    ]


def _path_within(folded: Folded, group: int, wanted: int) -> list[int]:
    """The nodes from a group's root down to a node that it holds."""
    folding, space = folded.folding, folded.space
    root, step = folding.groups.root(group), folding.groups.steps[group]
    if not folding.labels[folding.groups.labels[group]].holds_tree:
        return [root, wanted]
    paths, waiting = {root: [root]}, [root]
    while wanted not in paths:
        node = waiting.pop()
        moves = slice(space.offsets[node], space.offsets[node + 1])
        for child in space.targets[moves][folding.cut_at[moves] >= step].tolist():
            if child not in paths:
                paths[child] = [*paths[node], child]
                waiting.append(child)
    return paths[wanted]


def _holders(folded: Folded, key: int, node: int, step: int) -> tuple[list[Crumb], bool]:
    groups, hidden_at = folded.folding.groups, folded.folding.hidden_at
    path, chain = [node], []
    group = int(groups.holders[node])
    while group != NO_GROUP and hidden_at[path[0]] <= step:
        path[:1] = _path_within(folded, group, path[0])
        chain.append((len(path), int(groups.steps[group])))
        group = int(groups.outers[group])
    line = folded.play_through(path, int(folded.positions.keys[path[0]]), key)
    crumbs: list[Crumb] = []
    stood = step
    for from_end, made in reversed(chain):
        crumbs += _crumbs(folded, line[-from_end], path[-from_end], made, stood)
        stood = made - 1
    return crumbs, bool(chain) and bool(hidden_at[path[0]] > step)


def _whereabouts(folded: Folded, way: list[int], node: int, step: int) -> Whereabouts | None:
    hidden_at = folded.hidden_at(node)
    if hidden_at is None or hidden_at > step:
        return None
    # The way was open just before that step. Its last node to survive is where the step cut it.
    ancestry = folded.ancestry(node)
    last = int((folded.folding.hidden_at[ancestry] > hidden_at).sum()) - 1
    cut_off = _crumbs(folded, way[last], ancestry[last], hidden_at, hidden_at)[0]
    return Whereabouts(hidden_at, *_holders(folded, way[-1], node, step), cut_off)


def inspect(folded: Folded, position: str, step: int, *, stood: int | None = None) -> Inspection:
    """A position in view `step`. With `stood`, it wears the label that it had after that step."""
    folded.check_step(step)
    game = folded.game
    with blaming("at"):
        key, node = folded.positions.find(position)
    nodes = np.array([node])
    labels, made = folded.faces(nodes, folded.folding.groups.latest(nodes, step if stood is None else min(stood, step)))
    way = folded.way(key, node)
    boards = game.boards(as_keys(*way))
    names = [None, *game.move_names(game.motions(as_keys(*way[:-1]), as_keys(*way[1:])))]
    value, plies = folded.positions.solution.value(node, boards[-1].mover)
    return Inspection(
        id=game.boards(folded.classes.shown.canonical(as_keys(key)))[0].notation,
        board=boards[-1],
        label=int(labels[0]),
        label_name=label_name(folded.folding.labels[labels[0]]),
        made=int(made[0]),
        groups=_crumbs(folded, key, node, 0, step),
        value=value,
        plies=plies,
        moves=_options(folded, key, node, step),
        way=[Ply(name, board) for name, board in zip(names, boards, strict=True)],
        whereabouts=_whereabouts(folded, way, node, step),
    )
