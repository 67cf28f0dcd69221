"""What the designer asks of the server."""

import json
from math import comb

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
    (move,) = (each for each in moves if each["move"] == "b2xc3")
    assert (move["board"]["notation"], move["source"], move["target"], move["taken"]) == (".BWB..W.W:b", 4, 2, 2)
    ending = ask(server, "hexapawn", "/moves", at=".BWB..W.W:b").json()
    assert (ending["ended"], ending["winner"], ending["moves"]) == (True, 0, [])


def drawn(rows, *moves):
    """A game for two with these moves, packed."""
    pieces = [{"letter": "B", "name": "stone", "owner": "first"}, {"letter": "W", "name": "stone", "owner": "second"}]
    document = {"name": "a", "title": "A", "players": ["Black", "White"], "pieces": pieces, "board": {"rows": rows}}
    return packed(json.dumps(document | {"moves": moves}).encode())


def test_drawn_moves_that_are_never_made(server):
    # The second move is longer than the board, and the third needs two stones.
    game = drawn(
        ".B../....",
        {"before": "m.", "after": ".m", "directions": ["right"]},
        {"before": "m....", "after": "....m"},
        {"before": "mm.", "after": "..m"},
    )
    unmade = ask(server, game, "/unmade").json()
    assert (unmade["misfits"], unmade["unseen"], unmade["complete"]) == ([1], [2], True)


def test_a_drawn_move_is_not_flagged_when_only_a_mirror_image_allows_it(server):
    jumps = [{"before": "mt.", "after": "..m", "directions": [way]} for way in ("left", "right")]
    unmade = ask(server, drawn("...", {"before": ".", "after": "m"}, *jumps), "/unmade").json()
    assert (unmade["misfits"], unmade["unseen"]) == ([], [])


def test_a_drawn_game_too_large_to_count_is_bounded(server):
    size = ask(server, drawn("..../..../..../....", {"before": ".", "after": "m"}), "/size").json()
    true_size = sum(comb(16, placed) * comb(placed, placed // 2) for placed in range(17))
    assert (size["exact"], size["sampled"]) == (False, False)
    assert size["found"] < true_size <= size["positions"]


def test_the_catalogue_s_drawn_games_are_offered_as_their_files(server):
    offered = {work["name"]: work["document"] for work in server.client.get("/api/works/game").json()["works"]}
    for name in ("domineering-4x4", "klotski", "sokoban"):
        assert offered[name] == ask(server, name).json()["document"]
        assert server.client.get(f"/api/games/{name}").json()["has_game_file"]


def test_refusals_name_the_cause(server):
    for reply, cause in [
        (ask(server, "hexapawn", "/moves", at="BB"), "has 9 points"),
        (ask(server, "chess-kqk"), "has no game file"),
    ]:
        assert (reply.is_client_error, cause in reply.json()["error"]["message"]) == (True, True)
