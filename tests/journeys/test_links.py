import pytest
from playwright.sync_api import expect

from support.server import serving

TTT = "/games/tic-tac-toe"


@pytest.mark.thorough
def test_a_copied_link_opens_on_the_same_picture_on_a_server_with_no_cache(visit, server, tmp_path):
    here = visit(f"{TTT}?step=9").click("Zoom in").select("X........").click("Expand")
    here.page.mouse.move(300, 600)
    here.page.mouse.wheel(0, -120)
    here.page.mouse.down()
    here.page.mouse.move(380, 560, steps=4)
    here.page.mouse.up()
    here.page.wait_for_url("**camera=**")
    here.page.wait_for_timeout(400)
    link = here.click("Copy link", "button").page.evaluate("navigator.clipboard.readText()")
    assert link == here.page.url

    with serving(tmp_path / "empty") as other:
        there = visit(link.removeprefix(server.url), origin=other.url, wait=False)
        expect(there.page.get_by_role("progressbar")).to_be_visible()
        places = there.settled().places
        assert there.heading == here.heading
    assert places.keys() == here.places.keys()
    assert all(places[position] == pytest.approx(place, abs=2) for position, place in here.places.items())


@pytest.mark.thorough
def test_back_forward_and_reload(visit):
    here = visit(f"{TTT}?step=7")
    seen = [here.places, here.press("]").places, here.select("X........").places, here.press("e").places]
    seen.append(here.click("Collapse").click("Zoom in").places)
    here.page.reload()
    assert here.settled().places == seen[-1]
    here.page.go_back()
    for places in reversed(seen[:-1]):
        here.page.go_back()
        assert here.settled().places == places
    here.page.go_forward()
    assert here.settled().places == seen[1]


@pytest.mark.thorough
@pytest.mark.parametrize(
    ("link", "message", "nodes"),
    [
        ("/games/tictactoe?step=8", "Did you mean 'tic-tac-toe'?", 25),
        (f"{TTT}?step=99", "steps 0 to 9", 1),
        (f"{TTT}?symmetry=of&step=8", "“symmetry” must be one of", 25),
        (f"{TTT}?from=XOXO&step=8", "the board has 9 points", 25),
        (f"{TTT}?in=.........@9,X........@4&step=9", "Step 4 made no group", 25),
        (f"{TTT}?in=.........@9", "made by step 9", 25),
        (f"{TTT}?at=<img src=x>&step=8", "'<' is not a piece", 25),
        (f"{TTT}?compare=chess&step=8", "no game called 'chess'", 25),
    ],
)
def test_a_damaged_link_says_what_is_wrong_and_offers_the_nearest_view(visit, link, message, nodes):
    here = visit(link)
    expect(here.page.get_by_role("alert")).to_contain_text(message)
    assert here.click("Open the nearest view").size[0] == nodes


@pytest.mark.thorough
def test_a_folding_can_be_cancelled_and_tried_again(visit, tmp_path):
    with serving(tmp_path / "empty") as other:
        here = visit("/games/five-mens-morris", origin=other.url, wait=False)
        here.click("Cancel", "button")
        expect(here.page.get_by_role("alert")).to_contain_text("cancelled")
        assert here.click("Try again", "button").heading == "1,120,745 positions"


@pytest.mark.thorough
def test_the_highlights_in_the_catalogue_open(visit, server):
    """`benchmarks/pages.py` opens those of the games that are too large to fold here."""
    here = visit("/")
    for game in server.client.get("/api/games").json()["games"]:
        for highlight in game["highlights"] if game["classes"] < 1_000 else ():
            here.page.locator(f'a[href="/games/{game["name"]}{highlight["address"]}"]').click()
            expect(here.settled().page.get_by_role("region", name="Steps")).to_be_visible()
            expect(here.page.locator(".notice")).to_have_count(0)
            here.click("Statefold")


def test_the_api_docs_load_from_this_server(visit):
    expect(visit("/docs").page.get_by_text("Read Gallery Boards")).to_be_visible()
