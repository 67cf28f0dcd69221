from playwright.sync_api import expect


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
