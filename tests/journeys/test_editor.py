import re

import pytest
from playwright.sync_api import expect

import statefold

TTT = "/games/tic-tac-toe"
CORNER = f"{TTT}?from=XOXO.....&symmetry=off"


def field(here, name):
    return here.page.get_by_role("textbox", name=name, exact=True)


def tally(here):
    return here.page.locator(".tally")


def lit(here):
    return set(here.graph.locator("[data-lit]").evaluate_all("nodes => nodes.map(node => node.dataset.position)"))


def step_sizes(here):
    names = here.page.get_by_role("radio").evaluate_all("steps => steps.map(step => step.ariaLabel)")
    return [tuple(int(n.replace(",", "")) for n in re.findall(r"([\d,]+) (?:position|edge)", name)) for name in names]


def build(here, name, branches, collapse, *, root=None, tick=None):
    here.click("Pattern").click("New", "button")
    field(here, "Name").fill(name)
    field(here, "Label").fill(name)
    if root:
        here.choose("Add a test", root)
    for tests, count in branches:
        here.click(re.compile("^root"), "button").click("Add a branch", "button").choose("How many", count)
        for test in tests:
            here.choose("Add a test", test)
    here.choose("Collapse", collapse)
    for box in tick or []:
        here.page.get_by_role("checkbox", name=box).check()
    here.settled().page.get_by_role("button", name="Fold as step").click()
    expect(here.page.get_by_role("radio", checked=True)).to_have_accessible_name(
        re.compile(name.replace("-", " "), re.I)
    )
    here.settled()


@pytest.mark.thorough
def test_appendix_a_is_built_from_nothing_with_the_editors_controls(visit):
    here = visit(f"{TTT}?symmetry=off").click("Patterns").click("Recipe").click("New", "button")
    assert step_sizes(here) == [(5478, 16167)]
    mine, theirs = "won by the mover", "won by the opponent"
    build(here, "goal", [([mine], "at least")], "leaf")
    build(here, "fork", [([theirs], "all")], "leaf")
    build(here, "same-label", [(["a leaf"], "at least")], "merge")
    build(here, "forced-avoidance", [([theirs], "at least"), ([f"not {theirs}"], "exactly")], "absorb")
    build(here, "draw-tree", [(["drawn"], "all")], "leaf", tick=["After any number of moves", "Only the outermost"])
    build(here, "move-to-a-fork", [([mine], "at least")], "leaf")
    build(here, "to-a-fork", [([theirs, "labelled move-to-a-fork"], "all")], "leaf", root="labelled forced-avoidance")
    steps = statefold.fold("tic-tac-toe", recipe="appendix-a").steps
    expect(here.page.get_by_role("radiogroup", name="Step").get_by_role("radio")).to_have_count(len(steps))
    assert step_sizes(here) == [(s.positions, s.edges) for s in steps]


def test_a_pattern_by_example_lights_its_matches_and_explains_the_rest(visit):
    here = visit(f"{CORNER}&edit=pattern&step=1").click("By example", "button")
    assert lit(here.select("XOXOX....").select("XOXOXO...")) == {"XOXOX....", "XOXOXO..."}
    here.page.get_by_role("button", name="Make a pattern").click()
    expect(tally(here)).to_contain_text("5 matches · positions 58 → 46 · edges 69 → 54")
    expect(tally(here.settled())).not_to_contain_text("does not match")
    assert (
        len(lit(here.settled()))
        == here.page.get_by_role("region", name="Matching boards").get_by_role("link").count()
        == 5
    )
    expect(tally(here.select("XOXO..X.."))).to_contain_text("3 of its 4 qualify")
    here.click(re.compile("^losing"), "button").choose("How many", "at least")
    expect(tally(here)).to_contain_text("16 matches")
    expect(tally(here.click("Undo", "button"))).to_contain_text("5 matches")
    expect(tally(here.click("Redo", "button"))).to_contain_text("16 matches")


