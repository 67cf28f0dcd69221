"""SLIM against REO (Lawler and Selfridge): the paper's games and tables, the spaces of experience, and whole runs."""

from dataclasses import replace
from pathlib import Path
from random import Random

import pytest
from pydantic import TypeAdapter

from statefold.engine.positions import as_keys
from statefold.errors import BadInputError
from statefold.players.navigator import Navigator
from statefold.players.plain import RandomPlayer
from statefold.players.slim import printed
from statefold.players.slim.comparison import comparison
from statefold.players.slim.descent import descent, network
from statefold.players.slim.learner import Slim, SlimReport
from statefold.players.slim.reflection import Insight, reflect
from statefold.rules.game_files.definition import GameDefinition
from statefold.rules.game_files.game import BoardGame
from statefold.rules.registry import listings, load_game
from statefold.rules.slim.strategies import CORNER_PLANS, Constraint, SlimStrategy, experience, result_of
from statefold.rules.slim.tactics import PREFERENCES, tactic

PLAIN = Navigator(load_game("tic-tac-toe"))
CENTRAL = set(CORNER_PLANS[:6])


def trained(rules=PLAIN, seed=0, contests=Slim.contests, **options):
    slim, random = Slim(rules, options), Random(seed)
    for _ in range(contests):
        slim.practise(RandomPlayer(rules), random)
    return slim


def after(game):
    marks = {cell: "XO"[ply % 2] for ply, cell in enumerate(game)}
    return PLAIN.game.parse("".join(marks.get(cell, ".") for cell in "123456789"))


def replies(slim, game):
    chosen = {slim.choose(after(game), Random(seed)).child for seed in range(40)}
    return "".join(cell for cell in "123456789" if cell not in game and after(game + cell) in chosen)


def arrows(opponent, mechanism):
    insights = [insight for each in network(opponent).strategies for insight in each.children]
    return {f"{each.template}>{plan}" for each in insights if each.mechanism == mechanism for plan in each.plans}


@pytest.mark.parametrize(
    ("opponent", "opening", "with_the_centre_gone"),
    [("highly-structured", "5", "37"), ("structured", "3579", "37"), ("unstructured", "23456789", "234678")],
)
def test_the_three_opponents(opponent, opening, with_the_centre_gone):
    assert tactic("", "1", opponent).cells == opening
    assert tactic("5", "19", opponent).cells == with_the_centre_gone
    assert tactic("5", "13", opponent) == ("block", "2")
    assert tactic("52", "193", opponent) == ("win", "8")


def test_the_three_games_that_the_paper_draws_for_gac_1():
    constraint = Constraint("3", "258")
    naive, wary = (experience(SlimStrategy("193", each), "unstructured") for each in ((), (constraint,)))
    assert {"1597326", "159238"} <= set(naive)
    assert reflect("159238", [SlimStrategy("193")]).constraint == constraint
    assert "159238" not in wary
    assert "159823746" in wary
    assert result_of("159823746") == "draw"


@pytest.mark.parametrize(
    ("game", "known", "insight"),
    [
        ("1593748", ["193"], Insight("1593748", "PTM", "179", "193", ("197",))),
        ("1597326", ["153"], Insight("1597326", "GCD", "139", "153", ("139", "193"))),
        ("1593748", ["153"], Insight("1593748", "PGF", "179")),
        ("1593748", ["157", "193"], Insight("1593748", "PTM", "179", "193", ("197",))),
        ("153298", ["139"], Insight("153298", "PCA", "139", "139", constraint=Constraint("9", "258"))),
        ("153298", ["193"], None),
        ("1597326", ["193"], None),
        ("159823746", ["193"], None),
    ],
)
def test_reflection(game, known, insight):
    assert reflect(game, list(map(SlimStrategy, known))) == insight


def test_the_table_for_the_highly_structured_opponent():
    strategies = network("highly-structured").strategies
    assert {field: tuple(getattr(each, field) for each in strategies) for field in printed.SUMMARY} == printed.SUMMARY


