"""Games with drawn moves explain themselves in the terms that their players use."""

import pytest

import statefold
from statefold.explain.who_wins import find_who_wins


@pytest.mark.parametrize(
    ("name", "term", "least_precision", "least_recall"),
    [("nim-3-4-5", "nim-sum", 1, 1), ("domineering-4x4", "safe moves", 0.8, 0.85), ("hex-3", "bridges", 0.95, 0.95)],
)
def test_who_wins(folded, name, term, least_precision, least_recall):
    rules = find_who_wins(folded(name)).rules
    assert [rule.mover for rule in rules] == ["first", "second"]
    for rule in rules:
        assert term in rule.text
        assert rule.precision >= least_precision
        assert rule.recall >= least_recall


@pytest.mark.parametrize(("name", "most_rules"), [("nim-3-4-5", 1), ("domineering-4x4", 2), ("hex-3", 2)])
def test_a_short_strategy_needs_no_boards(name, most_rules):
    (found,) = statefold.fold(name).strategies(effort=10)
    assert (found.proved, found.player, found.board_count) == (True, "first", 0)
    assert len(found.rules) <= most_rules
