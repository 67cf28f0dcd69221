"""What the designer asks of the server."""

import json

from support.server import packed


def ask(server, game, part="", **params):
    return server.client.get(f"/api/games/{game}/design{part}", params=params)


def test_any_board_game_gives_its_file_and_the_file_is_a_game(server):
    game = packed(json.dumps(ask(server, "connect-four-6x4").json()["document"]).encode())
    size = ask(server, game, "/size").json()
    assert not size["exact"]
    assert size["found"] < 47_000_000 < size["classes"] < size["limit"]
    assert [each["simple"] for each in ask(server, game, "/symmetries").json()["symmetries"]] == [True] * 2


def test_moves_and_endings(server):
    moves = ask(server, "hexapawn", "/moves", at=".BBBW.W.W:w").json()["moves"]
    assert {"move": "b2xc3", "position": ".BWB..W.W:b", "source": 4, "target": 2, "taken": [2]} in moves
    ending = ask(server, "hexapawn", "/moves", at=".BWB..W.W:b").json()
    assert (ending["ended"], ending["winner"], ending["moves"]) == (True, 0, [])


def test_refusals_name_the_cause(server):
    for reply, cause in [
        (ask(server, "hexapawn", "/moves", at="BB"), "has 9 points"),
        (ask(server, "river-crossing"), "has no game file"),
    ]:
        assert (reply.is_client_error, cause in reply.json()["error"]["message"]) == (True, True)
