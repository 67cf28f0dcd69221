"""Strategies over HTTP: finding, checking, mending, following and saving them."""

import json

import pytest

from support.commands import run
from support.server import KEEPER, TOKEN, packed, serving

GAME = "/api/games/tic-tac-toe"
QUICK = "found.0.5"
CENTRE = {"player": "second", "aim": "draw", "rules": [{"most": "count(mine & centre)"}]}
LINES = [(0, 1, 2), (3, 4, 5), (6, 7, 8), (0, 3, 6), (1, 4, 7), (2, 5, 8), (0, 4, 8), (2, 4, 6)]


def link_of(*strategies, **fields):
    return packed(json.dumps({"strategies": strategies, **fields}).encode())


def get(server, path, **parameters):
    reply = server.client.get(f"{GAME}/{path}", params=parameters)
    assert reply.status_code == 200, reply.text
    return reply.json()


def searched(server, link):
    job = server.compute(game="tic-tac-toe", study={"kind": "strategy", "link": link})
    assert job["state"] == "done", job
    return get(server, "strategies", link=link)["strategies"]


def check(server, *strategies, **fields):
    return server.client.post(f"{GAME}/strategies/check", json={"document": {"strategies": strategies, **fields}})


@pytest.fixture(scope="module")
def found(server):
    return searched(server, QUICK)


def test_a_search_is_a_job_whose_result_every_recipe_and_symmetry_shares(server, found):
    assert server.client.get(f"{GAME}/strategies", params={"link": "first.77.5"}).json()["error"]["code"] == "not-ready"
    assert [(each["player"], each["report"]["aim"], each["report"]["proved"]) for each in found] == [
        ("first", "draw", True),
        ("second", "draw", True),
    ]
    server.compute(game="tic-tac-toe", recipe="selective", symmetry="off")
    assert get(server, "strategies", link=QUICK, recipe="selective", symmetry="off")["strategies"] == found


def test_every_link_of_a_search_gives_its_strategy_and_fewer_rules_cost_boards(server, found):
    second = found[1]
    assert get(server, "strategies", link=second["link"])["strategies"] == [second]
    alternatives = second["alternatives"]
    assert [each["chosen"] for each in alternatives].count(True) == 1
    assert alternatives[0]["boards"] > alternatives[-1]["boards"]
    for each in alternatives:
        (shown,) = get(server, "strategies", link=each["link"], limit=200)["strategies"]
        assert shown["report"]["proved"]
        assert (len(shown["report"]["rules"]), len(shown["boards"])) == (each["rules"], each["boards"])
        for learnt in shown["boards"]:
            assert learnt["board"]["cells"][learnt["move"]["target"]] == "."
        assert check(server, *shown["document"]["strategies"]).json()["strategies"][0]["report"] == shown["report"]


def test_a_rule_of_thumb_is_beaten_by_a_game_and_then_mended(server, found):
    (shown,) = check(server, CENTRE, names={"the middle": "count(mine & centre)"}).json()["strategies"]
    assert shown["report"]["rules"] == [{"text": "Make the middle as large as you can."}]
    assert not shown["report"]["proved"]
    steps = shown["defeat"]["steps"]
    assert [step["played"]["move"] for step in steps[1:]] == shown["report"]["failure"]["moves"]
    assert len(steps) == 6
    assert any(all(steps[-1]["board"]["cells"][point] == "X" for point in line) for line in LINES)
    mistake = shown["report"]["failure"]["moves"][shown["report"]["failure"]["mistake"]]
    better = [each["move"] for each in shown["defeat"]["better_moves"]]
    assert better
    assert mistake not in better
    assert get(server, "strategies", link=shown["link"])["strategies"] == [shown]

    (mended,) = searched(server, f"second.0.5~{shown['link']}")
    assert mended["report"]["proved"]
    assert mended["document"]["names"] == {"the middle": "count(mine & centre)"}
    assert get(server, "strategies", link=mended["link"])["strategies"] == [mended]


def test_advice_names_the_rule_that_drops_each_move_and_shows_its_measure(server, found):
    reply = server.client.post(f"{GAME}/strategies/advice", params={"at": "X........"}, json={"link": link_of(CENTRE)})
    allowed, *dropped = reply.json()["moves"]
    assert (allowed["target"], allowed["ruled_out_by"], allowed["readings"][0]["value"]) == (4, None, 1)
    assert 4 in allowed["readings"][0]["illustration"]["shaded"]
    assert [(move["rule"], move["readings"][0]["value"]) for move in dropped] == [(0, 0)] * 7
    assert reply.json()["caveat"] is None
    lost = server.client.post(f"{GAME}/strategies/advice", params={"at": "XO..X...."}, json={"link": link_of(CENTRE)})
    assert "is lost" in lost.json()["caveat"]


def test_every_measure_of_the_menu_can_be_read_on_a_board(server, found):
    menu = get(server, "measures", player="second")
    assert menu["aim"] == "draw"
    assert len(menu["measures"]) > 20
    for each in menu["measures"][::5]:
        reading = get(server, "measures/reading", measure=each["measure"], at="XO..X....", player="second")
        assert reading["text"] == each["text"]
        assert each["least"] <= reading["value"] <= each["greatest"]
    gained = get(server, "measures/reading", measure="change(count(mine))", at="XO..X....", parent="XO.......")
    assert gained["value"] == 1
    examples = [get(server, "measures/reading", measure="count(mine)", example=number) for number in range(4)]
    assert len({each["value"] for each in examples}) == 4
    assert all(each["board"]["cells"].count("X") == each["value"] and each["board"]["mover"] for each in examples)


