"""Every family of games meets the core of the contract, and each optional part that it has."""

import json
import pickle
from functools import cache

import networkx as nx
import numpy as np
import pytest

import statefold
from statefold.engine.classes import Classes
from statefold.engine.positions import as_keys
from statefold.python_api.sources import game_of
from statefold.rules.board import EMPTY, Board, members
from statefold.rules.registry import FAMILIES, listings
from support.drawn_games import REVERSI, WAREHOUSE, drawn_game
from support.own_games import tic_tac_toe


def take_away():
    return statefold.space(
        (7, 0),
        lambda at: {f"take {n}": (at[0] - n, 1 - at[1]) for n in (1, 2) if n <= at[0]},
        mover=lambda at: at[1],
        outcome=lambda at: None if at[0] else "loss",
    )


def openspiel():
    pytest.importorskip("pyspiel")
    return statefold.openspiel("connect_four(rows=2,columns=3,x_in_row=3)")


OWN_GAMES = {
    "graph": lambda: nx.DiGraph([("a, b", "c@d"), ("e~", "c@d"), ("c@d", "f"), ("f", "c@d")]),
    "python": take_away,
    "python-board": tic_tac_toe,
    "openspiel": openspiel,
    "drawn-reversi": lambda: drawn_game(REVERSI),
    "drawn-warehouse": lambda: drawn_game(WAREHOUSE),
}
NAMES = [name for name, each in listings().items() if each.family in ("boards", "combinatorial", "puzzles")]
NAMES += ["nine-mens-morris-4v3", "chess-kqk", "chess-krkp", "chess-kppk", "go-l-group", "slim-1-9-3-structured"]
NAMES += OWN_GAMES
WIDTH = 12
PLIES = 40


@cache
def played(name):
    """A game, and some positions that random play reaches in it."""
    game = game_of(OWN_GAMES[name]() if name in OWN_GAMES else name)
    random = np.random.default_rng(0)
    layers = [random.permutation(next(game.starts()))[:WIDTH]]
    while len(layers[-1]) and len(layers) < PLIES:
        layers.append(random.permutation(game.expand(layers[-1]).children)[:WIDTH])
    return game, np.unique(np.concatenate(layers))


def moves_of(game, keys):
    counts, _, children = game.expand(keys)
    return np.repeat(keys, counts), children


def having(part):
    """The games that have an optional part, with their positions."""
    names = [name for name in NAMES if name in OWN_GAMES or getattr(game_of(name), part) is not None]

    @pytest.fixture(params=names)
    def games(request):
        game, keys = played(request.param)
        if getattr(game, part) is None:
            pytest.skip(f"It has no {part}.")
        return game, keys

    return games


any_game = having("expand")
with_board = having("board")
with_symmetries = having("symmetries")
with_attributes = having("attributes")
with_tiers = having("tiers")
with_obstacle = having("obstacle")


def test_every_family_is_tried():
    built_in = [name for name in NAMES if name not in OWN_GAMES]
    assert [family for family, game_named in FAMILIES.items() if not any(map(game_named, built_in))] == []


def test_moves_are_the_same_in_any_batch_and_stop_at_an_ending(any_game):
    game, keys = any_game
    counts, endings, children = game.expand(keys)
    assert (children.dtype, endings.dtype, counts.sum()) == (np.int64, np.uint8, len(children))
    assert children.min() >= 0
    assert not counts[endings != 0].any()
    halves = [game.expand(part) for part in (keys[:0], *np.array_split(keys, 2))]
    for whole, parts in zip((counts, endings, children), zip(*halves, strict=True), strict=True):
        assert whole.tolist() == np.concatenate(parts).tolist()
    assert set(game.movers(keys).tolist()) <= set(range(max(game.player_count, 1)))