def test_the_structured_opponent_gives_a_centre_feeders_teasers_and_mules():
    strategies = network("structured").strategies
    assert [each.kinship for each in strategies] == ["central"] * 6 + ["feeder"] * 2 + ["teaser"] * 4 + ["mule"] * 2
    assert [set(each.descendants) for each in strategies[:8]] == [CENTRAL - {plan} for plan in CORNER_PLANS[:8]]
    assert not any(each.descendants for each in strategies[8:])
    assert arrows("structured", "PTM") == {"193>197", "197>193", "139>137", "137>139", "179>173", "173>179"}
    assert len(arrows("structured", "GCD")) == 2 * 8


@pytest.mark.parametrize("opponent", PREFERENCES)
def test_a_network_is_closed_and_its_own_mirror_image(opponent):
    mirror = str.maketrans("243768", "427386")
    for mechanism in ("PTM", "GCD"):
        assert {arrow.translate(mirror) for arrow in arrows(opponent, mechanism)} == arrows(opponent, mechanism)
    learnable = {plan for each in network(opponent).strategies for plan in each.descendants}
    assert learnable == set(
        CORNER_PLANS[:10] if opponent == "unstructured" else CORNER_PLANS[: 6 if opponent == "structured" else 4]
    )
    assert all(len(SlimStrategy(plan).prongs) == 2 for plan in learnable)


def test_the_docs_list_each_difference_with_its_game():
    manual = (Path(__file__).parents[2] / "docs" / "slim.md").read_text()
    section = manual.split("## Differences from the paper")[1].split("\n## ")[0]
    rows = [line.strip("| ").split(" | ") for line in section.splitlines() if line.startswith("| ")][1:]
    assert rows == [
        [each.where, each.printed, each.computed, ", ".join(each.games[:8]) + " ..." * (len(each.games) > 8)]
        for each in comparison().differences
    ]
    assert f"Of {comparison().checked} " in section
    assert all(each.games for each in comparison().differences)


def test_a_changed_figure_or_a_missing_row_is_noticed(monkeypatch):
    known = comparison().differences
    monkeypatch.setitem(printed.SUMMARY, "losses", (1, *printed.SUMMARY["losses"][1:]))
    monkeypatch.setattr(printed, "TABLE", printed.TABLE[:-1])
    found = [
        (each.where, each.printed, each.games) for each in comparison.__wrapped__().differences if each not in known
    ]
    assert found == [
        ("Highly structured, GAC 1, losses", "1", ("1593748", "1597326")),
        ("Table 1, GAC 14", "no row", ("174958",)),
    ]


@pytest.mark.parametrize("opponent", PREFERENCES)
def test_each_space_holds_exactly_its_games(opponent):
    for each in network(opponent).strategies:
        rules = Navigator(load_game(each.space))

        def paths(key, rules=rules):
            return [(key, *rest) for child in rules.state(key).children for rest in paths(child)] or [(key,)]

        games = experience(SlimStrategy(each.plan), opponent)
        assert set(paths(rules.game.start)) == {tuple(after(g[:i]) for i in range(len(g) + 1)) for g in games}
        assert each.space not in listings()


def test_a_space_folds_with_real_boards(folded):
    real = folded("slim-1-9-3-highly-structured").real
    ends = real.game.boards(real.keys[real.space.endings != 0])
    assert sorted(board.cells for board in ends) == ["X.OOO.XXX", "XOX.OXO.X"]


@pytest.mark.parametrize(
    ("name", "message"),
    [
        ("slim-1-9-3-structure", "Did you mean 'slim-1-9-3-structured'"),
        ("slim-1-1-3-structured", "three different cells"),
        ("slim-1-2-9-structured", "does not make a fork"),
    ],
)
def test_a_bad_name_is_explained(name, message):
    with pytest.raises(BadInputError, match=message):
        load_game(name)


