"""The rules for who wins, scored again on every position."""

from dataclasses import replace
from functools import cache, reduce
from itertools import combinations_with_replacement
from operator import xor

import numpy as np
import pytest

import statefold
from statefold.engine.folding.loading import built_in_recipe
from statefold.engine.limits import SpaceLimits
from statefold.explain.who_wins import find_who_wins
from statefold.outcomes import SIDES
from statefold.rules.measures.notation import parse_term
from statefold.rules.registry import load_game
from statefold.settings import Settings
from statefold.storage.foldings import FoldingSpec, FoldingStore
from statefold.storage.studies import Studies
from statefold.views.folded import Folded
from support.own_games import LINES

VALUES = np.array(["draw", "win", "loss"])
"""Of 0, 1 and -1."""


def rules_of(game, **options):
    return find_who_wins(statefold.fold(game, **options)._folded).rules


def passes(game, clause, keys):
    holding = np.ones(len(keys), bool)
    for test in clause.tests:
        (values,) = game.measurer.values([parse_term(test.measure)], keys, None)
        holding &= True if test.at_least is None else values >= test.at_least
        holding &= True if test.at_most is None else values <= test.at_most
    return holding


def scores(game, rule, keys, values):
    """Its precision and recall, on positions that have those values."""
    given = np.any([passes(game, clause, keys) for clause in rule.clauses], axis=0) != rule.unless
    having = values == rule.value
    return pytest.approx((having[given].mean(), given[having].mean()))


def heaps_game(heaps, takes=range(1, 99)):
    def moves(position):
        sizes, mover = position
        options = [(place, size - n) for place, size in enumerate(sizes) for n in takes if n <= size]
        return [((*sizes[:place], left, *sizes[place + 1 :]), 1 - mover) for place, left in options]

    return statefold.space(
        (heaps, 0),
        moves,
        mover=lambda position: ("Ann", "Bob")[position[1]],
        outcome=lambda position: None if any(position[0]) else "loss",
        counters=lambda position: position[0],
    )


@pytest.mark.parametrize("heaps", [(3, 4, 5), (1, 3, 5, 7), (2, 9, 20)])
def test_nim_is_lost_just_when_the_nim_sum_is_0(heaps):
    rules = rules_of(heaps_game(heaps))
    assert [(each.mover, each.value, each.precision, each.recall) for each in rules] == [
        (side, "loss", 1, 1) for side in SIDES
    ]
    assert (
        rules[0].text == "With Ann to move and the game not over, Ann loses just when the nim-sum of the counters is 0."
    )
    assert "exclusive-or" in rules[0].notes[0]
    counters = [int(line.rpartition(" ")[2]) for line in rules[0].clauses[0].example.lines[1:] if line[-1].isdigit()]
    assert len(counters) == len(heaps)
    assert reduce(xor, counters) == 0


def test_taking_up_to_three_is_lost_at_multiples_of_four():
    rule, _ = rules_of(heaps_game((30,), takes=(1, 2, 3)))
    assert rule.text.endswith("when divided by 4 is 0.")
    assert (rule.value, rule.precision, rule.recall) == ("loss", 1, 1)


@pytest.mark.thorough
def test_chomp_is_lost_where_every_diagonal_is_even_on_a_larger_bar_too():
    first, second = rules_of("chomp-5x3")
    assert (first.value, first.precision, first.recall, second.precision) == ("loss", 1, pytest.approx(6 / 9), 1)
    assert first.text.endswith("the number of falling diagonals with an odd number of chocolate squares is 0.")

    @cache
    def wins(rows):
        bites = [(y, x) for y, row in enumerate(rows) for x in range(row) if x or y]
        return not all(wins(rows[:y] + tuple(min(row, x) for row in rows[y:])) for y, x in bites)

    game = load_game("chomp-7x5")
    bars = [rows for rows in combinations_with_replacement(range(7, -1, -1), 5) if rows[0]]
    texts = ["/".join(("C" * row).ljust(7, ".") for row in reversed(rows)) for rows in bars]
    keys = np.array([game.parse(f"{text[:-7]}P{text[-6:]}:l") for text in texts])
    given = [rows for rows, holds in zip(bars, passes(game, first.clauses[0], keys), strict=True) if holds]
    assert len(given) > 10
    assert not any(map(wins, given))


def test_clobber_is_told_by_the_groups_that_can_be_finished():
    rules = rules_of("clobber-4x3")
    assert [min(rule.precision, rule.recall) > 0.8 and "could finish" in rule.text for rule in rules] == [True, True]