def test_yaml_and_the_form_follow_each_other_and_survive_a_reload(visit):
    here = visit(f"{CORNER}&edit=pattern&step=1").choose("Open a pattern", "fork")
    here.page.get_by_text("YAML", exact=True).click()
    text = field(here, "The pattern as YAML")
    field(here, "Label").fill("<b>Mine</b>")
    expect(text).to_have_value(re.compile("label: <b>Mine</b>"))
    text.fill("name: a\ncollapse: mark\nlabel: no\nroot: {leaf: true}")
    expect(field(here, "Label")).to_have_value("no")
    expect(here.page.locator(".sentence")).to_have_text("Where a node is a leaf, it is marked.")
    text.fill("name: a\ncollapse: mark\nlabel: no\nroot: {laef: true}")
    here.page.reload()
    expect(here.page.get_by_role("alert")).to_contain_text("Line 4: 'laef' is not a field here. Did you mean 'leaf'?")
    expect(field(here, "Label")).to_have_value("no")


def test_a_board_is_painted(visit):
    here = (
        visit(f"{TTT}?symmetry=off&edit=pattern&step=7").click("New", "button").choose("Add a test", "a painted board")
    )
    for point in ("a3: anything", "a3: mine", "b2: anything"):
        here.click(point, "button")
    here.click("b2: mine", "button").click("b2: theirs", "button")
    count = int(tally(here).inner_text().split()[0])
    here.page.get_by_role("checkbox", name="In any orientation").uncheck()
    assert 0 < int(tally(here.settled()).inner_text().split()[0]) < count


def test_steps_are_switched_off_reordered_repeated_and_compared(visit):
    here = visit(f"{CORNER}&edit=recipe")
    before = step_sizes(here)

    def change(action):
        link = here.page.url
        action()
        here.page.wait_for_function("link => location.href !== link", arg=link)
        return step_sizes(here.settled())

    assert change(here.page.get_by_role("checkbox", name="Take Draw tree {round}").click) == [*before[:3], (1, 0)]
    assert change(here.page.get_by_role("button", name="Undo").click) == before
    moved = change(here.page.get_by_role("button", name="Move Draw tree {round} earlier").click)
    assert moved[:2] == before[:2]
    assert moved[2] != before[2]
    field(here, "Rounds").fill("1")
    assert change(lambda: here.page.keyboard.press("Enter")) == moved[:4]
    here.choose("Compare", "default")
    expect(here.page.get_by_role("list", name="The plot's key")).to_contain_text("The other recipe: edges")
    expect(here.page.get_by_role("row", name="two-move win for X").first.get_by_role("cell").first).to_have_text("0")


@pytest.mark.thorough
def test_two_tabs_lose_nothing_and_a_sent_link_never_changes(visit):
    def save_with(tab, step):
        tab.page.get_by_role("checkbox", name=f"Take {step}").click()
        expect(tab.page.get_by_role("checkbox", name=f"Take {step}")).not_to_be_checked()
        return tab.settled().click("Save the recipe", "button")

    one = save_with(visit(f"{CORNER}&recipe=appendix-a&edit=recipe"), "Draw tree")
    expect(one.page.get_by_text("Saved as “my-appendix-a”")).to_be_visible()
    sent, sizes = one.page.url, step_sizes(one)
    two = visit(sent)
    expect(save_with(one, "Same label").page.get_by_text("Saved as")).to_be_visible()
    expect(save_with(two, "Move to a fork").page.get_by_role("alert")).to_contain_text("has been changed")
    two.click(re.compile("^Save mine as"), "button").click("Library")

    field(two, "Rename my-appendix-a-2").fill("theirs")
    two.press("Enter")
    with two.page.expect_download() as started:
        two.click("Download the recipe theirs", "button")
    two.click("Delete the recipe my-appendix-a", "button").click("Delete the recipe theirs", "button")
    expect(field(two, "Rename theirs")).to_have_count(0)
    two.page.get_by_label("Upload a recipe").set_input_files(started.value.path())
    expect(
        two.click("Open the recipe theirs", "button").page.get_by_role("checkbox", name="Take Move to a fork")
    ).not_to_be_checked()
    assert step_sizes(visit(sent)) == sizes


def test_a_recipe_cut_short_in_a_link_says_so(visit):
    here = visit(f"{TTT}?edit=recipe").click("New", "button")
    damaged = visit(here.page.url[:-6])
    expect(damaged.page.get_by_role("alert")).to_contain_text("cut short")
    assert damaged.click("Open the nearest view").size == (765, 2096)


