"""What an export says of each node."""

from collections.abc import Iterator, Sequence
from urllib.parse import unquote

import numpy as np

from statefold.arrays import common
from statefold.engine.folding.language import PLAIN
from statefold.formats.graph import Column
from statefold.kernels import I64, AnyArray
from statefold.outcomes import SIDES, win_for
from statefold.views.folded import Folded

_BATCH = 1 << 14


def column_from_codes(values: Sequence[str | None], codes: AnyArray) -> Column:
    """The column in which item i has `values[codes[i]]`, which may be None. Code -1 is None too."""
    used, places = np.unique(codes, return_inverse=True)
    table = Column.of(values[code] if code >= 0 else None for code in used.tolist())
    return Column(table.values, table.codes[places])


def common_values(column: Column, items: AnyArray, starts: AnyArray) -> Column:
    """For each run of `items`, the value that they all have, if there is one."""
    return column_from_codes(column.values, common(column.codes[items], np.append(starts, len(items)), -1))


def node_names(folded: Folded, keys: I64) -> list[str]:
    """The names that an export gives to some positions, by key. No two are equal."""
    batches = (folded.positions.boards(keys[at : at + _BATCH]) for at in range(0, len(keys), _BATCH))
    names = [board.notation for boards in batches for board in boards]
    if not folded.game.imported:
        return names
    own = list(map(unquote, names))
    return own if len(set(own)) == len(own) else names  # A file's node may be called what a merged one is.


def node_columns(folded: Folded, keys: I64, nodes: I64, groups: I64) -> dict[str, Column]:
    """Each node is seen as its group, if it has one."""
    own = dict(_own_columns(folded, keys, nodes))
    found = (*_label_columns(folded, nodes, groups, own.get("label")), *_play_columns(folded, nodes))
    columns = {name: column for name, column in found if column.values}
    for name, column in own.items():
        while name in columns and not _agree(columns[name], column):
            name = f"own_{name}"
        if column.values:
            columns.setdefault(name, column)
    return columns


def _agree(column: Column, own: Column) -> bool:
    return all(mine in (None, text) for text, mine in zip(column.texts(), own.texts(), strict=True))


def _own_columns(folded: Folded, keys: I64, nodes: I64) -> Iterator[tuple[str, Column]]:
    """An imported graph's attributes as its file had them, or else the space's."""
    game = folded.game
    derived = folded.folding.derived
    if not game.imported:
        for name, attribute in folded.space.attributes.items():
            yield name, column_from_codes(attribute.values, attribute.codes[nodes])
        return
    members = keys
    starts = np.arange(len(nodes))
    if derived:
        real, owners = derived.real_members(nodes)
        members = folded.real.keys[real]
        starts = owners.searchsorted(starts)
    for name, column in game.imported.graph.node_attributes.items():
        yield name, common_values(column, members, starts)


def _label_columns(folded: Folded, nodes: I64, groups: I64, own: Column | None) -> Iterator[tuple[str, Column]]:
    book = folded.folding.labels
    labels, made = folded.faces(nodes, groups)
    if folded.game.imported:
        texts = column_from_codes([label.text if label.collapse else None for label in book], labels).texts()
        captions = own.texts() if own else texts
        yield "label", Column.of(text or caption for text, caption in zip(texts, captions, strict=True))
    else:
        yield "label", column_from_codes([None if label.pattern == PLAIN else label.text for label in book], labels)
    yield "pattern", column_from_codes([label.pattern if label.collapse else None for label in book], labels)
    yield "step", column_from_codes([None, *map(str, range(1, folded.last_step + 1))], made)
    winners = folded.space.players if folded.game.has_players else ("solved", "failed")
    outcomes: dict[str | None, str] = {**dict(zip(SIDES, winners, strict=True)), "draw": "draw"}
    yield "outcome", column_from_codes([outcomes.get(label.outcome) for label in book], labels)
    if derived := folded.folding.derived:
        sizes = np.bincount(derived.real_members(nodes)[1]) * (derived.born_at[nodes] > 0)
        yield "members", Column.of(str(size) if size else None for size in sizes.tolist())


def _play_columns(folded: Folded, nodes: I64) -> Iterator[tuple[str, Column]]:
    """What the solver says. It knows no merged or contracted node."""
    movers = folded.space.movers[nodes]
    solution = folded.positions.solution
    real = nodes < len(solution.winners)
    winners, plies = (np.where(real, column[nodes * real], 0) for column in (solution.winners, solution.plies))
    if folded.game.has_players:
        yield "mover", column_from_codes([*folded.space.players, None], movers)
        won = winners == np.where(movers, win_for(1), win_for(0))
        yield "value", column_from_codes(["draw", "win", "loss"], np.select([~real, winners == 0, won], [-1, 0, 1], 2))
    counted = winners != 0 if folded.game.has_players else winners == win_for(0)
    yield "plies", column_from_codes(list(map(str, range(plies.max() + 1))), np.where(counted, plies, -1))
