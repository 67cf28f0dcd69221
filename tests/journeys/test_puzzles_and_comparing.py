"""A puzzle's guide, a graph's deadlocks, and comparing what is not in the catalogue."""

import pytest
from playwright.sync_api import expect

from support.pages import assert_accessible

ROOM = "#######\n#@ $ .#\n#  $ .#\n#######\n"
CORRIDOR = "######\n#@$ .#\n######\n"
MACHINE = 'des (0, 3, 3)\n(0, "coin", 1)\n(1, "tea", 0)\n(1, "<b>kick", 2)\n'


def paste(here, side, text):
    picker = here.page.get_by_role("region", name=side)
    picker.get_by_role("button", name="Paste or type…").click()
    picker.get_by_role("textbox").fill(text)
    here.click("Read", "button", picker)


@pytest.mark.thorough
def test_a_pasted_levels_fatal_moves_are_a_click_away_and_are_saved_with_its_guide(visit, axe, tmp_path):
    here = visit("/level")
    page = here.page
    page.get_by_label("Level text").fill(ROOM)
    here.click("Read", "button").click("Solution and fatal moves").click("2 fatal moves", "button")
    expect(page.get_by_role("heading", name="Fatal moves")).to_be_in_viewport()
    expect(page.get_by_role("list", name="Kinds of fatal move")).to_contain_text("A box is in a corner")
    assert_accessible(here, axe)

    here.click("Save as one HTML file", "button")
    with page.expect_download() as started:
        page.get_by_role("button", name="Save the file").click()
    started.value.save_as(path := tmp_path / "guide.html")
    saved = visit(path.as_uri(), origin=path.as_uri()).page.locator("article").inner_text()
    assert all(text in saved for text in ("A box is in a corner", "Finish: get a box to", "Bottlenecks"))


def test_two_pasted_levels_are_compared_and_the_link_carries_both(visit):
    here = visit("/compare")
    paste(here, "First", ROOM)
    paste(here, "Second", CORRIDOR)
    expect(here.page.get_by_role("row", name="Value Solved in 8 moves Solved in 2 moves")).to_be_visible()
    expect(visit(here.page.url).page.get_by_role("row", name="Fatal moves 2 0", exact=True)).to_be_visible()


@pytest.mark.thorough
def test_a_graphs_deadlock_is_named_on_import_in_a_comparison_and_in_its_guide(visit, axe):
    here = visit("/import")
    page = here.page
    file = {"name": "machine.aut", "mimeType": "text/plain", "buffer": MACHINE.encode()}
    page.locator("input[type=file]").first.set_input_files(file)
    trace = page.get_by_role("list", name="Trace").get_by_role("listitem")
    expect(trace).to_have_text(["coin", "<b>kick"])

    paste(here.click("Compare"), "Second", "digraph { a -> b -> a }")
    expect(page.get_by_role("row", name="Deadlocks 1 0")).to_be_visible()
    assert_accessible(here, axe)

    here.click("Guide")
    expect(trace).to_have_text(["coin", "<b>kick"])
    assert "draw" not in page.get_by_role("article").inner_text()
