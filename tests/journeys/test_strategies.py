import json
import re
from pathlib import Path

import pytest
import yaml
from playwright.sync_api import expect

from support.pages import PHONE, assert_accessible, assert_in_view
from support.server import packed

TTT = "/games/tic-tac-toe"
QUICK = "first.0.5"
CENTRE = "count(mine & centre)"
TAKE_THE_CENTRE = {"player": "first", "aim": "draw", "lookahead": 1, "rules": [{"most": CENTRE}]}


def link_to(strategy, **fields):
    return packed(json.dumps({"strategies": [strategy], **fields}).encode())


def editor(strategy, **fields):
    return f"{TTT}/strategy?show=own&search={QUICK}#own={link_to(strategy, **fields)}"


def rules_of(here):
    return here.page.get_by_role("list", name="Your rules").locator("li p")


def verdict_of(here):
    return here.page.get_by_role("region", name="Verdict")


def choose_measure(here, words, name=""):
    here.click("Choose a measure…", "button").page.get_by_role("searchbox").fill(words)
    here.page.get_by_role("radio").first.check()
    expect(here.page.locator(".measure-example")).to_contain_text("On this board, the")
    here.page.get_by_label("Name it").fill(name)
    here.click("Use this measure", "button")


def test_a_found_strategy_is_proved_and_is_beaten_without_its_lookahead_and_rules(visit, axe):
    here = visit(f"{TTT}/strategy?search={QUICK}")
    page = here.page
    expect(page.get_by_role("heading", name="How to never lose as X")).to_be_visible()
    expect(page.get_by_role("region", name="The strategy")).to_contain_text("Proved.")
    found = page.get_by_role("list", name="Rules").get_by_role("listitem").all_inner_texts()
    assert_accessible(here, axe)

    here.click("Change it, and test it", "button")
    expect(rules_of(here)).to_have_text(found)
    expect(verdict_of(here)).to_contain_text("Proved.")
    here.choose("First, look ahead", "0")
    for _ in found:
        here.click("Remove rule 1", "button")
    expect(verdict_of(here)).to_contain_text("Your rules can lose.")
    expect(verdict_of(here)).to_contain_text("This is the mistake.")
    verdict_of(here).get_by_role("listitem").last.get_by_role("button").click()
    expect(verdict_of(here)).to_contain_text("You have lost.")
    here.press(*"z" * (len(found) + 1))
    expect(rules_of(here)).to_have_text(found)
    expect(verdict_of(here)).to_contain_text("Proved.")


@pytest.mark.thorough
def test_rules_are_written_from_menus_named_reordered_linked_and_mended(visit, axe):
    here = visit(f"{TTT}/strategy?show=own&search=second.0.5")
    page = here.page
    here.click("Add a rule", "button").choose("Kind of rule", "most")
    choose_measure(here, "your centre", name="<b>my middle")
    here.click("Add the rule", "button").click("Add a rule", "button").choose("Kind of rule", "avoid")
    choose_measure(here, "lines your")
    here.choose("Comparison", "larger").click("Add the rule", "button").click("Move rule 2 up", "button")
    written = [re.compile("^Avoid .* more than it was before the move"), "Make <b>my middle as large as you can."]
    expect(rules_of(here)).to_have_text(written)
    expect(verdict_of(here)).to_contain_text("Your rules can lose.")
    assert verdict_of(visit(page.url)).inner_text() == verdict_of(here).inner_text()

    here.click("Mend it", "button")
    expect(rules_of(here)).to_have_text(written)
    here.click("Use these rules", "button")
    expect(verdict_of(here)).to_contain_text("Proved.")
    here.click("Undo", "button")
    expect(rules_of(here)).to_have_text(written)
    assert_accessible(here, axe)


@pytest.mark.thorough
def test_the_rule_form_and_the_menu_of_measures_are_accessible(visit, axe):
    here = visit(editor(TAKE_THE_CENTRE)).click("Change rule 1", "button").choose("Kind of rule", "prefer")
    assert_accessible(here.click("Use it only in some positions", "button"), axe)
    here.page.locator(".measure-button").last.click()
    assert_accessible(here.settled(), axe)


@pytest.mark.thorough
@pytest.mark.parametrize(
    "page",
    [f"/play?second=perfect&moves=a2,b2&coach={QUICK}", f"/strategy?show=drill&coach={QUICK}", f"?strategy={QUICK}"],
)
def test_the_coach_the_drill_and_the_view_are_accessible(visit, axe, page):
    assert_accessible(visit(TTT + page), axe)


