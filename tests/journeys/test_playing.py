import re
from urllib.parse import quote

import pytest
from playwright.sync_api import expect

from support.pages import PHONE, assert_in_view


def test_a_mistake_is_explained_undone_and_drilled(visit):
    here = visit("/games/tic-tac-toe/play?second=perfect&at=XO..X...O")
    page, commentary = here.page, here.page.get_by_role("complementary", name="Commentary")
    here.click("Play at c3", "button")
    expect(commentary).to_contain_text("c3 turns a win into a draw")
    expect(commentary).to_contain_text("A two-move win for X")
    expect(page.get_by_role("button", name="1. c3, a mistake: Draw")).to_be_visible()
    expect(commentary.locator(".lesson path[stroke='var(--lit)']")).to_be_visible()
    expect(page.locator(".value-chart li")).to_have_count(3)
    assert visit(page.url).page.locator(".value-chart").inner_text() == page.locator(".value-chart").inner_text()

    here.click("Drill this").page.locator(".live-board button").first.click()
    expect(page.get_by_role("region", name="Drill")).to_contain_text("of 1 right")
    page.go_back()
    here.settled().click("Undo", "button").click("Play at a2", "button")
    expect(commentary).to_contain_text("No mistake so far")
    expect(here.graph.get_by_role("option", selected=True)).to_have_count(1)


def test_a_capture_takes_a_second_click(visit):
    here = visit("/games/five-mens-morris/play?second=person&at=BB......W.W.....")
    here.page.locator(".live-board button").first.click()
    expect(here.page.get_by_text("Choose a piece to take.")).to_be_visible()
    here.page.locator(".live-board button").first.click()
    expect(here.settled().page.locator(".value-chart li").last).to_contain_text("x")


def test_a_learner_is_trained_and_played(visit):
    here = visit("/games/tic-tac-toe/learners?learner=hoyle&contests=6")
    expect(here.page.get_by_role("link", name="One-move wins", exact=True)).to_be_visible()
    here.click("Play against it").click("Play at b2", "button")
    expect(here.page.get_by_role("heading", name="Why O played")).to_be_visible()


KRK = "8/8/8/3k4/8/8/8/R3K3"


def test_all_that_is_said_of_a_threefold_repetition_agrees(visit):
    page = visit(f"/games/chess-krk/play?at={KRK}_w&second=perfect&moves=Ra2,Kd4,Ra1,Kd5,Ra2,Kd4,Ra1").page
    commentary = page.get_by_role("complementary", name="Commentary")
    expect(page.get_by_role("heading", name="A draw, by threefold repetition")).to_be_visible()
    expect(commentary).to_contain_text("Ra1 turns a win into a draw: black forces a repetition with Kd5")
    expect(commentary).to_contain_text("It plays the only move that does not lose")
    expect(page.get_by_role("button", name="Start: White to move: mate in 14")).to_be_visible()
    expect(page.get_by_role("button", name="8. Kd5: Draw by repetition")).to_be_visible()


def test_a_pasted_position_is_found_and_linked_to_and_chess_endings_are_named(visit):
    tag = quote(f'[FEN "{KRK} w - - 0 1"]', safe="")
    here = visit(f"/games/chess-krk?at={tag}")
    expect(here.inspector).to_contain_text("White to move: mate in 14")
    expect(here.inspector.get_by_role("link", name="Ke2 Mate in 14")).to_be_visible()
    here.page.goto("/games/chess-krk?find=")
    for text, answer in (
        ("https://lichess.org/analysis/standard/k7/1R6/2K5/8/8/8/8/8_b_-_-_0_1", "Stalemate: a draw"),
        ('k6R/8/1K6/8/8/8/8/8 b - - id "x";', "Checkmate: white wins"),
    ):
        here.page.get_by_role("textbox", name="Position").fill(text)
        expect(here.page.get_by_role("dialog")).to_contain_text(answer)


def test_a_learner_is_offered_only_for_a_game_that_it_can_play(visit):
    here = visit("/games/pong-hau-ki/play")
    seat = here.page.locator(".seats select").first
    expect(seat).to_contain_text("Hoyle")
    expect(seat).not_to_contain_text(re.compile("SLIM|human-like"))
    here.page.goto("/games/pong-hau-ki/learners?contests=1")
    expect(here.page.get_by_role("navigation", name="Learner").get_by_role("link")).to_have_text(
        ["Hoyle", "Concept player", "Your own policy"]
    )


def scroll_to(locator, edge):
    """As a person would, who brings a control just on to the screen."""
    locator.evaluate(f"element => element.scrollIntoView({{block: '{edge}'}})")


def test_on_a_phone_a_move_and_a_drill_show_their_results_in_sight(visit):
    here = visit("/games/tic-tac-toe/play?second=perfect&at=XO..X...O", **PHONE)
    page, latest = here.page, here.page.locator(".latest")
    here.tap(page.get_by_role("button", name="Play at c3"))
    expect(latest).to_contain_text(re.compile("c3 turns a win into a draw.*O played a1"))
    assert_in_view(latest, page.get_by_role("button", name="Play at a2"))
    here.tap(page.get_by_role("button", name="Undo"))
    here.tap(page.get_by_role("button", name="Play at a2"))
    expect(latest).to_contain_text("X wins in")
    assert_in_view(latest)

    page.goto("/games/tic-tac-toe/gallery?scope=made&label=avoidance.forced.first.2&show=drill&step=9")
    scroll_to(page.locator(".drill .live-board"), "end")
    here.settled().tap(page.locator(".live-board button").first)
    expect(latest).to_contain_text(re.compile("Right|Not that one"))
    assert_in_view(latest)


@pytest.mark.thorough
def test_on_a_phone_the_learners_show_the_results_of_a_tap_in_sight(visit):
    here = visit("/games/tic-tac-toe/learners?learner=hoyle&contests=6", **PHONE)
    page = here.page
    tracer = page.locator(".hoyle-advisors button").last
    scroll_to(tracer, "end")
    here.tap(tracer)
    assert_in_view(page.locator(".hoyle-chart"))
    scroll_to(page.get_by_role("heading", name="The vote behind"), "start")
    here.tap(page.get_by_role("button", name="Play at a3"))
    assert_in_view(page.get_by_role("heading", name="As O, Hoyle plays"))

    page.goto("/games/tic-tac-toe/learners?learner=human&contests=1")
    scroll_to(page.get_by_role("heading", name="Watch it think"), "start")
    here.settled().tap(page.get_by_role("button", name="Play at a3"))
    assert_in_view(page.locator(".watching .reasoning > p"))
    scroll_to(page.locator(".teaching"), "center")
    for name in ("The move", "b2: anything", "Teach it"):
        here.tap(page.get_by_role("button", name=name))
    assert_in_view(page.get_by_text("You have taught it “Pattern 1”."))

    page.goto("/games/tic-tac-toe/learners?learner=slim&contests=1")
    plan = page.get_by_role("group", name="The descent network").get_by_role("link", name=re.compile(r"^\[135\]"))
    scroll_to(plan, "center")
    here.settled().tap(plan)
    expect(page.locator(".latest")).to_contain_text("[135] generates")
    assert_in_view(page.locator(".latest"))

    page.goto("/gomoku")
    here.settled().tap(page.locator(".gomoku-table .stone-board"))
    thought = page.locator(".musings button").last
    scroll_to(thought, "end")
    here.tap(thought)
    assert_in_view(page.locator(".gomoku-table .stone-board"))