def test_a_position_reads_back_from_its_notation(any_game):
    game, keys = any_game
    keys = keys[:: len(keys) // 60 + 1]
    notations = game.notations(keys)
    assert list(map(game.parse, notations)) == keys.tolist()
    assert not set("".join(notations)) & set(",@~")
    with pytest.raises(statefold.StatefoldError):
        game.parse("no such position")


def test_a_positions_moves_have_different_names(any_game):
    game, keys = any_game
    parents, children = moves_of(game, keys)
    assert len(set(zip(parents.tolist(), game.move_names(parents, children), strict=True))) == len(children)


def test_a_game_that_has_been_used_can_be_sent_to_a_worker(any_game):
    game, keys = any_game
    game.features.look(keys)
    copy = pickle.loads(pickle.dumps(Classes(game, None, "simple"))).game
    assert copy.fingerprint == game.fingerprint
    assert all(map(np.array_equal, copy.expand(keys), game.expand(keys)))
    assert copy.boards(keys) == game.boards(keys)


def test_cells_geometry_and_drawing_agree(with_board):
    game, keys = with_board
    board = game.board
    geometry = board.geometry
    points = range(len(geometry.names))
    assert board.kinds[0] == EMPTY
    assert board.cells(keys).shape == (len(keys), len(points))
    assert board.counts(keys).shape == (len(keys), len(board.counters))
    assert len(set(geometry.places)) == len(points) > 0
    assert [point.name for point in board.drawing.points[: len(points)]] == geometry.names
    assert geometry.symmetries[0] == tuple(points)
    for group in (*geometry.links, *geometry.lines, *geometry.sets.values()):
        assert set(group) <= set(points)
    drawn = {each.letter for each in (*board.drawing.kinds, *board.drawing.pieces)}
    assert {board.kinds[kind].letter for kind in np.unique(board.cells(keys))} <= drawn | {"."}


def test_a_boards_shortcuts_equal_what_its_cells_say(with_board):
    game, keys = with_board
    board = game.board
    by_cells = Board.occupancy(board, keys)
    assert [each.tolist() for each in board.occupancy(keys)] == [each.tolist() for each in by_cells]
    for player in (0, 1):
        assert board.piece_counts(keys, player).tolist() == [each.bit_count() for each in by_cells[player].tolist()]


def test_a_move_empties_its_source_and_fills_or_takes_from_its_target(with_board):
    game, keys = with_board
    parents, children = moves_of(game, keys)
    fills = np.array([kind.fills for kind in game.board.kinds])
    before = game.board.cells(parents)
    after = game.board.cells(children)
    sources, targets, taken, _ = game.motions(parents, children)
    leaving = np.flatnonzero(sources >= 0)
    landing = np.flatnonzero(targets >= 0)
    assert len(landing) > 0
    assert fills[before[leaving, sources[leaving]]].all()
    blocks = {kind.letter for kind in game.drawing.kinds if kind.covers}  # one may still cover the square that it left
    stays = fills & [kind.letter not in blocks for kind in game.board.kinds]
    assert not stays[after[leaving, sources[leaving]]].any()
    assert (fills[after[landing, targets[landing]]] | (targets == taken)[landing]).all()


def test_symmetries_keep_moves_endings_attributes_and_tiers(with_symmetries):
    game, keys = with_symmetries
    counts, endings, children = game.expand(keys)
    owners = np.repeat(np.arange(len(keys)), counts)
    for turn in map(np.array, range(min(len(game.symmetries), 16))):
        images = game.symmetries.apply(keys, turn)
        turned = game.expand(images)
        assert turned.endings.tolist() == endings.tolist()
        expected = game.symmetries.apply(children, turn)
        assert sorted(zip(owners, turned.children, strict=True)) == sorted(zip(owners, expected, strict=True))
    canonical = game.symmetries.canonical(keys)
    if game.attributes:
        for name, attribute in game.attributes(canonical).items():
            assert attribute.codes.tolist() == game.attributes(keys)[name].codes.tolist(), name
    if game.tiers:
        assert game.tiers(canonical).tolist() == game.tiers(keys).tolist()


def test_each_attribute_has_a_value_for_each_position(with_attributes):
    game, keys = with_attributes
    for name, attribute in game.attributes(keys).items():
        assert len(attribute.codes) == len(keys), name
        assert attribute.codes.max() < len(attribute.values), name


def test_no_move_lowers_a_tier(with_tiers):
    game, keys = with_tiers
    parents, children = moves_of(game, keys)
    assert (game.tiers(children) >= game.tiers(parents)).all()


def test_no_obstacle_denies_a_move(with_obstacle):
    game, keys = with_obstacle
    parents, children = moves_of(game, keys)
    step = len(parents) // 60 + 1
    assert set(map(game.obstacle, parents[::step].tolist(), children[::step].tolist())) == {None}
    if not game.many_starts:
        assert {game.obstacle(game.start, key) for key in keys[::8].tolist()} == {None}


@pytest.mark.parametrize("name", ["hanoi-3", "river-crossing", "8-puzzle", "go-l-group", "chess-kqk"])
def test_a_painted_pattern_marks_the_positions_that_look_like_it(folded, tmp_path, name):
    """The painting is one of the mover's pieces at the start, and an empty point."""
    positions = folded(name).real
    game = positions.game
    start = as_keys(game.start)
    occupancy = game.board.occupancy(start)
    empty = game.board.letters(start)[0].index(".")
    own = next(members(int(occupancy[game.movers(start)[0]][0])), empty + 1)
    painting = ["?"] * len(game.board.geometry.names)
    painting[own] = "m"
    painting[empty] = "."

    owners = np.array([-1 if kind.player is None else kind.player for kind in game.board.kinds])
    fills = np.array([kind.fills for kind in game.board.kinds])
    cells = game.board.cells(positions.keys)
    movers = game.movers(positions.keys)
    fits = np.zeros(len(cells), np.bool_)
    for turn in game.board.geometry.symmetries:
        fits |= (owners[cells[:, turn[own]]] == movers) & ~fills[cells[:, turn[empty]]]
    assert 0 < fits.sum() < len(fits)

    pattern = {"name": "painted", "root": {"board": {"cells": "".join(painting)}}, "collapse": "mark", "label": "Fits"}
    (tmp_path / "painted.json").write_text(json.dumps(pattern))
    labels = statefold.fold(name, recipe=tmp_path / "painted.json").labels()
    assert sum(label.count for label in labels) == fits.sum()