def test_kpk_is_told_for_each_mover_without_chess_attributes(folded):
    kpk = folded("chess-kpk")
    rules = find_who_wins(kpk).rules
    assert [(each.phase, each.mover, each.value) for each in rules] == [
        ("KPK", "first", "win"),
        ("KPK", "second", "loss"),
    ]
    real = kpk.real
    has_pawn = real.space.attributes["phase"].equals("KPK")
    for mover, rule in enumerate(rules):
        nodes = np.flatnonzero(has_pawn & (real.space.movers == mover) & (real.space.endings == 0))
        values = VALUES[real.solution.worth(nodes, mover)]
        assert rule.positions == len(nodes)
        assert (rule.precision, rule.recall) == scores(kpk.game, rule, real.keys[nodes], values)
        assert min(rule.precision, rule.recall) >= 0.95
        assert "the end of the path of white's pawn" in rule.text
        for clause in rule.clauses:
            assert passes(kpk.game, clause, np.array([kpk.game.parse(clause.example.notation)])).all()
            assert any(test.strokes for test in clause.tests)


def test_scores_agree_with_a_plain_search_of_tic_tac_toe(folded):
    worths = {}

    @cache
    def worth(cells, mark):
        if any(cells[a] == cells[b] == cells[c] != "." for a, b, c in LINES):
            return -1
        if "." not in cells:
            return 0
        after = [cells[:p] + mark + cells[p + 1 :] for p in range(9) if cells[p] == "."]
        worths[cells] = max(-worth(each, "XO".replace(mark, "")) for each in after)
        return worths[cells]

    worth("." * 9, "X")
    whole = folded("tic-tac-toe", symmetry="off")
    rules = find_who_wins(whole).rules
    assert [(each.mover, each.value) for each in rules] == [(s, value) for s in SIDES for value in ("win", "loss")]
    for rule in rules:
        boards = [cells for cells in worths if SIDES[1 - cells.count(".") % 2] == rule.mover]
        values = VALUES[[worths[cells] for cells in boards]]
        keys = np.array(list(map(whole.game.parse, boards)))
        assert (rule.phase, rule.positions) == (None, len(boards))
        assert (rule.precision, rule.recall) == scores(whole.game, rule, keys, values)
        assert ("usually" in rule.text) == (rule.precision < 1)
        for clause in rule.clauses:
            precision, _ = scores(whole.game, replace(rule, clauses=[clause], unless=False), keys, values).expected
            assert clause.is_sure == (rule.precision < 1 and precision == (0 if rule.unless else 1))


def test_a_phase_of_one_value_is_said_to_be_so(folded):
    white, black = find_who_wins(folded("chess-krk")).rules
    assert (white.clauses, white.share) == ([], 1)
    assert white.text == "With white to move and the game not over, white always wins."
    assert black.text == "With black to move and the game not over, black loses just when no move takes a piece."


def test_a_rule_that_only_counts_the_moves_made_is_left_out():
    """Ann wins if she waits for the 61st move, and the counter tells no more than how far off that is."""
    game = statefold.space(
        0,
        lambda made: [made + 1, *([-1] if made == 60 else [])] if 0 <= made < 120 else [],
        mover=lambda made: ("Ann", "Bob")[made % 2],
        outcome=lambda made: {-1: "loss", 120: "draw"}.get(made),
        counters=lambda made: [61 if made < 0 else made],
    )
    assert statefold.value(game).value == "win"
    assert rules_of(game) == []


def test_a_space_too_large_to_read_is_scored_on_a_sample(folded):
    whole = folded("connect-four-4x4")
    rules = find_who_wins(Folded(whole.real, whole.folding, SpaceLimits(memory=4_000_000))).rules
    assert len(rules) == 4
    real = whole.real
    for rule in rules:
        mover = SIDES.index(rule.mover)
        nodes = np.flatnonzero((real.space.movers == mover) & (real.space.endings == 0))
        exact = scores(whole.game, rule, real.keys[nodes], VALUES[real.solution.worth(nodes, mover)])
        assert rule.estimated
        assert "usually" in rule.text
        assert rule.positions == len(nodes)
        assert (rule.precision, rule.recall) == pytest.approx(exact.expected, abs=0.08)


def test_the_rules_come_back_from_the_cache_as_a_new_search_finds_them(home):
    store = FoldingStore(Settings(home=home))
    spec = FoldingSpec.of(load_game("tic-tac-toe"), None, "on", built_in_recipe("default"))
    store.fold(spec)
    opened = store.open(spec)
    Studies(store, spec, opened, lambda *_: None).who_wins()
    stored = Studies(store, spec, opened, None).who_wins()
    store.close()
    assert stored == find_who_wins(opened)
    rule = stored.rules[0]
    named = rule.with_names(opened.game, {parse_term(rule.clauses[0].tests[0].measure): "the threat count"})
    assert "the threat count is" in named.text
    assert named.notes[0].startswith("“the threat count” is ")
    assert rule.with_names(opened.game, {}) == rule
