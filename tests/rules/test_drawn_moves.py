"""Game files whose moves are drawn: the kernel against a plain interpreter, and what people read and type."""

from math import comb
from random import Random

import numpy as np
import pytest

import statefold
from statefold.documents import as_yaml
from statefold.engine.estimates import size_of
from statefold.engine.positions import as_keys
from statefold.errors import BadInputError
from statefold.links import packed
from statefold.outcomes import DRAWN, FIRST_WINS, OPEN, SECOND_WINS
from statefold.rules.drawn import listed_keys
from statefold.rules.drawn.definition import DrawnDefinition
from statefold.rules.drawn.game import DrawnGame
from statefold.rules.measures.notation import parse_term
from statefold.rules.registry import linked_game, load_game
from support.drawn_games import REVERSI, WAREHOUSE, drawn_game, random_file
from support.picture_player import PicturePlayer

OUTCOMES = {None: OPEN, "first": FIRST_WINS, "second": SECOND_WINS, "draw": DRAWN}


def file_of(rows, moves, endings="", pieces="{letter: O, name: counter}", board="", players="[Left, Right]"):
    return (
        f"name: mine\ntitle: Mine\nplayers: {players}\npieces: [{pieces}]\n"
        f"board: {{rows: '{rows}', {board}}}\nmoves: [{moves}]\nendings: [{endings}]\n"
    )


def names_at(game, key):
    children = game.expand(as_keys(key)).children
    return game.move_names(np.full_like(children, key), children)


def compare_with_interpreter(seed):
    """Returns how many moves were compared."""
    random = Random(seed)
    players = (PicturePlayer(random_file(random)) for _ in range(100))
    plain = next(each for each in players if len(each.play(*each.start)[1]) > 1)
    game = DrawnGame(DrawnDefinition.model_validate(plain.data))
    waiting = [(game.start, plain.start)]
    compared = 0
    for _ in range(6):
        if not waiting:
            break
        key, position = waiting.pop(random.randrange(len(waiting)))
        ending, expected = plain.play(*position)
        _, endings, children = game.expand(as_keys(key))
        found = list(zip(game.board.letters(children), game.movers(children).tolist(), strict=True))
        shown = {(plain.letters(pieces), mover): (pieces, mover) for pieces, mover in expected}
        assert (endings[0], sorted(found)) == (OUTCOMES[ending], sorted(shown)), (seed, game.written(key))
        assert list(map(game.parse, game.notations(children))) == children.tolist(), seed
        assert len(set(names_at(game, key))) == len(children), seed
        assert children.max(initial=0) < game.key_count, seed
        if game.tiers:
            assert (game.tiers(children) >= game.tiers(as_keys(key))).all(), seed
        for image, turned in zip(
            game.symmetries.images(as_keys(key))[0], game.symmetries.images(children).T, strict=True
        ):
            _, its_endings, its_children = game.expand(as_keys(image))
            assert (its_endings[0], sorted(its_children)) == (endings[0], sorted(turned)), seed
        waiting += [(child, shown[look]) for child, look in zip(children.tolist(), found, strict=True)]
        compared += len(children)
    return compared


@pytest.mark.parametrize("seeds", [range(25), pytest.param(range(25, 125), marks=pytest.mark.thorough)])
def test_random_games_play_as_their_pictures_say(seeds):
    assert sum(map(compare_with_interpreter, seeds)) > 10 * len(seeds)


def test_random_games_play_the_same_with_listed_keys(monkeypatch):
    monkeypatch.setattr("statefold.rules.drawn.game.MOST_KEYS", 0)
    monkeypatch.setattr(listed_keys, "MOST_POSITIONS", 3_000)
    compared = 0
    for seed in range(12):
        try:
            compared += compare_with_interpreter(seed)
        except BadInputError as refusal:
            if "too large" not in refusal.message:
                raise
    assert compared > 60


PLACE = "{before: ., after: O}"
DOMINOES = (
    "{by: first, before: .., after: OO, directions: [down]}, {by: second, before: .., after: OO, directions: [right]}"
)
STONES = "{letter: X, name: stone, owner: first}, {letter: O, name: stone, owner: second}"


def test_drawn_tic_tac_toe_is_the_built_in_one(tmp_path):
    line = "{when: pattern, picture: mmm, directions: [right, down, down-right, down-left]}"
    text = file_of(".../.../...", "{before: ., after: m}", line + ", {when: no-move, result: draw}", STONES)
    (tmp_path / "mine.yaml").write_text(text)
    drawn, built_in = (statefold.fold(name) for name in (tmp_path / "mine.yaml", "tic-tac-toe"))
    assert drawn.steps == built_in.steps
    assert len(drawn_game(text).board.geometry.lines) == 8


