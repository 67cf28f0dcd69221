import pytest

from statefold.views.galleries import Counts, Gallery
from statefold.views.inspection import inspect_position


@pytest.mark.parametrize("symmetry", ["on", "off"])
def test_pages_list_each_board_once(folded, symmetry):
    game = folded("tic-tac-toe", symmetry=symmetry)
    gallery = Gallery(game, 2, "made", {"pattern": ["fork"], "winner": ["first"]})
    total = getattr(gallery.table([]).total, symmetry)
    exhibits = [exhibit for offset in range(0, total + 50, 50) for exhibit in gallery.page(offset, 50).exhibits]
    found = [inspect_position(game, exhibit.board.notation, 2) for exhibit in exhibits]
    assert len({each.id for each in found}) == len(exhibits) == total
    assert {game.folding.labels[each.label].text for each in found} == {"Fork to a one-move win for X"}


def test_key_moves_are_the_ones_that_win_or_save(folded):
    game = folded("tic-tac-toe")
    for filters, value in (
        ({"pattern": ["goal"], "depth": ["1"]}, "win"),
        ({"pattern": ["avoidance"], "depth": ["3"]}, "draw"),
    ):
        exhibits = Gallery(game, 9, "made", filters).page(0, 40).exhibits
        assert exhibits
        for exhibit in exhibits:
            moves = inspect_position(game, exhibit.board.notation, 0).moves
            best = {move.target for move in moves if (move.value, move.plies) == (value, moves[0].plies)}
            assert {mark.target for mark in exhibit.marks if mark.role == "key"} == best


def test_the_last_of_840_000_boards_is_there(folded):
    page = Gallery(folded("five-mens-morris", symmetry="off"), 34, "visible", {}).page(839_900, 60)
    assert (page.total, len(page.exhibits)) == (839_912, 12)


def test_counts_under_symmetries_that_the_start_lacks(folded):
    def positions(symmetry):
        return Gallery(folded("tic-tac-toe", "XOXO.....", symmetry), 0, "positions", {}).table([]).total

    classes = positions("on").on
    assert classes < 85
    assert positions("off") == Counts(on=classes, simple=classes, off=85)


def test_a_facet_counts_under_the_other_filters(folded):
    table = Gallery(folded("tic-tac-toe"), 2, "made", {"pattern": ["fork"], "winner": ["second"]}).table([])
    facets = {facet.field: {choice.text: choice.count for choice in facet.choices} for facet in table.facets}
    assert facets["winner"] == {"X": 45, "O": 14}
    assert facets["pattern"] == {"goal": 114, "fork": 14, "avoidance": 50}


def test_a_table_of_positions_has_rows_for_what_only_new_nodes_have(folded):
    game = folded("pong-hau-ki", symmetry="off", recipe="motion")
    table = Gallery(game, game.last_step, "positions", {}).table(["mover", "phase"])
    assert sum(row.counts.off for row in table.rows) == table.total.off == game.size(game.last_step)
    assert [row.unfolded for row in table.rows if row.values[0] == "mixed"] == [0]