def centre_first(cells):
    """The boards that follow, if O takes the centre when it can."""
    if any(cells[a] == cells[b] == cells[c] != "." for a, b, c in LINES):
        return []
    piece = "XO"[1 - cells.count(".") % 2]
    free = [4] if piece == "O" and cells[4] == "." else [point for point in range(9) if cells[point] == "."]
    return [cells[:point] + piece + cells[point + 1 :] for point in free]


def test_a_view_holds_just_the_positions_that_a_strategy_reaches(server):
    reached = {"." * 9}
    for _ in range(9):
        reached |= {child for cells in reached for child in centre_first(cells)}
    view = {"strategy": link_of(CENTRE), "symmetry": "off"}
    assert server.compute(game="tic-tac-toe", **view)["state"] == "done"
    unfolded = get(server, "folding", **view)["steps"][0]
    assert (unfolded["positions"], unfolded["edges"]) == (len(reached), sum(len(centre_first(c)) for c in reached))
    exported = server.client.get(f"{GAME}/export", params=view | {"step": 0, "format": "json"}).json()
    assert len(exported["nodes"]) == len(reached)
    assert server.client.get(f"{GAME}/position", params=view | {"at": "XO......."}).status_code == 404


def test_a_view_of_a_found_strategy_does_its_search_and_holds_no_loss(server):
    view = {"strategy": "second.11.2"}
    assert server.client.get(f"{GAME}/folding", params=view).status_code == 409
    assert server.compute(game="tic-tac-toe", **view)["state"] == "done"
    winners = {label["winner"] for label in get(server, "folding", **view)["labels"]}
    assert "second" in winners
    assert "first" not in winners


def test_a_strategy_plays_and_gives_its_reasons(server, found):
    player = f"strategy.{link_of(CENTRE)}"
    reply = get(server, "match/reply", player=player, at="X........")
    assert reply["played"]["move"] == "b2"
    assert reply["why"].startswith("Rule 1: ")
    assert [4] in reply["thoughts"][0]["strokes"]
    borrowed = get(server, "match/reply", player=player)
    assert (borrowed["played"]["move"], "no strategy for X" in borrowed["why"]) == ("b2", True)
    assert "is lost" in get(server, "match/reply", player=f"strategy.{QUICK}", at="XO..X....")["why"]
    assert get(server, "match/opponents")["strategy_aims"] == ["draw", "draw"]


def test_a_drill_asks_where_the_strategy_drops_a_move(server, found):
    drills = [get(server, "drill", coach=link_of(CENTRE), number=number) for number in range(2)]
    assert [each["total"] for each in drills] == [2, 2]
    assert {each["task"]["board"]["cells"].index("X") % 2 for each in drills} == {0, 1}
    assert drills[0]["task"]["text"] == "O to move. Find a move that the strategy allows."


@pytest.mark.parametrize(
    ("link", "message"),
    [
        ("frist", "does not name a strategy"),
        ("first.0.0", "The effort is"),
        ("first.0.5.19", "kept no strategy of 19 rules"),
        (link_of(CENTRE)[:-9], "cut short"),
        (link_of(CENTRE | {"rules": [{"least": "count(my(rook))"}]}, game="KRK"), "written for 'KRK', does not fit"),
        (link_of(CENTRE | {"lookahaed": 1}), "Did you mean 'lookahead'?"),
        (f"first~{link_of(CENTRE)}", "no strategy for the first player"),
    ],
)
def test_a_link_that_cannot_be_used_is_told_why(server, found, link, message):
    reply = server.client.get(f"{GAME}/strategies", params={"link": link})
    assert reply.status_code in (400, 404, 422)
    assert message in reply.json()["error"]["message"]


def test_a_strategy_is_saved_backed_up_and_downloaded(server, found, tmp_path):
    document = found[0]["document"] | {"name": "Never lose"}
    saved = server.client.post("/api/works/strategy", json={"document": document}).json()
    assert [each["document"] for each in server.client.get("/api/works/strategy").json()["works"]] == [document]
    elsewhere = {"STATEFOLD_HOME": str(tmp_path / "home")}
    run("backup", tmp_path / "first.json")
    run("restore", tmp_path / "first.json", **elsewhere)
    run("backup", tmp_path / "second.json", **elsewhere)
    assert document in [each["document"] for each in json.loads((tmp_path / "second.json").read_text())["works"]]
    text = server.client.post("/api/readings/strategy", content=json.dumps(found[0]["document"])).json()["yaml"]
    assert server.client.post("/api/readings/strategy", content=text).json()["document"] == found[0]["document"]
    left = server.client.delete("/api/works/strategy/Never lose", params={"revision": saved["revision"]})
    assert left.json() == {"works": []}


def test_a_search_shows_its_best_so_far_and_can_be_cancelled_and_a_visitors_effort_is_bounded(home):
    with serving(home, STATEFOLD_TOKEN=TOKEN) as server:
        request = {"game": "tic-tac-toe", "study": {"kind": "strategy", "link": "second.3.5000"}}
        assert server.compute(**request)["error"]["code"] == "needs-token"
        assert server.compute(game="tic-tac-toe", strategy="second.3.5000")["error"]["code"] == "needs-token"
        job = server.client.post("/api/jobs", json=request, headers=KEEPER).json()
        running = server.job_when(job, lambda now: now["lines"] or now["state"] not in ("queued", "running"))
        assert running["detail"].startswith(f"Best so far for O: {len(running['lines'])} rule")
        assert server.client.delete(f"/api/jobs/{job['id']}", headers=KEEPER).json()["state"] == "cancelled"
        assert server.client.get(f"{GAME}/strategies", params={"link": "second.3.5000"}).status_code == 409
