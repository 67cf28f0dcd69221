"""Saving keeps what is on screen, and replaces only what the person meant it to."""

import re
from contextlib import contextmanager

import pytest
from playwright.sync_api import expect

from statefold.engine.folding.loading import built_in_recipe
from support.server import KEEPER, TOKEN, packed, serving

TTT = "/games/tic-tac-toe"
CORNER = f"{TTT}?from=XOXO.....&symmetry=off"
STEPS = [step.name for step in built_in_recipe("appendix-a").steps]


def field(here, name):
    return here.page.get_by_role("textbox", name=name, exact=True)


def button(here, name):
    return here.page.get_by_role("button", name=name, exact=True)


def saved(server, kind):
    works = server.client.get(f"/api/works/{kind}").json()["works"]
    return [work for work in works if work["revision"]]


def documents(server, kind):
    return {work["name"]: work["document"] for work in saved(server, kind)}


def step_names(server):
    return {name: [step["name"] for step in recipe["steps"]] for name, recipe in documents(server, "recipe").items()}


def delete_all(server):
    for kind in ("recipe", "pattern", "game", "tour", "concept"):
        for work in saved(server, kind):
            server.client.delete(f"/api/works/{kind}/{work['name']}", params={"revision": work["revision"]})


@pytest.fixture(autouse=True)
def empty_library(server):
    delete_all(server)
    yield
    delete_all(server)


@contextmanager
def slow_server(here):
    """No request is answered until the block ends."""
    here.page.evaluate("""() => {
        const fetch = window.fetch;
        const released = new Promise((resolve) => (window.release = resolve));
        window.fetch = (...request) => released.then(() => fetch(...request));
    }""")
    yield
    here.page.evaluate("release()")
    here.settled()


def save(here, kind):
    here.click(f"Save the {kind}", "button")
    expect(here.page.get_by_text("Saved as")).to_be_visible()
    return here


@pytest.fixture
def lesson(visit):
    here = visit(f"{CORNER}&recipe=appendix-a&edit=recipe")
    field(here, "Name").fill("lesson")
    return save(here.press("Enter"), "recipe")


def test_a_recipe_is_saved_as_it_is_on_screen_however_slow_its_checks(lesson, server):
    with slow_server(lesson):
        button(lesson, f"Remove {STEPS[0]}").click()
        field(lesson, "Name of the step").first.fill("Renamed")
        field(lesson, "Name").fill("second")
        button(lesson, "Save the recipe").click()
    expect(lesson.page.get_by_text("Saved as “second”")).to_be_visible()
    assert step_names(server) == {"lesson": STEPS, "second": ["Renamed", *STEPS[2:]]}

    with slow_server(lesson):
        field(lesson, "Name of the step").last.fill("Before the save")
        button(lesson, "Save the recipe").click()
        field(lesson, "Name of the step").first.fill("After the save")
        lesson.page.keyboard.press("Enter")
    assert step_names(server)["second"] == ["Renamed", *STEPS[2:-1], "Before the save"]
    save(lesson, "recipe")
    assert step_names(server)["second"][0] == "After the save"


def test_a_refused_name_does_not_save_under_the_old_one(lesson, server):
    lesson.click(f"Remove {STEPS[0]}", "button")
    field(lesson, "Name").fill("lesson two")
    expect(lesson.press("Tab").page.get_by_role("alert")).to_contain_text("with hyphens between words")
    expect(lesson.click("Save the recipe", "button").page.get_by_role("alert")).to_have_count(2)
    assert step_names(server) == {"lesson": STEPS}
    expect(field(lesson.click("Undo", "button"), "Name")).to_have_value("lesson")


@pytest.mark.thorough
@pytest.mark.parametrize(
    ("kind", "address"),
    [
        ("recipe", f"{CORNER}&edit=recipe&recipe=appendix-a"),
        ("pattern", f"{CORNER}&edit=pattern"),
        ("game", "/design#game=hexapawn"),
    ],
)
def test_yaml_that_is_still_being_checked_is_what_is_saved(visit, server, kind, address):
    here = visit(address)
    if kind == "pattern":
        here.click("New", "button")
    if kind != "game":
        here.page.get_by_text("YAML", exact=True).click()
    text = field(here, f"The {kind} as YAML")
    with slow_server(here):
        text.fill(re.sub(r"name: [\w-]+", "name: typed", text.input_value(), count=1))
        button(here, f"Save the {kind}").click()
    expect(here.page.get_by_text("Saved as “typed”")).to_be_visible()
    assert list(documents(server, kind)) == ["typed"]