@pytest.mark.thorough
@pytest.mark.parametrize(
    "start", ["Take the tour", "Discovering", "How X survives", "The loops of", "as a person drew"]
)
def test_each_tour_runs_to_its_end(visit, start):
    here = visit("/")
    here.page.get_by_text("More tours").click()
    here.click(re.compile(start))
    tour = here.page.get_by_role("region", name="Tour")
    stops = int(re.search(r"1 of (\d+)", tour.inner_text())[1])
    for stop in range(stops):
        expect(here.page.get_by_role("region", name="Steps")).to_be_visible()
        expect(here.page.locator(".notice")).to_have_count(0)
        here.click("Next" if stop < stops - 1 else "End the tour", within=tour)
    expect(tour).to_have_count(0)


def test_a_user_writes_a_tour(visit):
    here = (
        visit(f"{TTT}?edit=library&step=8")
        .click("Begin a tour with this view", "button")
        .press("]")
        .click("Add this view", "button")
    )
    field(here, "Caption of stop 2").fill("<i>One</i> node")
    here.press("Enter").click("Take the tour")
    other = visit(here.page.url)
    assert (other.size[0], other.click("Next").size[0]) == (25, 1)
    expect(other.page.get_by_role("region", name="Tour")).to_contain_text("<i>One</i> node")


def test_a_loop_plays_and_opens_in_place(visit):
    here = visit("/games/pong-hau-ki?recipe=motion&at=BB.WW:b~3&step=3", reduced_motion="no-preference")
    expect(here.page.get_by_text("on real positions")).to_be_visible()
    board = here.inspector.locator(".animated svg")
    expect(board).not_to_have_attribute("aria-label", board.get_attribute("aria-label"))
    before = here.places
    assert here.click("Expand fully").size[0] == 12 - 1 + 6
    assert here.click("Collapse").places == before
    expect(here.click("Galleries").click("Moves").page.get_by_text("Every one of them is along a1-c1")).to_be_visible()


def test_a_renamed_pattern_stays_in_its_steps_and_undo_outlives_the_panel(visit):
    here = visit(f"{CORNER}&recipe=appendix-a&edit=recipe")
    before = step_sizes(here)
    here.click("forced-avoidance", "button")
    field(here, "Name").fill("only-move")
    here.settled().page.get_by_role("button", name="Update").click()
    here.page.wait_for_url(re.compile("#recipe=[^&]*$"))
    assert step_sizes(here.settled()) == before
    here.click("Graph").click("Patterns").click("Recipe")
    expect(here.page.get_by_role("button", name="only-move", exact=True)).to_be_visible()
    assert "recipe=appendix-a" in here.click("Undo", "button").page.url


def test_a_repeat_that_never_settles_says_so_and_can_be_undone(visit):
    here = visit(f"{CORNER}&edit=pattern&step=1").click("New", "button")
    here.page.get_by_role("button", name="Fold as step").click()
    here.page.wait_for_url("**step=2**")
    assert "My pattern</text>" in here.settled().download("This view", "SVG")
    here.click("Recipe").click("Repeat My pattern", "button")
    expect(here.page.get_by_role("alert")).to_contain_text("does not settle")
    assert here.click("Undo", "button").size == (58, 69)


def test_a_count_keeps_its_kind_while_its_number_is_retyped(visit):
    here = visit(f"{CORNER}&edit=pattern").click("New", "button").click("Add a branch", "button")
    kind = here.choose("How many", "exactly").page.get_by_role("combobox", name="How many")
    here.page.get_by_role("spinbutton").click()
    expect(here.press("End", "Backspace").page.locator(".sentence")).to_contain_text("exactly 1 move")
    expect(here.press("2").page.locator(".sentence")).to_contain_text("exactly 2 moves")
    here.choose("How many", "between").page.get_by_role("spinbutton", name="most").click()
    here.press("End", "Backspace", "2", "0")
    expect(kind).to_have_value("between")
    expect(here.page.get_by_role("spinbutton", name="most")).to_have_value("20")