@pytest.mark.parametrize(
    ("text", "count"),
    [
        (file_of("OO/OO/OO", "{before: O, after: ., clears: [right]}"), 6),
        (file_of("OOO/OOO/OOO", "{before: O, after: ., clears: [right, up]}"), 2),
        (file_of("..../..../..../....", "{before: .., after: OO}"), 8),
        (file_of("..../..../..../....", DOMINOES), 4),
        (file_of("./OO/OOO/OOOO", "{before: OO., after: ..O}, {before: O., after: .O}", board="grid: triangular"), 6),
        (file_of("-../.../..-", "{before: .., after: OO}", board="grid: hexagonal"), 12),
        (
            file_of(
                "O.../..../..../....", "{before: O., after: .O, directions: [up-left, up-right, down-left, down-right]}"
            ),
            4,
        ),
        (file_of("VV./VV./...", "{before: V., after: .V}", pieces="{letter: V, name: bar, covers: V/V}"), 4),
    ],
    ids=["heaps", "bite", "cram", "domineering", "triangle", "hexagon", "one-colour", "blocks"],
)
def test_symmetries_follow_from_the_pictures(text, count):
    assert len(drawn_game(text).symmetries) == count


def test_a_game_is_the_same_from_its_link_and_its_download():
    game = drawn_game(REVERSI)
    for copy in (linked_game(packed(game.document)), drawn_game(as_yaml(game.document))):
        assert (copy.document, copy.fingerprint, copy.start) == (game.document, game.fingerprint, game.start)


def test_the_rules_and_moves_in_words():
    assert drawn_game(WAREHOUSE).rules == (
        "You may move the keeper one step up, down, left or right. "
        "You may push a box one step with the keeper, up, down, left or right. "
        "The puzzle is solved if no boxes are off the goal (a1, b1)."
    )
    moves = "{before: m., after: .m}, {before: mt., after: ..m}, {before: .., after: mm}, {before: t, after: .}"
    game = drawn_game(file_of("XO./...", moves, pieces=STONES))
    assert sorted(names_at(game, game.start)) == ["a1+b1", "a2-a1", "a2xc2", "b1+c1", "c1+c2", "xb2"]


def test_a_move_that_fits_nowhere_is_counted_so():
    assert drawn_game(file_of("...", f"{PLACE}, {{before: ...., after: OOOO}}")).fits == [6, 0]


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("..../.BW./.WB./....", "it does not say who moves. Add ':b' for Black or ':w' for White"),
        ("..../.BW./.WB./....:red", "'red' is not a player"),
        ("..../.BW./.WB.:b", "the board has 16 points, and this gives 12"),
        ("..../.BQ./.WB./....:b", "'Q' is not a piece. Use B, W or a dot"),
        ("..../.BW./..../....:b", "cannot arise: it has 2 of B and W, and there are never fewer than 4"),
    ],
)
def test_a_bad_position_says_why(text, message):
    with pytest.raises(BadInputError, match=message):
        drawn_game(REVERSI).parse(text)


BAR = "{letter: V, name: bar, covers: V/V}"


@pytest.mark.parametrize(
    ("text", "line", "message"),
    [
        (file_of("..X", PLACE), 5, "'X' means nothing here"),
        (file_of("##", PLACE), 5, "the board has no points"),
        (file_of("/".join(["." * 15] * 15), PLACE), 5, "225 points, and the most is 200"),
        (file_of("V./..", "{before: V, after: .}", pieces=BAR), 5, "the bar at a2 does not have its shape"),
        (file_of("..", PLACE, board="areas: {goal: [a9]}"), 5, "no point called 'a9'"),
        (file_of("..", PLACE, pieces=f"{BAR}, {BAR}"), 4, "two kinds of piece have the letter V"),
        (file_of("..", "{before: .., after: O}"), 6, "differ in size"),
        (file_of("..", "{before: O.*, after: O*.}"), 6, "run in the same place"),
        (file_of("..", "{before: O, after: O}"), 6, "changes nothing"),
        (file_of("..", "{before: ., after: m}"), 6, "no piece has `owner: first`"),
        (file_of("..", "{before: ., after: O, to: gaol}"), 6, "no area called 'gaol'"),
        (file_of("..", "{before: .., after: OO, directions: [up]}", board="grid: hexagonal"), 6, "no direction 'up'"),
        (file_of("..", "{before: ., after: O, clear: [up]}"), 6, "Did you mean 'clears'"),
        (file_of("..", PLACE, "{when: count, pieces: [O]}"), 7, "needs `at_least` or `at_most`"),
        (file_of("..", PLACE, "{when: no-move, picture: O}"), 7, "has no `picture`"),
        (file_of("..", PLACE, players="null"), 7, "a puzzle needs an ending that wins"),
    ],
    ids=lambda value: "" if "\n" in str(value) else None,
)
def test_a_bad_file_says_what_is_wrong_and_where(text, line, message):
    with pytest.raises(BadInputError, match=message) as refusal:
        drawn_game(text)
    assert refusal.value.line == line


