"""Hoyle (Epstein and Gelfand): each Advisor of table 1, the pattern store, AWL, and whole runs."""

import json
from functools import cache
from random import Random

import pytest
from pydantic import TypeAdapter

from statefold.engine.positions import as_keys
from statefold.errors import BadInputError
from statefold.players.contests import play
from statefold.players.hoyle.first_tier import FirstTier
from statefold.players.hoyle.game_model import GameModel
from statefold.players.hoyle.knowledge import UsefulKnowledge
from statefold.players.hoyle.learner import Hoyle, HoyleReport
from statefold.players.hoyle.patterns import Association, SpatialPattern
from statefold.players.hoyle.report import learned_after
from statefold.players.hoyle.second_tier import SecondTier
from statefold.players.hoyle.spatial import Spatial
from statefold.players.hoyle.weights import AdvisorWeight, to_strengths
from statefold.players.navigator import Navigator
from statefold.players.plain import Lookahead, RandomPlayer
from statefold.rules.registry import load_game

PLAIN, LOSE, MORRIS = "tic-tac-toe", "lose-tic-tac-toe", "five-mens-morris"
FORKED = "a3 b3 b2 c1 a1 a2 c3"
"""O's first move loses. X forks with a1, and wins."""
DRAWN = "b2 a3 c1 b3 c3 a1 a2 c2 b1"

rules_of = cache(lambda name: Navigator(load_game(name)))


class Pupil:
    """Hoyle's parts, shown contests that are written out. A position is the moves that lead to it."""

    def __init__(self, game):
        self.rules, self.knowledge = rules_of(game), UsefulKnowledge()
        self.model = GameModel(self.rules.game)
        self.spatial = Spatial(self.model)

    def turns(self, moves):
        key, turns = self.rules.game.start, []
        for name in moves.split():
            position = self.model.position(key)
            turns.append((position, position.moves[self.rules.move_names(key).index(name)]))
            key = turns[-1][1].child
        return turns

    def position(self, moves):
        return self.model.position(self.turns(moves)[-1][1].child if moves else self.rules.game.start)

    def study(self, moves, side):
        turns = self.turns(moves)
        self.knowledge.study(self.model, turns, turns[-1][1].winner, side)
        return self

    def rulings(self, moves):
        position = self.position(moves)
        names = dict(zip(position.moves, self.rules.move_names(position.key), strict=True))
        rulings = FirstTier(self.model, self.knowledge).consult(position)[2]
        return {each.advisor: {names[move] for move in each.advice.kept} for each in rulings}

    def favourites(self, advisor, moves, pick=max):
        position = self.position(moves)
        numbers = (SecondTier(self.model, self.knowledge).opinions(position) | self.spatial.opinions(position))[advisor]
        named = zip(self.rules.move_names(position.key), numbers, strict=True)
        return {name for name, number in named if number == pick(numbers)} if to_strengths(numbers) else set()

    def cache(self, *patterns):
        for cells, mover, outcome in patterns:
            own = self.spatial.store.cache[SpatialPattern(cells, mover, False)] = Association({outcome: 3})
            own.contests[outcome] = 3
        return self


def among(names):
    return set(names.split())


@pytest.mark.parametrize(
    ("advisor", "game", "moves", "kept"),
    [
        ("Victory", PLAIN, "a3 a1 b3 b1", "c3"),
        ("Don't Lose", LOSE, "a3 a1 b3 c2", "a2 b2 b1 c1"),
        ("Panic", PLAIN, "a3 b2 b3", "c3"),
        ("Shortsight", LOSE, "a3 a2 b3 b2 c2 c1 b1", "a1"),
        ("Enough Rope", LOSE, "a3 b2 b3", "a2 c2 a1 b1 c1"),
    ],
)
def test_the_first_tier_needs_no_experience(advisor, game, moves, kept):
    assert Pupil(game).rulings(moves)[advisor] == among(kept)


def test_a_loss_teaches_wiser_sadder_and_dont_lose_in_every_orientation():
    assert not Pupil(PLAIN).rulings("a3 b3 b2 c1").keys() & {"Wiser", "Shortsight"}
    pupil = Pupil(PLAIN).study(FORKED, side=1)
    assert pupil.rulings("a3 b3 b2 c1") == {"Wiser": {"a1"}}
    assert pupil.rulings("c3 b3 b2 a1") == {"Wiser": {"c1"}}
    assert pupil.rulings("a3 b3 b2") == {"Sadder": {"c1"}}
    assert pupil.rulings("a3")["Don't Lose"] == among("c3 b2 c2 a1 b1 c1")


def test_shortsight_avoids_a_move_that_lets_a_known_win_be_reached():
    pupil = Pupil(PLAIN).study(FORKED, side=1)
    assert pupil.rulings("b2")["Shortsight"] == among("a3 c3 a1 c1")


