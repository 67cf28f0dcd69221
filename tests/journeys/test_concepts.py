import json
import re

import pytest
from playwright.sync_api import expect

from support.server import packed

TTT = "/games/tic-tac-toe"
FORCED = f"{TTT}/gallery?scope=made&label=avoidance.forced.first.1&step=9"
WINS = f"{TTT}/gallery?scope=made&pattern=goal&show=tactics&step=9"
LIT = 'path[stroke="var(--lit)"]'


def name(visit, *names):
    dialog = visit.page.get_by_role("dialog")
    for field, text in zip(dialog.locator("input").all(), names, strict=True):
        field.fill(text)
    visit.click("Save", "button", dialog)
    expect(dialog).to_have_count(0)
    return visit.settled()


def forget(server, kind):
    for entry in server.client.get(f"/api/works/{kind}").json()["works"]:
        server.client.delete(f"/api/works/{kind}/{entry['name']}", params={"revision": entry["revision"]})


@pytest.mark.thorough
def test_a_concept_is_outlined_repainted_named_and_used(visit, server):
    here = visit(FORCED)
    panel, boards = (
        here.page.get_by_role("complementary", name="Concept"),
        here.page.get_by_role("region", name="Boards"),
    )
    expect(panel).to_contain_text("Exactly one line with two X's and a blank.")
    expect(boards.locator(LIT)).to_have_count(boards.locator("[data-position]").count())

    here.click("Paint your own")
    for point, clicks in (("a3", 2), ("b3", 2), ("c3", 3)):
        for _ in range(clicks):
            here.click(re.compile(f"^{point}: "), "button")
    missed = int(panel.get_by_role("link", name="Misses").locator("b").inner_text())
    assert 0 < missed < 74
    here.click(re.compile("^Misses"))
    expect(visit(here.page.url).page.get_by_role("region", name="Boards").get_by_role("img")).to_have_count(missed)

    name(here.click("Name", "button"), "<b>edge</b> @ two")
    here.click("Filter")
    expect(boards).to_contain_text(f"{74 - missed} up to all symmetries")
    here.click("Pattern")
    expect(here.page.locator(".editor")).to_contain_text("shows the concept <b>edge</b> @ two")
    forget(server, "concept")


@pytest.mark.thorough
def test_tactics_are_played_split_and_put_into_labels(visit, server):
    here = visit(f"{TTT}/gallery?scope=made&pattern=goal&depth=2&show=tactics&step=9")
    here.click("Tactic 1")
    sequence = here.page.locator(".sequence")
    expect(sequence.get_by_role("listitem").first).to_contain_text("makes two threats at once")
    before = sequence.get_by_role("img").get_attribute("aria-label")
    here.click("On one move", "button").choose("Telling", "abbreviated")
    again = visit(here.page.url).page.locator(".sequence")
    assert again.get_by_role("img").get_attribute("aria-label") != before
    expect(again.get_by_role("listitem")).to_have_text([re.compile("places on")] * 2)

    def drilled():
        """How many positions the open tactic's drill has."""
        heading = here.click("Drill this tactic").page.get_by_role("region", name="Drill").inner_text()
        here.page.go_back()
        here.settled()
        return int(re.search(r"1 of (\d+)", heading)[1])

    whole = drilled()
    name(here.choose("Split off", "0"), "sharp", "blunt")
    assert "tactic_plans=" in here.click("blunt").page.url
    assert drilled() < whole
    here.click("Put 2 named tactics into the labels")
    expect(here.page.locator(".row-list")).to_contain_text(": sharp")
    expect(here.choose("Tactic", "sharp").page.locator(".row-list")).not_to_contain_text(": blunt")
    expect(here.page.locator(".row-list")).to_contain_text(": sharp")
    here.choose("Tactic", "").choose("Depth", "3")
    forget(server, "tactic")
    expect(visit(here.page.url).page.locator(".row-list")).to_contain_text(", leading to ")


