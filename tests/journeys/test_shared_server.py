"""Jobs and kept graphs on a shared server, as a student and a teacher meet them."""

import pytest
from playwright.sync_api import expect

from support.commands import run
from support.pages import PHONE, assert_in_view
from support.server import KEEPER, TOKEN, serving, wait_for


@pytest.fixture(scope="module")
def school_home(tmp_path_factory):
    return tmp_path_factory.mktemp("school") / "home"


@pytest.fixture(scope="module")
def school(school_home):
    """With no worker, so that every job waits."""
    settings = {"STATEFOLD_TOKEN": TOKEN, "STATEFOLD_JOB_PATIENCE": "600"}
    with serving(school_home, arguments=["--no-worker"], **settings) as server:
        yield server


def askers(server):
    return {job["title"]: job["askers"] for job in server.client.get("/api/jobs", headers=KEEPER).json()["jobs"]}


def sign_in(page):
    page.get_by_role("button", name="Sign in").click()
    page.get_by_label("Token", exact=True).fill(TOKEN)
    page.keyboard.press("Enter")
    expect(page.get_by_role("button", name="Sign out")).to_be_visible()


def test_a_job_ends_when_its_last_student_cancels_or_leaves(visit, school):
    one, two = (visit("/games/tic-tac-toe", origin=school.url, wait=False).page for _ in range(2))
    wait_for(lambda: askers(school) == {"Tic-tac-toe": 2})
    one.get_by_role("button", name="Cancel").click()
    expect(one.get_by_role("heading", name="Cancelled")).to_be_visible()
    wait_for(lambda: askers(school) == {"Tic-tac-toe": 1})
    two.get_by_role("link", name="Statefold").click()
    wait_for(lambda: askers(school) == {})


def test_a_large_game_starts_on_signing_in_and_the_teacher_stops_it_for_everybody(visit, school):
    teacher = visit("/games/connect-four-5x5", origin=school.url).page
    expect(teacher.get_by_role("alert")).to_contain_text("needs the token")
    sign_in(teacher)
    expect(teacher.get_by_role("progressbar")).to_be_visible()
    student = visit("/games/connect-four-5x5", origin=school.url, wait=False).page
    expect(student.get_by_role("progressbar")).to_be_visible()

    teacher = visit("/", origin=school.url, **PHONE).page
    sign_in(teacher)
    teacher.get_by_role("button", name="Jobs").click()
    jobs = teacher.get_by_role("dialog")
    expect(jobs).to_contain_text("and by 1 other")
    jobs.get_by_role("button", name="Stop").click()
    expect(jobs).to_contain_text("Nobody is waiting")
    expect(student.get_by_role("alert")).to_contain_text("has stopped this work")
    assert askers(school) == {}


def test_a_games_header_has_room_for_jobs_on_a_phone(visit, school):
    here = visit("/games/three-mens-morris", origin=school.url, wait=False, **PHONE)
    sign_in(here.page)
    header = here.page.get_by_role("banner")
    jobs = header.get_by_role("button", name="Jobs")
    assert_in_view(jobs, header.get_by_role("button", name="Sign out"), *header.get_by_role("combobox").all())
    jobs.tap()
    expect(here.page.get_by_role("dialog")).to_contain_text("Three men's morris")


def test_the_lists_open_a_graph_with_its_mover_and_outcome_and_only_if_it_is_listed(visit, school, school_home):
    file = school_home.parent / "duel.dot"
    file.write_text("digraph { a [turn=Left]; b [turn=Right]; c [result=Left]; a -> b -> c }")
    run("import", file, "--mover", "turn", STATEFOLD_HOME=str(school_home)).check_returncode()
    teacher = visit("/import", origin=school.url)
    sign_in(teacher.page)
    teacher.click("duel").choose("Outcome", "result")
    expect(teacher.page.get_by_text("It folds as a game")).to_be_visible()

    student = visit("/import", origin=school.url).click("duel")
    for meaning, attribute in (("Mover", "turn"), ("Outcome", "result")):
        expect(student.page.get_by_role("combobox", name=meaning)).to_have_value(attribute)
    folding = student.page.get_by_role("link", name="Fold it").get_attribute("href")
    expect(student.click("Statefold").page.get_by_role("link", name="duel")).to_have_attribute("href", folding)

    teacher.page.get_by_label("List to visitors").click()
    expect(teacher.page.get_by_label("List to visitors")).not_to_be_checked()
    with student.page.expect_response("**/api/graphs"):
        student.page.reload()
    expect(student.settled().page.get_by_role("link", name="duel")).to_have_count(0)
