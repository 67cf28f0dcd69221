from urllib.parse import urlsplit

from playwright.sync_api import expect

import statefold
from support.own_games import tic_tac_toe


def test_a_game_from_python_is_shown_as_a_board_and_played_by_clicking(visit, monkeypatch):
    monkeypatch.setattr("statefold.python_api.foldings.open_in_browser", lambda path, wait: path)
    game = tic_tac_toe(counters=lambda cells: {"free": cells.count(".")})
    here = visit(f"{urlsplit(statefold.show(game)).path}/play?second=person&at=XX.OO....")
    expect(here.page.get_by_role("img", name="X on a3, b3; O on a2, b2; free: 5. X to move.").first).to_be_visible()
    here.click("Play at c1", "button").click("Play at c2", "button")
    expect(here.page.get_by_role("heading", name="O wins")).to_be_visible()
    expect(here.page.get_by_text("Free: 3")).to_be_visible()