@pytest.mark.thorough
def test_a_link_names_a_tactic_by_its_plans_and_an_older_one_by_its_rank(visit):
    here = visit(f"{WINS}&tactic_rank=2")
    opened = here.page.locator(".tactics .open h3").first
    expect(opened).to_contain_text("Tactic 2")
    link = here.click("Tactic 1").page.url
    assert "tactic_rank" not in link
    expect(visit(link).page.locator(".tactics .open h3").first).to_contain_text("Tactic 1")

    plan = {"context": [{"lines": ["mm."]}], "depth": 1, "attack": [{"roles": ["closes", "forks"]}]}
    here = visit(f"{WINS}&tactic_plans={packed(json.dumps({'plans': [plan]}).encode())}")
    expect(here.page.locator(".tactics .open")).to_contain_text("The search does not list this tactic")
    expect(here.click("Drill this tactic").page.get_by_role("region", name="Drill")).to_contain_text(
        "The linked tactic"
    )


@pytest.mark.thorough
def test_a_link_names_a_concept_by_its_signs_and_an_older_one_by_its_rank(visit, server):
    server.compute(game="tic-tac-toe", study={"kind": "guide"})
    chapters = server.client.get(f"/api{TTT}/guide").json()["labels"]
    several = next(each for each in chapters if len(each["report"]["concepts"] + each["report"]["shared"]) > 1)
    here = visit(f"{TTT}/gallery?scope=made&{several['gallery']['where'][0]}&step=9&concept_rank=2")
    buttons = here.page.get_by_role("button", name="Only this")
    expect(buttons.nth(1)).to_have_attribute("aria-pressed", "true")
    buttons.first.click()
    link = here.settled().page.url
    assert "concept_signs=" in link
    assert "concept_rank" not in link
    expect(visit(link).page.get_by_role("button", name="Only this").first).to_have_attribute("aria-pressed", "true")

    signs = packed(json.dumps({"signs": [{"lines": ["m.."]}]}).encode())
    panel = visit(f"{FORCED}&concept_signs={signs}").page.get_by_role("complementary", name="Concept")
    expect(panel).to_contain_text("which the search does not list here")
    expect(panel.locator(".concept").first).to_contain_text("two blanks")


@pytest.mark.parametrize(
    ("kind", "show", "words"), [("concept", "boards", "names concept 99"), ("tactic", "tactics", "and no more")]
)
def test_a_rank_past_the_end_is_not_passed_over(visit, kind, show, words):
    here = visit(f"{FORCED}&show={show}&{kind}_rank=99")
    expect(here.page.get_by_role("alert")).to_contain_text(words)


def test_offence_ranks_moves_and_colours_the_graph(visit):
    here = visit(f"{TTT}?step=7").choose("Offence", "1")
    expect(here.inspector.locator(".offence li").first).to_have_text(re.compile("a1 92% 7 of 8 replies lose"))
    assert "X 92%" in here.download("This view", "SVG")


@pytest.mark.thorough
def test_a_measure_is_written_named_and_used_in_a_pattern(visit, server):
    server.compute(game="chess-krk")
    here = visit("/games/chess-krk/gallery?scope=made&label=goal.decision-point.first.1.checkmate&step=3")
    panel = here.page.get_by_role("complementary", name="Concept")
    expect(panel.locator(".sketches figure").first).to_be_visible()
    here.click("Paint your own").click("Add a measure", "button")
    formula = panel.get_by_role("combobox", name="Measure")
    formula.fill("steps(my(king), their(dragon))")
    formula.press("Enter")
    expect(panel.get_by_role("alert")).to_contain_text("no kind of piece called 'dragon'")
    formula.fill("steps(my(king), their(king))")
    formula.press("Enter")
    panel.get_by_label("At most").fill("2")
    panel.get_by_label("At most").press("Enter")
    expect(panel).to_contain_text("The number of steps from white's king to black's king is from 1 to 2.")

    name(here.click("Name the measure", "button"), "the gap")
    expect(panel).to_contain_text("The gap is from 1 to 2.")
    forget(server, "concept")

    here = visit(f"{TTT}?edit=pattern&step=0").click("New", "button").choose("Add a test", "a measure")
    formula = here.page.get_by_role("combobox", name="Measure")
    formula.fill('lines("mm.")')
    formula.press("Enter")
    expect(here.page.locator(".editor")).to_contain_text("shows “a line has two of the mover's pieces and one empty")
