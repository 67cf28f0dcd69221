"""Making, solving and playing Go problems."""

import numpy as np

from statefold.engine.classes import Classes
from statefold.engine.enumeration import enumerate_space
from statefold.engine.positions import Positions, SolvedSpace, as_keys
from statefold.formats.go_problems import GoProblem
from statefold.rules.go.game import GoGame


def game_of(board, **fields):
    return GoGame(GoProblem(family="go", board=board, **fields))


def solved(game, symmetry="on"):
    classes = Classes(game, None, symmetry, real=symmetry == "off")
    return Positions(classes, SolvedSpace.of(*enumerate_space(classes)))


def statuses(positions):
    status = positions.space.attributes["status"]
    return np.array(status.values)[status.codes]


def moves(game, key):
    children = game.expand(as_keys(key)).children
    return dict(zip(game.move_names(np.full_like(children, key), children), children.tolist(), strict=True))


def after(game, *names):
    key = game.start
    for name in names:
        key = moves(game, key)[name]
    return key


def status_after(positions, *names):
    return statuses(positions)[positions.nodes(as_keys(after(positions.game, *names)))[0]]
