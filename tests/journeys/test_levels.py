from playwright.sync_api import expect

LEVELS = "Easy\n#####\n#@$.#\n#####\n\nLonger\n#######\n#@-$-.#\n#######\n"


def test_a_pasted_level_is_chosen_and_solved_by_dragging_and_keys(visit):
    here = visit("/level")
    page = here.page
    page.get_by_label("Level text").fill(LEVELS)
    here.click("Read", "button")
    page.get_by_label("2 levels").select_option("2")
    expect(page.get_by_role("heading", name="Longer")).to_be_visible()
    here.click("Play")

    page.get_by_role("button", name="Move from b2").drag_to(page.get_by_role("button", name="Play at c2"))
    expect(page.get_by_role("button", name="Move from c2")).to_be_visible()
    page.keyboard.press("ArrowRight")
    page.keyboard.press("ArrowRight")
    expect(page.locator(".play-table h2")).to_contain_text("Solved")