@pytest.mark.parametrize(
    ("advisor", "game", "moves", "best"),
    [
        ("Candide", PLAIN, "a3 b2", "b3 c3 a2 a1"),
        ("Candide", LOSE, "a3 b2", ""),
        ("Challenge", PLAIN, "", "b2"),
        ("Challenge", LOSE, "", "b3 a2 c2 b1"),
        ("Coverage", MORRIS, "", "a5 e5 b4 d4 b2 d2 a1 e1"),
        ("Material", MORRIS, "a5 b4 c5 d2", "e5xb4 e5xd2"),
        ("Freedom", "three-mens-morris", "a3 b3 c3 a2 c1", "b2"),
        ("Shortcut", PLAIN, "a3 b1 c3", "b3"),
        ("Vulnerable", MORRIS, "a5 b4 c5", "e5"),
        ("Worries", MORRIS, "a5", "c5 e5 a3 a1"),
        ("Greedy", PLAIN, "", "b2"),
    ],
)
def test_the_general_advisors(advisor, game, moves, best):
    assert Pupil(game).favourites(advisor, moves) == among(best)


@pytest.mark.parametrize(
    ("advisor", "contest", "side", "moves", "pick", "named"),
    [
        ("Anthropomorph", FORKED, 1, "a3 b3", max, "b2"),
        ("Cyber", DRAWN, 1, "b2", max, "a3 c3 a1 c1"),
        ("Not Again", FORKED, 1, "a3", min, "b3 a2"),
        ("Open", DRAWN, 1, "", max, "b2"),
        ("Leery", "b2 b3 a3 c2 c1", 1, "b2", min, "b3 a2 c2 b1"),
        ("Pitchfork", FORKED, 1, "b3 b1 a2 c2", max, "a3"),
    ],
)
def test_the_advisors_that_learn(advisor, contest, side, moves, pick, named):
    assert Pupil(PLAIN).favourites(advisor, moves, pick) == set()
    assert Pupil(PLAIN).study(contest, side).favourites(advisor, moves, pick) == among(named)


def test_a_losing_player_is_not_imitated():
    assert Pupil(PLAIN).study(FORKED, side=0).favourites("Anthropomorph", "a3") == set()
    assert Pupil(PLAIN).study(FORKED, side=1).favourites("Cyber", "a3") == set()


def test_pitchfork_spoils_the_other_players_fork():
    assert Pupil(PLAIN).study(FORKED, side=1).favourites("Pitchfork", "b3 b2 a2") == among("a3 c3 a1")


def test_a_pattern_waits_until_it_persists_with_one_outcome():
    pupil, facing = Pupil(PLAIN), SpatialPattern("t???m???m", 0, False)
    store, turns = pupil.spatial.store, pupil.turns(DRAWN)
    for _ in range(3):
        store.associate(turns, None)
    assert facing in store.waiting
    assert not pupil.spatial.opinions(pupil.position("b2 a3"))
    store.associate(turns, None)
    assert facing in store.cache
    store.associate(turns, 1)
    assert facing not in store.cache
    assert store.waiting[facing].value == (4 / 2 - 1) / 5
    for _ in range(40):
        store.associate([], None)
    assert not store.waiting


def test_patsy_seeks_patterns_that_won_and_avoids_those_that_lost():
    pupil = Pupil(LOSE).cache(("t???m???m", 0, "win"), ("?m??m??.?", 0, "loss"), ("?.??m??m?", 0, "loss"))
    assert pupil.favourites("Patsy", "b2 c3") == {"a1"}
    assert pupil.favourites("Patsy", "b2 c3", min) == among("b3 a2 c2 b1")


@pytest.mark.parametrize(
    ("cached", "concepts"),
    [
        ([("t.m??????", 0, "draw"), ("tmm??????", 0, "draw")], [("t?m??????", 0, "drop")]),
        ([("t.m??????", 0, "draw"), ("tmm??????", 0, "loss")], []),
        ([("t.m??????", 0, "draw"), ("tmm??????", 1, "draw")], []),
        ([("t.m??????", 0, "draw"), ("t.m??????", 1, "draw")], [("t.m??????", None, "swap")]),
        ([("tm.??????", 0, "draw"), ("tm?t?????", 0, "draw")], []),
    ],
)
def test_the_two_rules_of_generalisation(cached, concepts):
    spatial = Pupil(LOSE).cache(*cached).spatial
    assert [(*each.pattern[:2], each.rule) for each in spatial.proceduralise(10)] == concepts
    assert spatial.proceduralise(20) == []


def test_a_spatial_advisor_with_variables_advises_both_players():
    pupil = Pupil(LOSE).cache(("?t?????m?", 0, "draw"), ("?t?????m?", 1, "draw"))
    pupil.spatial.proceduralise(10)
    assert pupil.favourites("Spatial 1", "b2 a2") == {"c2"}
    assert pupil.favourites("Spatial 1", "b1") == {"b3"}