def test_games_with_different_titles_never_replace_each_other(visit, server):
    here = visit("/design#game=hexapawn")
    titles = {
        "井字棋": "井字棋",
        "Пешки": "пешки",
        "Pâwns!": "pawns",
        "pawns?": "pawns-2",
        "♟": "my-game",
        "♙": "my-game-2",
    }
    for title, name in titles.items():
        field(here, "Title").fill(title)
        expect(here.click("Save the game", "button").page.get_by_text(f"Saved as “{name}”")).to_be_visible()
    with slow_server(here):
        button(here, "Save the game").click()
        here.page.get_by_role("checkbox", name="Misère").check()
    expect(here.page.get_by_role("checkbox", name="Misère")).to_be_checked()
    assert {game["title"]: name for name, game in documents(server, "game").items()} == titles


def test_a_deleted_recipe_is_saved_again(lesson, server):
    lesson.click("Library").click("Delete the recipe lesson", "button").click("Recipe")
    lesson.click("Save the recipe", "button").click("Save mine as “lesson”", "button")
    expect(lesson.page.get_by_text("Saved as “lesson”")).to_be_visible()
    assert step_names(server) == {"lesson": STEPS}


def test_undoing_an_opening_does_not_save_over_what_was_opened(visit, server):
    here = visit(f"{CORNER}&edit=pattern").click("New", "button")
    field(here, "Label").fill("First")
    save(here, "pattern").click("New", "button").choose("Open a pattern", "my-pattern").click("Undo", "button")
    expect(here.click("Save the pattern", "button").page.get_by_role("alert")).to_contain_text("already a pattern")
    assert documents(server, "pattern")["my-pattern"]["label"] == "First"


@pytest.mark.thorough
def test_a_visitors_work_opens_beside_others_of_its_name(visit, tmp_path):
    with serving(tmp_path / "home", STATEFOLD_TOKEN=TOKEN) as school:
        school.client.post("/api/works/recipe", json={"document": {"name": "lesson"}}, headers=KEEPER)
        here = visit(f"{CORNER}&recipe=appendix-a&edit=recipe", origin=school.url)
        field(here, "Name").fill("lesson")
        save(here.press("Enter"), "recipe")
        for choice, steps in (("lesson (on the server)", 0), ("lesson (yours)", len(STEPS))):
            expect(field(here.choose("Open a recipe", choice), "Name of the step")).to_have_count(steps)

        field(here.click("Pattern").click("New", "button"), "Name").fill("fork")
        save(here, "pattern")
        expect(field(here.choose("Open a pattern", "fork (built in)"), "Label")).not_to_have_value("My pattern")
        expect(field(here.choose("Open a pattern", "fork (yours)"), "Label")).to_have_value("My pattern")
        here.click("Recipe").choose("Add a step", "fork (yours)")
        expect(field(here.click("fork-2", "button"), "Label")).to_have_value("My pattern")


def name_concept(here, opener, name=None):
    dialog = here.click(opener, "button").page.get_by_role("dialog")
    if name:
        dialog.get_by_label("Name").fill(name)
        dialog.get_by_label("Note").fill("Look here first")
    here.click("Save", "button", dialog)
    expect(dialog).to_have_count(0)


def painting(game):
    concept = b'{"signs": [{"cells": "m????????"}]}'
    return f"/games/{game}/gallery?scope=positions#painting={packed(concept)}"


def test_a_named_concept_is_refined_and_its_name_is_free_in_other_games(visit, server):
    here = visit(painting("tic-tac-toe"))
    name_concept(here, "Name", "corner")
    here.click("corner").click("b2: anything", "button")
    name_concept(here, "Update “corner”")
    name_concept(visit(painting("hexapawn")), "Name", "corner")
    concepts = [work["document"] for work in saved(server, "concept")]
    assert [(each["name"], each["game"], each["signs"], each["note"]) for each in concepts] == [
        ("corner", "hexapawn", [{"cells": "m????????"}], "Look here first"),
        ("corner", "tic-tac-toe", [{"cells": "m???m????"}], "Look here first"),
    ]
    here.click("Patterns").click("Library").click("Delete the concept corner (hexapawn)", "button")
    assert [work["document"]["game"] for work in saved(server, "concept")] == ["tic-tac-toe"]


@pytest.mark.thorough
def test_a_tour_takes_any_page_as_a_stop_and_outlasts_being_taken(visit, server):
    here = visit(f"{TTT}?edit=library&step=8").click("Begin a tour with this view", "button")
    here.click("Galleries").click("Add this view", "button").click("Guide").click("Add this view", "button")
    field(here.click("Edit your tour"), "Caption of stop 3").fill("Read on")
    here.click("Take the tour").click("Next")
    expect(here.page.get_by_role("link", name="Galleries")).to_have_attribute("aria-current", "page")
    here.click("Next")
    expect(here.page.get_by_role("heading", name="A guide to tic-tac-toe")).to_be_visible()
    save(here.click("End the tour").click("Edit your tour"), "tour")
    stops = documents(server, "tour")["my-tour"]["stops"]
    assert [(stop["link"].split("?")[0], stop["caption"]) for stop in stops] == [
        (TTT, ""),
        (f"{TTT}/gallery", ""),
        (f"{TTT}/guide", "Read on"),
    ]