def test_62_free_points_have_keys_without_a_list():
    rows = "/".join(["O" * 20] * 3 + ["OO"])
    game = drawn_game(file_of(rows, "{before: O, after: .}", "{when: no-move}", players="null"))
    assert game.start == 2**62 - 1
    assert len(names_at(game, game.start)) == 62


def test_chomp_8x8_has_every_staircase():
    game = linked_game("chomp-8x8")
    assert len(set(game.board.letters(game.listed_keys))) == comb(16, 8) - 1
    assert len(game.symmetries) == 2
    children = game.expand(as_keys(game.start)).children
    assert (game.start, children.tolist()) == (0, list(range(3, 129, 2)))
    with pytest.raises(BadInputError, match="cannot arise: play does not reach it"):
        game.parse("/".join(["C" * 8] * 7 + ["P.CCCCCC"]) + ":l")
    with pytest.raises(BadInputError, match="cannot arise: play does not reach it"):
        game.parse(game.written(game.start).replace(":l", ":r"))


def ending_on(rows):
    """Amazons in small: a queen steps, and then its player burns a square beside it."""
    pieces = "{letter: W, name: queen, owner: first}, {letter: B, name: queen, owner: second}, {letter: A, name: ash}"
    moves = "{before: m.., after: .mA}, {before: m., after: Am}, {before: mt, after: .m}, {before: mm., after: mmm}"
    return file_of(rows, moves, pieces=pieces)


def test_an_ending_on_64_squares_plays_as_it_does_between_walls(tmp_path):
    open_part = ["W...", ".A..", "..AB", "W.B."]
    for name, filler in {"wide": "A", "walled": "#"}.items():
        rows = [row + filler * 4 for row in open_part] + [filler * 8] * 4
        (tmp_path / f"{name}.yaml").write_text(ending_on("/".join(rows)))
    wide, walled = (load_game(tmp_path / f"{name}.yaml") for name in ("wide", "walled"))
    assert walled.listed_keys is None
    assert size_of(wide).positions == size_of(walled).positions == len(wide.listed_keys) > 1_000
    steps = [statefold.fold(tmp_path / f"{name}.yaml", symmetry="off").steps for name in ("wide", "walled")]
    assert steps[0] == steps[1]
    terms = list(map(parse_term, ["my_moves", "their_moves", "my_safe_moves", "their_safe_moves"]))
    values = [game.measurer.values(terms, game.expand(as_keys(game.start)).children, 0) for game in (wide, walled)]
    assert values[0].tolist() == values[1].tolist()


def test_listed_keys_do_not_depend_on_the_hash(monkeypatch):
    def positions():
        listed_keys._list_boards.cache_clear()
        game = drawn_game(file_of("OOO/OOO/OOO", "{before: O, after: ., clears: [right]}"))
        return game.notations(np.sort(game.listed_keys))

    monkeypatch.setattr("statefold.rules.drawn.game.MOST_KEYS", 0)
    usual = positions()
    hashing_tables = listed_keys._hashing_tables

    def clashing_at_first(rules, boards, seed):
        tables = hashing_tables(rules, boards, seed)
        values = tables.values.reshape(-1, 9)
        values[1, 5] = values[1, 5] if seed else values[1, 1] + values[1, 2]
        return tables

    monkeypatch.setattr(listed_keys, "_hashing_tables", clashing_at_first)
    assert positions() == usual


def test_pictures_that_lie_in_too_many_ways_are_refused_by_line(tmp_path):
    slides = ", ".join(["{before: O.*., after: ..*O}"] * 40)
    file = tmp_path / "slides.yaml"
    file.write_text(file_of("/".join(["O" + "." * 13] * 14), slides))
    with pytest.raises(BadInputError, match=r"slides.yaml, line 6: moves.\d+: .* too many ways") as refusal:
        load_game(file)
    assert refusal.value.line == 6
