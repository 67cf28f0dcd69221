import pytest
from playwright.sync_api import expect

from support.pages import PHONE, assert_in_view

SGF = b"(;SZ[7]AB[ae:ee][ef][eg]AW[af:df][dg])"


@pytest.mark.thorough
def test_open_paint_and_fold_a_problem(visit, axe):
    here = visit("/go?board=...../...../")
    page, shapes = here.page, here.page.locator(".go-shape")
    expect(shapes).to_have_count(62)
    unsettled = shapes.filter(has_text="First to play succeeds").get_by_role("heading").all_inner_texts()
    assert unsettled == [
        *("Bent three", "Three in a row", "Pyramid four", "Bulky five", "Crossed five", "Corner six", "Rabbity six")
    ]
    expect(shapes.filter(has_text="Bulky five")).to_contain_text("Vital: e1")

    for data, shown in ((SGF[:20], "three.sgf cannot be read as SGF"), (SGF, "Black plays b1. White is dead.")):
        page.locator("input[type=file]").set_input_files({"name": "three.sgf", "mimeType": "", "buffer": data})
        expect(page.get_by_role("main")).to_contain_text(shown)
    expect(page.get_by_role("region", name="White first")).to_contain_text("White plays b1. White is alive.")
    page.evaluate(axe)
    assert (
        page.evaluate("axe.run({exclude: ['.go-shapes:last-child']}, {resultTypes: ['violations']})")["violations"]
        == []
    )

    page.get_by_role("button", name="a1: empty").focus()
    here.press("ArrowRight", "Enter")
    expect(page.get_by_role("region", name="White first")).to_contain_text("No move helps white.")
    assert page.url.endswith("/WWWWB../.B.WB../")
    here.click("Fold it")
    expect(here.inspector.get_by_text("White is dead", exact=True)).to_be_visible()


@pytest.mark.thorough
def test_shrinking_the_board_asks_before_it_drops_stones(visit):
    here = visit("/go?title=Mine", **PHONE)
    page = here.page
    dialog = page.get_by_role("dialog")
    here.choose("Board size", "13 \u00d7 13").choose("Board size", "9 \u00d7 9")
    expect(dialog).to_have_count(0)
    address = page.url
    assert address.endswith("title=Mine")

    here.choose("Board size", "7 \u00d7 7")
    expect(dialog).to_contain_text("no room for 3 stones")
    assert_in_view(dialog.get_by_role("button", name="Remove 3 stones"))
    here.tap(dialog.get_by_role("button", name="Keep this board"))
    assert page.url == address
    expect(page.get_by_role("combobox", name="Board size")).to_have_value("9 \u00d7 9")

    here.choose("Board size", "7 \u00d7 7").click("Remove 3 stones", "button")
    expect(page.locator(".goban button")).to_have_count(49)


def test_the_page_opens_the_file_that_it_saves(visit, tmp_path):
    here = visit("/go?board=....../BBBBB./WWWWB./...WB./&target=a2&region=a1,b1,c1&title=Three&first=white")
    page = here.page
    address = page.url
    with page.expect_download() as download:
        here.click("Save", "button")
    saved = tmp_path / download.value.suggested_filename
    download.value.save_as(saved)
    here.click("Clear", "button")
    assert page.url != address
    page.locator("input[type=file]").set_input_files(saved)
    expect(page).to_have_url(address)
    expect(page.get_by_role("region", name="White first")).to_contain_text("White plays b1. White is alive.")


def test_a_wall_in_atari_gives_no_kill(visit):
    page = visit("/go?board=WWWWW../BBBBB../WWWWBW./...WBW./&target=a2&region=a1,b1,c1").page
    attacked = page.get_by_role("region", name="Black first")
    expect(attacked).to_contain_text("depends on the stones shown")
    expect(attacked).not_to_contain_text("Black plays")
