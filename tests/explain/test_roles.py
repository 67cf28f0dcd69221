"""The roles of moves: the named ones against a plain statement of them, and tests on measures."""

import random

import numpy as np
import pytest
from pydantic import ValidationError

from statefold.errors import BadInputError, TooLargeError
from statefold.rules.features.move_roles import MAX_ROLES, MoveRoles
from statefold.rules.features.plans import Plan
from statefold.rules.features.role_words import RoleWords
from statefold.rules.features.roles import DEFINITIONS, ROLE_NAMES
from statefold.rules.measures.criteria import Criterion
from statefold.rules.registry import load_game


def roles_by_move(game, position, roles=ROLE_NAMES):
    children = game.expand(np.array([game.parse(position)])).children
    parents = np.full_like(children, game.parse(position))
    found = MoveRoles(game.measurer, roles, parents, children).of_each_move()
    return dict(zip(game.move_names(parents, children), found, strict=True))


@pytest.mark.parametrize(
    ("name", "position", "move", "has", "lacks"),
    [
        ("tic-tac-toe", "XX.OO....", "c3", {"closes"}, {"blocks"}),
        ("tic-tac-toe", "XX.OO....", "c2", {"blocks"}, {"closes", "forks"}),
        ("tic-tac-toe", "XOXO.....", "c1", {"forks", "threatens", "makes-two"}, {"blocks", "keeps-apart"}),
        ("tic-tac-toe", "O...X....", "c1", {"reflects", "keeps-apart"}, {"makes-two"}),
        ("pong-hau-ki", "B.WBW:w", "c1-c3", set(), {"traps"}),
        ("five-mens-morris", "B..WWB.WWBWB....:w", "b3-a3", {"opens"}, {"closes", "keeps-mill", "threatens"}),
        ("five-mens-morris", "B..WWBW.WBWB....:w", "a3-b3xd4", {"closes", "takes-blocker"}, {"opens"}),
        ("five-mens-morris", "B..WWBW.WBWB....:w", "a3-b3xa5", {"closes"}, {"takes-blocker"}),
        ("five-mens-morris", "B..WWB.WWBWB....:b", "a5-a3", {"guards"}, {"blocks", "covers"}),
    ],
)
def test_roles(name, position, move, has, lacks):
    roles = roles_by_move(load_game(name), position)[move]
    assert has <= roles
    assert not lacks & roles


class PlainBoard:
    """One position as sets of points, for the player who makes a move."""

    def __init__(self, game, key, player):
        self.game = game
        self.geometry = game.board.geometry
        cells = game.board.cells(np.array([key]))[0].tolist()
        self.mine, self.theirs, self.empty = (
            {point for point, kind in enumerate(cells) if kind == wanted} for wanted in (1 + player, 2 - player, 0)
        )
        self.in_hand = game.board.hands(np.array([key]))[0, player]
        self.lines = list(map(set, self.geometry.lines))

    def next_to(self, points):
        return {other for point in points for other in self.geometry.neighbours[point]}

    def mills(self, pieces):
        return {point for line in self.lines if line <= pieces for point in line}

    def last_points(self, pieces):
        return {point for line in self.lines if len(line - pieces) == 1 for point in line - pieces}

    def can_fill(self, gap, line):
        rules = self.game.definition
        if rules.gravity:
            return not any(self.geometry.supports[gap] >> point & 1 for point in self.empty)
        if self.in_hand or "slide" not in rules.phases:
            return True
        spare = self.mine - line
        return bool(spare if len(self.mine) <= (rules.flying or 0) else spare & self.next_to([gap]))

    def threats(self):
        gaps = [(gap, line) for line in self.lines for gap in line & self.empty if line - self.mine == {gap}]
        return {gap for gap, line in gaps if self.can_fill(gap, line)}


