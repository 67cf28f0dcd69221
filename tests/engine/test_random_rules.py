"""Random game files, against the literal referee."""

from collections import Counter
from itertools import combinations, permutations
from random import Random

import numpy as np
import pytest

from statefold.engine.classes import Classes
from statefold.engine.enumeration import enumerate_space
from statefold.engine.folding.loading import built_in_recipe
from statefold.outcomes import DRAWN, winner_of
from statefold.rules.game_files.definition import GameDefinition
from statefold.rules.game_files.game import BoardGame
from statefold.rules.registry import catalogue_game
from statefold.rules.symmetry import usable_symmetries
from statefold.settings import Settings
from statefold.storage.foldings import FoldingSpec, FoldingStore
from support.referee import judge, position_of

POINTS = {name: (i % 3, i // 3) for i, name in enumerate("abcdefg")}
MIRROR = dict(zip("abcdefg", "cbafedg", strict=True))


def random_rules(random):
    def chance(odds=0.35):
        return random.random() < odds

    def some(choices, least, most, *, mirrored=0.7):
        """Often symmetric, so that a rule which the symmetries overlook is caught."""
        found = random.sample(list(choices), random.randint(least, most))
        images = [MIRROR[each] if isinstance(each, str) else tuple(map(MIRROR.get, each)) for each in found]
        return found + images * chance(mirrored)

    def ending(**more):
        return {"result": random.choice(["win", "loss", "loss", "draw"]), "kind": random.choice([None, "k"]), **more}

    def arrows():
        return {side: some(permutations(POINTS, 2), 0, 4) for side in ("first", "second")}

    phases = random.choice([["place"], ["slide"], ["place", "slide"], ["place", "slide"]])
    slides, pieces = "slide" in phases, random.randint(2, 4 if "place" in phases else 3)
    capture = random.choice([None, "line", "line", "displacement" if slides else None])
    lines = some(combinations(POINTS, 2), 0, 3, mirrored=1) + some(combinations(POINTS, 3), 1, 3, mirrored=1)
    board = {"points": POINTS, "links": some(combinations(POINTS, 2), 2, 6, mirrored=1), "lines": lines}
    counted = slides or capture or chance()
    options = {
        "pieces": counted and pieces,
        "capture": capture,
        "mills": capture == "line"
        and {
            "take_from_mill": random.choice(["last-resort", "always", "never"]),
            "double_takes": random.randint(1, 2),
            "on_last_placement": chance(0.7),
        },
        "flying": slides and chance() and random.randint(1, 3),
        "gravity": not slides and not capture and chance(0.6),
        "banned_openings": "place" in phases and chance() and some("abdeg", 1, 1),
        "blocked_while_placing": len(phases) == 2 and chance(),
        "misere": chance(),
        "conditions": slides
        and [
            {"from": some(POINTS, 0, 2), "to": some(POINTS, 0, 2), "beside": beside}
            for beside in random.sample(["enemy", "friend", "no-enemy", "no-friend"], random.choice([0, 0, 1, 2]))
        ],
        "start": "place" not in phases and "".join(random.sample(("BW" * pieces).ljust(7, "."), 7)) + ":b",
    }
    board |= {"one_way": arrows()} if chance() else {}
    board |= {"attacks": arrows()} if capture == "displacement" and chance(0.5) else {}
    endings = {
        "line_made": "place" in phases and chance() and ending(),
        "point_reached": "place" in phases and chance() and ending(first=some(POINTS, 1, 1), second=some(POINTS, 0, 1)),
        "too_few_pieces": counted and chance() and ending(pieces=random.randint(0, pieces - 1)),
        "board_full": chance() and ending(),
        "no_move": ending(),
    }
    return GameDefinition.model_validate(
        {"name": "random", "title": "Random", "players": catalogue_game("achi").definition.players}
        | {"board": board, "phases": phases, "endings": {name: each for name, each in endings.items() if each}}
        | {name: value for name, value in options.items() if value}
    )


@pytest.mark.parametrize("seeds", [range(start, start + 40) for start in (0, 40, 80)])
def test_the_generator_equals_the_referee_and_no_reachable_position_is_denied(seeds):
    for seed in seeds:
        random = Random(seed)
        rules = random_rules(random)
        game = BoardGame(rules)
        _, keys = enumerate_space(Classes(game, None, "off", real=True))
        for key in random.sample(keys.tolist(), min(len(keys), 50)):
            own = np.array([key])
            board, (_, (ending,), children) = game.boards(own)[0], game.expand(own)
            winner, expected = judge(rules, position_of(rules, board))
            assert ("draw" if ending & DRAWN else winner_of(ending)) == winner, (seed, board)
            assert Counter(position_of(rules, each) for each in game.boards(children)) == Counter(expected), seed
            assert len(set(game.move_names(np.full_like(children, key), children))) == len(children), seed
            assert (game.parse(board.notation), game.obstacle(game.start, key)) == (key, None), seed

        whole = game.expand(keys)
        for turn in range(1, min(len(game.symmetries), 4)):
            turned = game.expand(game.symmetries.apply(keys, np.array(turn)))
            assert turned.endings.tolist() == whole.endings.tolist(), seed
            assert sorted(turned.children) == sorted(game.symmetries.apply(whole.children, np.array(turn))), seed


def test_the_default_recipe_agrees_with_the_solver(tmp_path):
    library = FoldingStore(Settings(home=tmp_path))
    for seed in range(20):
        folded = library.fold(
            FoldingSpec.of(BoardGame(random_rules(Random(seed))), None, "on", built_in_recipe("default"))
        )
        groups, winners = folded.folding.groups, folded.positions.solution.winners
        for node, winner in enumerate(winners.tolist()):
            outcomes = [folded.folding.labels[groups.labels[group]].outcome for group in groups.at(node)]
            assert set(outcomes) <= {None, ["draw", "first", "second"][winner]}, seed
            # A start that somebody wins folds all the way.
            assert node != folded.space.starts[0] or not winner or folded.space.endings[node] or any(outcomes), seed
    library.close()


def test_the_symmetries_are_every_renaming_that_keeps_the_joins():
    random, places = Random(0), list(POINTS.values())[:5]
    for _ in range(60):
        shapes = random.choices([(frozenset, 2), (frozenset, 3), (tuple, 2), (tuple, 1)], k=random.randint(0, 4))
        joins = {(random.choice("ab"), kind(random.sample(range(5), size))) for kind, size in shapes}
        expected = [
            turn
            for turn in permutations(range(5))
            if joins == {(role, type(members)(turn[point] for point in members)) for role, members in joins}
        ]
        assert usable_symmetries(places, list(joins)) == (expected, True)
