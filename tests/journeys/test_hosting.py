import re

import pytest
from playwright.sync_api import expect

from support.server import TOKEN, free_port, serving
from support.sites import proxy, site

PREFIX = "/maths/fold"
TTT = f"{PREFIX}/games/tic-tac-toe"
FORKS = f"{TTT}/gallery?scope=made&label=fork.fork.first.1&step=9"


@pytest.fixture(scope="module")
def school(tmp_path_factory):
    port, home = free_port(), tmp_path_factory.mktemp("school") / "home"
    settings = {"STATEFOLD_TOKEN": TOKEN, "STATEFOLD_PUBLIC_URL": f"http://127.0.0.1:{port}{PREFIX}"}
    with serving(home, **settings) as server, proxy(port, PREFIX, server.url) as origin:
        yield origin


def name_the_concept(visit, name):
    visit.page.get_by_role("button", name=re.compile("^(Name|Rename)$")).click()
    visit.page.get_by_role("dialog").get_by_label("Name").fill(name)
    visit.click("Save", "button")
    expect(visit.page.locator(".concept-panel .concept b")).to_have_text(f"{name}:")


@pytest.mark.thorough
def test_everything_works_under_a_prefix(visit, school):
    here = visit(f"{PREFIX}/", origin=school).click("Tic-tac-toe")
    assert (here.page.url, here.size) == (school + TTT, (765, 2096))
    here.page.goto(f"{TTT}?step=9")
    link = here.settled().click("Zoom in").click("Copy link", "button").page.evaluate("navigator.clipboard.readText()")
    assert visit(link, origin=school).places == here.places
    assert here.page.evaluate("[...document.links].every(link => link.pathname.startsWith('/maths/fold/'))")
    assert here.click("Statefold").click(re.compile("Take the tour")).page.url.startswith(school + TTT)
    expect(visit(f"{PREFIX}/docs", origin=school).page.get_by_text("Read Gallery Boards")).to_be_visible()


@pytest.mark.thorough
def test_students_keep_their_own_work_and_the_teacher_shares(visit, school):
    one, two, teacher = (visit(FORKS, origin=school) for _ in range(3))
    name_the_concept(one, "pincer")
    teacher.click("Sign in", "button").page.get_by_label("Token").fill("not-the-token")
    expect(teacher.press("Enter").page.get_by_role("alert")).to_contain_text("not this server's token")
    teacher.page.get_by_label("Token").fill(TOKEN)
    expect(teacher.press("Enter").page.get_by_role("button", name="Sign out")).to_be_visible()
    name_the_concept(teacher, "fork")
    for student, name in ((one, "pincer"), (two, "fork")):
        student.page.reload()
        expect(student.page.locator(".concept-panel .concept b")).to_have_text(f"{name}:")

    for student, label in ((one, "First"), (two, "Second")):
        student.click("Patterns").click("New", "button").page.get_by_role("textbox", name="Label").fill(label)
        student.press("Tab").click("Save the pattern", "button")
        expect(student.page.get_by_text("in this browser")).to_be_visible()
    one.page.goto(f"{TTT}?edit=library&step=0")
    one.settled().click("Open the pattern my-pattern", "button")
    expect(one.page.get_by_role("textbox", name="Label")).to_have_value("First")
    expect(teacher.click("Patterns").click("Library").page.get_by_label("Rename my-pattern")).to_have_count(0)


def test_a_view_embeds_in_a_course_page(visit, browser, school):
    here = visit(f"{TTT}?step=8", origin=school).click("Download", "button")
    snippet = here.page.get_by_label("course page").input_value()
    plain = f'<iframe id="plain" src="{school}{TTT}?step=8"></iframe>'
    with site(lambda _: (200, {"content-type": "text/html; charset=utf-8"}, (snippet + plain).encode())) as course:
        page = browser.new_page()
        page.goto(course.replace("127.0.0.1", "localhost"))
        frame = page.frame_locator("iframe").first
        frame.locator('[data-position="X........"]').click()
        expect(frame.get_by_role("heading", name="Forced avoidance of a three-move win for X")).to_be_attached()
        expect(frame.get_by_role("link", name="Open in Statefold")).to_have_attribute(
            "href", f"{TTT}?at=X........&step=8"
        )
        expect(page.frame_locator("#plain").locator("#root")).to_have_count(0)
        page.close()


@pytest.mark.thorough
def test_the_page_outlasts_its_server(visit, tmp_path):
    port = free_port()
    with serving(tmp_path / "home", port=port) as server:
        here = visit("/games/tic-tac-toe?edit=pattern&step=8", origin=server.url).click("New", "button")
    here.page.get_by_role("textbox", name="Label").fill("Written in the dark")
    here.page.keyboard.press("Tab")
    banner = here.page.get_by_text("The server is not answering")
    expect(banner).to_be_visible()
    expect(here.graph).to_have_attribute("data-nodes", "25")
    link = here.page.url
    with serving(tmp_path / "emptied", port=port):
        expect(banner).to_have_count(0)
        for page in (here.settled().page, visit(link, origin=server.url).page):
            expect(page.get_by_role("textbox", name="Label")).to_have_value("Written in the dark")
            expect(page.locator(".editor")).to_contain_text("25 matches")


@pytest.mark.thorough
def test_a_full_queue_is_waited_out(visit, tmp_path):
    with serving(tmp_path / "home", STATEFOLD_MAX_JOBS="1") as server:
        job = server.client.post("/api/jobs", json={"game": "six-mens-morris"}).json()
        here = visit("/games/pong-hau-ki", origin=server.url, wait=False)
        expect(here.page.get_by_text("The server is busy")).to_be_visible()
        server.client.delete(f"/api/jobs/{job['id']}")
        assert here.settled().size == (30, 38)
