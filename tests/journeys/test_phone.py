"""On a 390x720 screen, what a person needs next is in view without scrolling."""

import re

import pytest
from playwright.sync_api import expect

from support.pages import PHONE, assert_in_view

TTT = "/games/tic-tac-toe"
SIX = "/games/six-mens-morris"


@pytest.fixture
def morris(server):
    server.compute(game="six-mens-morris")


def button(here, name):
    return here.page.get_by_role("button", name=name, exact=True)


def find(here, position):
    here.tap(button(here, "Find")).page.keyboard.insert_text(position)
    return here.page.get_by_role("dialog")


@pytest.mark.thorough
@pytest.mark.parametrize("height", [720, 400])
def test_find_shows_its_answer_and_buttons(visit, morris, height):
    here = visit(f"{SIX}?step=42", **PHONE | {"viewport": {"width": 390, "height": height}})
    dialog = find(here, "BB.....W...B.WW.:b")
    expect(dialog.get_by_role("status")).to_contain_text("Step 1 hid it")
    assert_in_view(
        dialog.get_by_role("textbox"),
        dialog.get_by_role("status"),
        dialog.get_by_role("link", name="Start from here"),
        button(here, "Close"),
    )
    assert here.tap(button(here, "Show it")).position == "BB.....W...B.WW.:b"


def test_a_long_dialog_keeps_its_close_button_and_its_failure_in_view(visit):
    here = visit(f"{TTT}?at=X........&step=8", **PHONE | {"viewport": {"width": 390, "height": 400}})
    here.page.route("**/export?*", lambda route: route.fulfill(status=400, json={"code": "bad-input", "message": "No"}))
    here.tap(button(here, "Download")).click("The whole view as a graph: DOT", "button")
    assert_in_view(here.page.get_by_role("dialog").get_by_role("alert"), button(here, "Close"))
    here.page.mouse.click(4, 200)
    expect(here.page.get_by_role("dialog")).to_have_count(0)


def test_deep_breadcrumbs_keep_to_one_line_and_reach_every_level(visit):
    here = visit(f"{TTT}?step=9", **PHONE)
    dialog = find(here, "XOXOX.O.X")
    expect(dialog.get_by_role("status")).to_contain_text("hid it")
    crumbs = here.tap(button(here, "Show it")).page.get_by_role("navigation", name="Zoom")
    menu = crumbs.get_by_role("combobox", name="Zoom out to")
    assert crumbs.bounding_box()["height"] < 40
    assert_in_view(*crumbs.get_by_role("listitem").all(), here.graph, button(here, "Next step"))
    menu.select_option("0")
    expect(crumbs.get_by_role("listitem")).to_have_text(["Whole view", "Draw tree, looking three moves ahead"])


def test_many_steps_have_previous_next_and_a_slider(visit, morris):
    here = visit(SIX, **PHONE)
    title = here.page.get_by_role("region", name="Steps").get_by_role("heading")
    slider = here.page.get_by_role("slider", name="Step")
    for control in (button(here, "Previous step"), button(here, "Next step"), slider):
        box = control.bounding_box()
        assert min(box["width"], box["height"]) >= 32
    here.tap(button(here, "Next step")).tap(button(here, "Next step")).tap(button(here, "Previous step"))
    expect(title).to_have_text("Step 1: Goal 1")
    here.tap(slider)
    expect(title).to_contain_text("Step 21:")
    here.page.get_by_role("spinbutton", name="Step number").fill("99")
    expect(title).to_contain_text("Step 42:")
    assert_in_view(title, here.settled().graph)


@pytest.mark.thorough
def test_thousands_of_steps_are_sampled_in_the_plot_and_whole_in_the_table(visit):
    here = visit("/games/hanoi-11", **PHONE)
    steps = here.page.get_by_role("region", name="Steps")
    assert steps.locator(".timeline-plot *").count() < 300
    here.page.get_by_role("slider", name="Step").press("End")
    expect(steps.get_by_role("heading")).to_contain_text("Step 2047:")
    assert len(here.settled().download("The size after each step", "CSV").splitlines()) == 1 + 2048


def test_a_tap_on_a_pool_or_a_board_shows_its_result(visit, morris):
    here = visit(f"{SIX}?step=42", **PHONE)
    selection = here.page.get_by_role("group", name="Selection")
    here.tap(here.graph.get_by_role("option").first)
    expect(selection).to_contain_text("1 position")
    assert here.tap(selection.get_by_role("link", name="Zoom in")).size == (1, 0)

    here = visit(f"{TTT}?step=8", **PHONE)
    selection = here.page.get_by_role("group", name="Selection")
    here.select("X........")
    expect(selection).to_contain_text("O to move, and best play draws")
    assert_in_view(selection, button(here, "Next step"))
    here.tap(button(here, "Side by side"))
    assert_in_view(*here.page.locator(".graph").all())
    assert_in_view(here.tap(button(here, "Details")).inspector.locator(".inspected"))


def test_a_tap_in_the_inspector_scrolls_back_to_what_it_changed(visit):
    here = visit(f"{TTT}?at=X........&step=8", **PHONE)
    here.click(re.compile("^b2 Draw"), within=here.inspector.locator(".moves"))
    assert_in_view(here.inspector.get_by_role("heading", level=2), here.inspector.locator(".inspected"))

    here = visit(f"{TTT}?at=X........&step=8", **PHONE)
    assert_in_view(here.click("Expand", within=here.inspector).graph)
    here.click("Play from here")
    assert_in_view(here.page.get_by_role("navigation", name="Pages"))