def plain_roles(old, new):
    target = new.mine - old.mine
    source = old.mine - new.mine
    closes = target & new.mills(new.mine)
    opens = source & old.mills(old.mine)
    new_threats = new.threats() - old.threats()
    return {
        "closes": closes,
        "opens": opens,
        "takes-blocker": (old.theirs - new.theirs) & old.last_points(old.mine),
        "forks": new_threats and len(new.threats()) > 1,
        "threatens": new_threats and not closes and not opens,
        "holds-back": old.threats() and not closes,
        "blocks": target & old.last_points(old.theirs),
        "guards": target & old.next_to(old.mills(old.theirs)),
        "keeps-mill": source and old.mills(old.mine) and not opens,
        "traps": target & new.next_to(new.theirs) and not new.next_to(new.theirs) & new.empty,
    }


@pytest.mark.parametrize(
    ("name", "seen"),
    [
        ("tic-tac-toe", "forks"),
        ("connect-four-4x4", "threatens"),
        ("achi", "holds-back"),
        ("pong-hau-ki", "traps"),
        ("five-mens-morris", "takes-blocker"),
        ("nine-mens-morris-4v3", "threatens"),
    ],
)
def test_named_roles_agree_with_a_plain_statement_of_them(name, seen):
    game = load_game(name)
    chance = random.Random(1)
    key = game.start
    moves = []
    for _ in range(150):
        children = game.expand(np.array([key])).children.tolist()
        moves += [(key, child) for child in children[:8]]
        key = chance.choice(children) if children else game.start
    parents, children = np.array(moves).T.copy()
    found = MoveRoles(game.measurer, ROLE_NAMES, parents, children).of_each_move()
    assert any(seen in roles for roles in found)
    for move, mover, roles in zip(moves, game.movers(parents).tolist(), found, strict=True):
        plain = plain_roles(*(PlainBoard(game, key, mover) for key in move))
        assert roles & plain.keys() == {role for role, holds in plain.items() if holds}


def test_every_name_is_defined():
    assert DEFINITIONS.keys() == set(ROLE_NAMES)


@pytest.mark.parametrize(
    ("test", "words", "moves"),
    [
        (
            {"measure": "change(steps(my(king), their(king)))", "at_most": -1},
            "gets its king nearer to the enemy king",
            {"Ka2", "Kb2"},
        ),
        (
            {"measure": "change(count(their(king) & attacked(my(rook))))", "at_least": 1},
            "moves so that the enemy king is now attacked by its rook",
            {"Rd1+", "Rh8+"},
        ),
        ({"measure": "count(played & my(king))", "at_least": 1}, "moves its king", {"Ka2", "Kb1", "Kb2"}),
    ],
)
def test_a_role_may_be_a_test_on_any_measure(test, words, moves):
    game = load_game("chess-krk")
    role = Criterion(**test)
    found = roles_by_move(game, "3k4/8/8/8/8/8/8/K6R w", [role])
    assert {move for move, roles in found.items() if roles} == moves
    assert RoleWords(game.measurer.tables, 0).role(role) == words


def test_many_roles_are_told_apart_up_to_a_limit():
    game = load_game("tic-tac-toe")
    roles = [Criterion(measure="lines('m..')", at_least=-low, at_most=3) for low in range(MAX_ROLES - 1)]
    roles.append(Criterion(measure="lines('m..')", at_least=3))
    found = roles_by_move(game, ".........", roles)
    assert (found["b1"], found["a1"], found["b2"]) == (set(roles[:-1]), set(roles), {roles[-1]})
    with pytest.raises(TooLargeError, match="different roles"):
        roles_by_move(game, ".........", [*roles, "closes"])


def test_a_role_for_another_game_is_refused():
    with pytest.raises(BadInputError, match="no set of points called 'edge'"):
        roles_by_move(load_game("hexapawn"), "BBB...WWW:w", [Criterion(measure="count(place(edge))", at_least=1)])


def test_a_plan_keeps_its_roles_in_one_order_and_refuses_others():
    test = {"measure": "change( count(theirs) )", "at_most": -1}
    plan = Plan(attack=[{"roles": [test, "forks", "closes", test]}])
    assert plan.model_dump(mode="json", exclude_defaults=True) == {
        "attack": [{"roles": ["closes", "forks", {"measure": "change(count(theirs))", "at_most": -1}]}]
    }
    for role, message in (("wins", "closes"), ({"measure": "mine", "at_least": 1}, "not a number")):
        with pytest.raises(ValidationError, match=message):
            Plan(attack=[{"roles": [role]}])