def test_edits_outlast_a_server_that_is_slow_or_fails(visit):
    here = visit(editor(TAKE_THE_CENTRE | {"rules": [{"most": CENTRE}, {"least": "count(empty)"}]}), **PHONE)
    page = here.page
    sentences = rules_of(here).all_inner_texts()
    held = []
    page.route("**/strategies/*", lambda route: held.append(route))
    page.get_by_role("button", name="Move rule 2 up").click()
    expect(rules_of(here)).to_have_text(sentences[::-1])
    expect(page.locator(".verdict-brief")).to_have_text("Testing…")
    assert_in_view(page.locator(".verdict-brief"))

    fault = {"error": {"code": "internal", "message": "It broke."}}
    page.route("**/strategies/check*", lambda route: route.fulfill(status=500, json=fault))
    page.get_by_role("button", name="Remove rule 1").click()
    expect(verdict_of(here)).to_contain_text("It broke. Your rules are kept.")
    page.unroute_all(behavior="ignoreErrors")
    page.reload()
    expect(rules_of(here)).to_have_text(sentences[:1])


def test_a_strategy_is_saved_downloaded_and_opened_from_its_file(visit):
    board = {"position": ".........", "move": "a1"}
    here = visit(editor(TAKE_THE_CENTRE | {"boards": [board]}, name="Centre first", names={"my middle": CENTRE}))
    page = here.page
    page.get_by_text("Save, download or open").click()
    here.click("Save the strategy", "button")
    with page.expect_download() as started:
        here.click("Download YAML", "button")
    file = Path(started.value.path())
    assert yaml.safe_load(file.read_text())["strategies"][0]["boards"] == [board]

    here.click("Start again from nothing", "button")
    expect(rules_of(here)).to_have_count(0)
    page.locator(".filing input[type=file][hidden]").set_input_files(file)
    expect(rules_of(here)).to_have_text(["Make my middle as large as you can."])
    here.settled().click("Drop board 1", "button")
    expect(page.get_by_role("region", name="Boards to learn by sight")).to_have_count(0)
    here.click("Open the strategy Centre first", "button")
    expect(page.get_by_role("heading", name="1 board to learn by sight")).to_be_visible()

    library = visit(f"{TTT}?edit=library").click("Open the strategy Centre first", "button")
    expect(rules_of(library)).to_have_count(1)
    here.click("Delete the strategy Centre first", "button")


def test_a_rule_that_the_game_cannot_read_is_refused_and_can_be_removed(visit):
    here = visit(editor(TAKE_THE_CENTRE | {"rules": [{"least": "count(my(rook))"}]}))
    expect(verdict_of(here).get_by_role("alert")).to_contain_text("rook")
    expect(verdict_of(here.click("Remove rule 1", "button"))).to_contain_text("Your rules can lose.")
    here.page.goto(editor({"rules": 3}))
    expect(here.page.get_by_role("alert")).to_contain_text("is not a strategy")


def test_the_coach_names_the_rule_that_applies_and_the_one_that_was_broken(visit):
    here = visit(f"{TTT}/play?second=strategy.second.0.5#coach={link_to(TAKE_THE_CENTRE)}")
    coach = here.page.get_by_role("region", name="Coach")
    expect(coach).to_contain_text("Rule 1: Make")
    expect(coach).to_contain_text("The strategy plays b2.")
    expect(coach.locator("path[stroke='var(--lit-rim)']")).to_be_visible()
    here.click("Play at a1", "button")
    expect(coach).to_contain_text("a1 goes against rule 1.")
    # Any other reply to a corner loses.
    expect(here.page.get_by_role("heading", name="Why O played b2")).to_be_visible()
    here.click("Undo", "button").click("Play at b2", "button")
    expect(coach).to_contain_text("b2 follows the strategy.")


def test_a_drill_judges_by_the_rules(visit):
    here = visit(f"{TTT}/strategy?search={QUICK}").click("Drill it")
    drill = here.page.get_by_role("region", name="Drill")
    verdicts = []
    for move in range(drill.locator(".live-board button").count()):
        drill.locator(".live-board button").nth(move).click()
        verdicts.append(drill.locator(".coach h2").inner_text().split(" ")[1])
        here.click("Try again")
    assert set(verdicts) == {"follows", "goes"}
    expect(drill).to_contain_text(f"{int(verdicts[0] == 'follows')} of 1 right")


def test_the_explorer_shows_only_what_a_strategy_reaches_and_says_so(visit):
    link = link_to(TAKE_THE_CENTRE)
    here = visit(f"{TTT}#own={link}")
    here.page.get_by_role("combobox", name="Show only the positions").select_option(label="Your rule of thumb for X")
    expect(here.page.get_by_text("only the positions that arise when X follows")).to_be_visible()
    assert all(position[4] == "X" for position in here.settled().places if position != ".........")
    reached, _ = here.size
    assert reached < here.click("Back to the whole game").size[0] == 765