def test_the_discount_goes_after_ten_appropriate_comments():
    advisor_weight, discounts = AdvisorWeight(appropriate=0), []
    for merit in [-0.5, *[0.5] * 11]:
        advisor_weight.judge(merit)
        discounts.append(advisor_weight.discount)
    assert discounts == pytest.approx([0.1 + 0.09 * right for right in [*range(11), 10]])


def test_awl_weighs_advisors_by_their_merit():
    standings = {merit: AdvisorWeight() for merit in (0.8, 0.3, 0, -0.3)}
    for merit, advisor_weight in standings.items():
        for _ in range(2_000):
            advisor_weight.judge(merit)
    assert [advisor_weight.weight for advisor_weight in standings.values()] == pytest.approx([8, 3, 0, 0], abs=0.05)


def test_the_standard_is_twenty_in_a_row():
    assert learned_after(["draw"] * 19 + ["loss"] + ["draw"] * 25) == 40
    assert learned_after(["draw"] * 19) is None


def trained(folded, contests, **options):
    hoyle, random, expert = Hoyle(rules_of(LOSE), options), Random(1), Lookahead(folded(LOSE).real)
    return hoyle, [hoyle.practise(expert, random) for _ in range(contests)]


@pytest.fixture(scope="module")
def graduate(folded):
    return trained(folded, 100)


def test_it_learns_to_draw_and_to_reflect_through_the_centre(graduate):
    hoyle, results = graduate
    report = hoyle.report()
    assert results[:20].count("loss") > results[-20:].count("loss")
    assert report.learned_after
    reflection = next(each for each in report.concepts if each.reflects)
    assert (reflection.cells, reflection.mover, reflection.discount) == ("?t?????m?", None, 1)
    assert reflection.weight > 2
    assert [weight is None for weight in reflection.weights] == [time < reflection.born for time in report.times]
    assert TypeAdapter(HoyleReport).validate_json(TypeAdapter(HoyleReport).dump_json(report)) == report


def test_a_learned_concept_holds_after_the_move_that_it_advises(graduate):
    game, report = rules_of(LOSE).game, graduate[0].report()
    place = next(i for i, each in enumerate(report.concepts) if each.cells == "????m??.?")
    after = game.features.look(as_keys(game.parse("....X...."), game.parse("O...X....")))
    assert game.features.shows(graduate[0].learned()[place].concept, after).tolist() == [True, False]


def test_what_it_proves_is_true(graduate, folded):
    positions, significant = folded(LOSE).real, json.loads(graduate[0].dump_memory())["knowledge"]["significant"]
    nodes = positions.nodes(as_keys(*map(int, significant)))
    assert len(nodes) > 20
    assert positions.solution.winners[nodes].tolist() == [1 << winner for winner, _ in significant.values()]


def test_the_votes_add_up_to_its_move_and_survive_recall(graduate):
    rules, hoyle, voted = rules_of(LOSE), graduate[0], 0
    copy = Hoyle(rules, {})
    copy.load_memory(hoyle.dump_memory())
    for seed in range(10):
        for key in play(rules, [RandomPlayer(rules)] * 2, Random(seed)).keys[:-1]:
            decision = hoyle.choose(key, Random(seed), explained=True)
            assert decision == copy.choose(key, Random(seed), explained=True)
            assert decision.child == hoyle.choose(key, Random(seed)).child
            if votes := decision.votes:
                totals = {move: sum(v.weight * v.strengths[move] for v in votes) for move in votes[0].strengths}
                chosen = rules.move_names(key)[rules.state(key).children.index(decision.child)]
                assert totals[chosen] == pytest.approx(max(totals.values()))
                voted += 1
    assert voted > 20


def test_patterns_can_be_turned_off(folded):
    report = trained(folded, 40, patterns="off")[0].report()
    assert (report.concepts, report.waiting, report.cached) == ([], 0, 0)
    assert "Patsy" not in [advisor.name for advisor in report.advisors]


@pytest.mark.parametrize("game", ["achi", "connect-four-4x4", "pong-hau-ki", "hexapawn", "mu-torere", MORRIS])
def test_it_plays_any_game_file(game):
    rules, random = rules_of(game), Random(0)
    hoyle = Hoyle(rules, {})
    for _ in range(3):
        hoyle.practise(RandomPlayer(rules), random)
    assert hoyle.report().waiting
    assert hoyle.choose(rules.game.start, random, explained=True).child in rules.state(rules.game.start).children


@pytest.mark.parametrize(
    ("game", "options", "message"),
    [
        ("chess-kqk", {}, "is not one"),
        (PLAIN, {"pattern": "off"}, "Did you mean 'patterns'"),
        (PLAIN, {"patterns": "maybe"}, "on or off, not 'maybe'"),
    ],
)
def test_refusals(game, options, message):
    with pytest.raises(BadInputError, match=message):
        Hoyle(rules_of(game), options)