@pytest.mark.parametrize("root", CORNER_PLANS)
def test_practice_learns_what_the_descent_says(root):
    report = trained(contests=250, strategy=root).report()
    assert {each.plan: set(each.constraints) for each in report.strategies} == {
        each.plan: set(each.constraints) for each in descent(root, "structured").known
    }


def test_a_run_is_seeded_and_survives_json():
    slim, adapter = trained(seed=3, opponent="unstructured"), TypeAdapter(SlimReport)
    report = slim.report()
    assert report == trained(seed=3, opponent="unstructured").report() != trained(opponent="unstructured").report()
    assert adapter.validate_json(adapter.dump_json(report)) == report
    fresh = Slim(PLAIN, {"opponent": "unstructured"})
    fresh.load_memory(slim.dump_memory())
    assert fresh.report() == replace(report, discoveries=[])


def test_it_is_blind_to_a_threat_until_it_has_lost_to_it():
    options = {"strategy": "139", "opponent": "highly-structured"}
    naive, wary = trained(contests=0, **options), trained(contests=1, **options)
    assert (replies(naive, "1532"), replies(wary, "1532")) == ("9", "8")
    objection, block = wary.choose(after("1532"), Random(0), explained=True).thoughts
    assert "once lost to the line b3-b2-b1" in objection.text
    assert objection.strokes == block.strokes == ((1, 4, 7),)
    assert replies(naive, "1238") == "9"
    assert replies(naive, "1438") == "2"


def test_it_plays_and_explains_any_position(folded):
    slim, real = trained(), folded("tic-tac-toe").real
    for key in real.keys[real.space.endings == 0].tolist():
        decision = slim.choose(key, Random(key), explained=True)
        assert decision.child == slim.choose(key, Random(key)).child
        assert decision.child in PLAIN.state(key).children
        assert decision.why == decision.thoughts[-1].text


def test_a_plan_s_concept_is_the_board_before_its_fork():
    (pattern,), sight = trained(contests=0).learned(), PLAIN.game.features
    assert sight.shows(pattern.concept, sight.look(as_keys(after("1597"), after("1357")))).tolist() == [True, False]


def test_it_knows_tic_tac_toe_however_it_is_written():
    # Three numbers that add up to 15, laid in a row.
    written = PLAIN.game.definition.model_dump(exclude_defaults=True)
    triples = [(a, b, 15 - a - b) for a in range(1, 10) for b in range(a + 1, 10) if b < 15 - a - b < 10]
    board = {"points": {f"n{n}": (n, 0) for n in range(1, 10)}, "lines": [[f"n{n}" for n in each] for each in triples]}
    fifteen = BoardGame(GameDefinition.model_validate(written | {"name": "fifteen", "board": board}))
    for game in (fifteen, load_game("mnk-3-3-3")):
        rules, sight = Navigator(game), game.features
        slim = trained(rules, contests=0)
        opening = slim.choose(game.start, Random(0)).child
        replies = [slim.choose(key, Random(0), explained=True) for key in rules.state(opening).children]
        # Only the opposite corner blocks its second step.
        assert sum("step 2" in each.why for each in replies) == 7
        (cells,) = (sign.cells for sign in slim.learned()[0].concept.signs)
        lines = ["".join(sorted(cells[point] for point in line)) for line in sight.geometry.lines]
        assert lines.count("..m") == 2
        assert trained(rules).dump_memory() == trained().dump_memory()


@pytest.mark.parametrize(
    "name", ["lose-tic-tac-toe", "three-mens-morris", "achi", "connect-four-4x4", "hexapawn", "slim-1-9-3-structured"]
)
def test_other_games_are_refused(name):
    with pytest.raises(BadInputError, match="SLIM plays only tic-tac-toe"):
        Slim(Navigator(load_game(name)), {})


@pytest.mark.parametrize(
    ("options", "message"),
    [({"oponent": "x"}, "'opponent'"), ({"opponent": "perfect"}, "no opponent called"), ({"strategy": "19"}, "three")],
)
def test_a_bad_option_is_explained(options, message):
    with pytest.raises(BadInputError, match=message):
        Slim(PLAIN, options)
