"""Learning a game from its guide, on the page and in its two files."""

from playwright.sync_api import expect

import statefold
from support import own_games
from support.commands import run

GUIDE = "/games/tic-tac-toe/guide?teach=found.0.5"
SECTIONS = [
    "A guide to tic-tac-toe",
    "Who wins, and how to tell",
    "How to play",
    "A whole game",
    "Traps",
    "Tactics",
    "Concepts, in order of depth",
]


def open_alone(browser, path):
    """A file that fetches nothing, and raises no error."""
    page = browser.new_page()
    requests = []
    faults = []
    page.on("request", lambda request: requests.append(request.url))
    page.on("pageerror", lambda error: faults.append(error))
    page.goto(path.as_uri())
    expect(page.get_by_role("article")).to_be_visible()
    assert (requests, faults) == ([path.as_uri()], [])
    return page


def test_the_guide_teaches_in_order_and_hides_its_scores(visit):
    here = visit(GUIDE)
    guide = here.page.get_by_role("article")
    expect(guide.get_by_role("heading", level=2)).to_have_text(SECTIONS)
    text = guide.inner_text()
    assert "Without this rule." in text
    assert "Nothing simple" not in text
    assert "%" not in text
    guide.locator(".chapter summary").first.click()
    assert "Precision 100%" in " ".join(guide.inner_text().split())

    replay = guide.locator(".replay").first
    here.click("Next move", "button", replay)
    expect(replay.locator(".replay-caption")).to_contain_text("X plays")
    assert here.page.pdf().count(b"/Type /Page\n") > 2


def test_a_strategy_can_be_downloaded_and_opened_from_the_guide(visit):
    here = visit(GUIDE)
    with here.page.expect_download() as started:
        here.page.get_by_role("button", name="Save it as YAML").last.click()
    assert "player: second" in started.value.path().read_text()
    rule = here.page.locator(".steps-to-follow > li > p:first-child").nth(1).inner_text().removeprefix("Rule 1. ")
    expect(here.click("Edit it").page.get_by_role("list", name="Rules")).to_contain_text(rule)


def test_the_rest_is_shown_while_the_strategy_is_sought(visit):
    page = visit("/").page
    page.route(lambda url: "/strategies?" in url, lambda _: None)  # it is never answered
    page.goto(GUIDE)
    expect(page.get_by_role("article").get_by_role("heading", level=2)).to_have_text(SECTIONS)
    expect(page.get_by_text("Both sides play their best.")).to_be_visible()
    expect(page.get_by_role("article").get_by_role("status")).to_be_visible()


def test_the_saved_page_needs_no_script_and_links_into_the_explorer(visit, browser, tmp_path):
    (tmp_path / "guide.html").write_text(visit(GUIDE).download("This guide", "HTML"))
    alone = open_alone(browser, tmp_path / "guide.html")
    assert alone.locator("script").count() == alone.get_by_role("button").count() == 0
    expect(alone.get_by_role("heading", level=2)).to_have_text(SECTIONS)
    expect(alone.get_by_text("The game ends in a draw.").first).to_be_visible()
    assert alone.locator("svg").count() > 40
    link = alone.locator(".chapter .thumbs a").first.get_attribute("href")
    alone.close()
    assert visit(link).heading == "A one-move win for X, at a decision point"


def test_the_commands_file_draws_the_guide_with_no_server(browser, tmp_path):
    run("guide", "tic-tac-toe", "--effort", "5", "--output", tmp_path / "guide.html").check_returncode()
    alone = open_alone(browser, tmp_path / "guide.html")
    expect(alone.get_by_role("heading", level=2)).to_have_text(SECTIONS)
    assert alone.locator(".rule-figures svg").count() > 5
    assert alone.get_by_role("link").count() == 0
    alone.get_by_role("button", name="Next move").first.click()
    expect(alone.locator(".replay-caption").first).to_contain_text("X plays")
    alone.close()


def test_a_title_stays_text_in_the_file(browser, tmp_path):
    title = "</script></title><h2>{x} <!--"
    game = own_games.tic_tac_toe(title=title)
    (tmp_path / "guide.html").write_text(statefold.fold(game).guide_html(effort=1), "utf-8")
    alone = open_alone(browser, tmp_path / "guide.html")
    assert alone.title() == alone.get_by_role("heading", level=2).first.inner_text() == f"A guide to {title}"
    alone.close()
