"""Pages as files: made by the command and by Share, and opened with no server."""

import base64
import gzip
import re
from random import Random

import pytest
import yaml
from playwright.sync_api import expect

import statefold
from support import own_games
from support.commands import run
from support.pages import PHONE, assert_accessible, assert_in_view
from support.server import serving
from support.sites import site

START = "X...O...X"
TTT = f"/games/tic-tac-toe?from={START}"
FORK = "XOXOX....@2"
EDGE = "This file stops here"


def publish(folder, *arguments):
    path = folder / "page.html"
    done = run("publish", *arguments, "--output", path)
    assert done.returncode == 0, done.stderr
    return path


def unpacked(path):
    """The file's text, with all that is compressed within it."""
    text = path.read_text("utf-8")
    parts = re.findall(r"H4sI[\w+/]+=*", text)
    return text + "".join(gzip.decompress(base64.b64decode(part)).decode() for part in parts)


@pytest.fixture
def open_file(visit):
    """Any request but for the file itself fails the test."""
    return lambda path, link="", **options: visit(f"{path.as_uri()}#{link}", origin=path.as_uri(), **options)


@pytest.fixture(scope="module")
def small_game(tmp_path_factory):
    return publish(tmp_path_factory.mktemp("published"), "tic-tac-toe", "--from", START, "--step", "6")


def follow(here, link):
    here.page.evaluate(
        "link => { history.pushState(null, '', location.protocol === 'file:' ? '#' + link : link); }", link
    )
    return here.settled()


def inspected(here):
    """What the inspector says, in any order. Of several equally good lines of play, a file may show another."""
    parts = here.inspector.locator(
        ".inspector-head, .inspector-foot code, .hidden-note, .concept, .moves a, .offence li"
    )
    return sorted(parts.all_inner_texts())


def assert_walks_alike(published, served, link, steps):
    """Select, expand and zoom at random in the file. The server must show the same at each address."""
    random = Random(1)
    follow(published, link)
    for _ in range(steps):
        nodes = published.graph.get_by_role("option")
        nodes.nth(random.randrange(nodes.count())).dispatch_event("click")
        actions = published.settled().inspector.locator(".actions a, .moves a")
        groups = published.inspector.get_by_role("link", name="Expand")
        chosen = groups if groups.count() and random.random() < 0.7 else actions
        if chosen.count():
            chosen.nth(random.randrange(chosen.count())).dispatch_event("click")
        link = published.settled().page.url.partition("#")[2]
        follow(served, link)
        assert (published.size, inspected(published)) == (served.size, inspected(served)), link


@pytest.mark.thorough
def test_the_file_is_the_explorer_and_has_addresses_of_its_own(open_file, small_game):
    here = open_file(small_game)
    assert here.page.url.endswith(f"#{TTT}&step=6")
    folded = here.size
    assert here.press("[", "[").size > folded
    here.press("]", "]").select(START).click("Zoom in")
    inside = here.size
    here.page.reload()
    assert here.settled().size == inside != folded
    here.page.go_back()
    assert here.settled().size == folded

    here.click("Galleries").page.get_by_role(
        "link", name=re.compile("^A one-move win for X, at a decision")
    ).first.click()
    expect(here.settled().page.get_by_role("complementary", name="Concept")).to_contain_text("Precision 100%")
    here.page.locator(".boards [data-position]").first.click()
    expect(here.settled().page.get_by_role("navigation", name="Zoom")).to_contain_text("A one-move win for X")


@pytest.mark.thorough
def test_a_match_against_the_strategy_is_played_out(open_file, small_game):
    here = open_file(small_game).click("Guide").click("Play against it")
    here.click(re.compile(" a1$"), "button")
    expect(here.page.get_by_role("complementary", name="Commentary")).to_contain_text("a1 turns a draw into a loss")
    here.click(re.compile(" [abc][123]$"), "button")
    expect(here.page.locator(".play-table h2")).to_have_text("X wins")


@pytest.mark.thorough
def test_any_groups_open_on_any_board_are_as_the_server_shows_them(open_file, visit, small_game):
    assert_walks_alike(open_file(small_game), visit(TTT), f"{TTT}&step=3", 15)


@pytest.mark.thorough
def test_merged_nodes_open_as_the_server_shows_them(open_file, visit, tmp_path):
    link = "/games/pong-hau-ki?symmetry=off&recipe=motion&view_as=layers&step=4"
    assert_walks_alike(open_file(publish(tmp_path, f"https://elsewhere.example{link}")), visit(link), link, 8)


@pytest.mark.thorough
def test_regions_open_as_the_server_shows_them_and_keep_their_doors(open_file, visit, tmp_path):
    link = "/games/hanoi-3?recipe=regions&view_as=layers&step=2"
    here = open_file(publish(tmp_path, link))
    expect(here.inspector).to_contain_text("1 move each way")
    assert_walks_alike(here, visit(link), link, 6)


def test_a_group_holds_only_itself_and_its_edge_gives_the_command(open_file, tmp_path):
    path = publish(tmp_path, "tic-tac-toe", "--group", FORK)
    assert '"notation":"XXXOO...."' not in unpacked(path)
    here = open_file(path)
    closed = here.size
    assert here.page.get_by_role("navigation", name="Pages").get_by_role("link").count() == 0
    here.graph.get_by_role("option").last.click()
    assert here.settled().click("Expand fully").size > closed
    here.press("Escape")
    expect(here.page.get_by_role("heading", name=EDGE)).to_be_visible()
    command = here.page.get_by_label("your own Statefold").input_value()
    assert command == 'statefold open "/games/tic-tac-toe?at=XOXOX....&step=2"'
    assert here.click("To its first page").size == closed


@pytest.mark.thorough
def test_a_large_puzzles_file_has_the_map_of_every_step(open_file, tmp_path):
    here = open_file(publish(tmp_path, "klotski", "--recipe", "regions"))
    assert "recipe=regions" in here.page.url
    for _ in range(7):
        assert here.press("]").page.get_by_role("alert").count() == 0, here.page.url
    expect(here.inspector).to_contain_text("with the start")


@pytest.mark.thorough
def test_a_page_on_a_static_host_can_be_framed_and_linked_into(browser, small_game):
    frame = f'<iframe sandbox="allow-scripts" src="a/page.html#{TTT}&step=1" width="100%" height="640"></iframe>'
    asked = []

    def answer(request):
        asked.append(request.path)
        body = small_game.read_bytes() if request.path == "/a/page.html" else frame.encode()
        return 200, {"content-type": "text/html"}, body

    with site(answer) as origin, browser.new_page() as page:
        page.goto(origin)
        inner = page.frame_locator("iframe")
        expect(inner.locator(".graph")).to_have_attribute("aria-busy", "false")
        inner.get_by_role("link", name="Guide").click()
        expect(inner.get_by_role("heading", name="How to play")).to_be_visible()
    assert [each for each in asked if each != "/favicon.ico"] == ["/", "/a/page.html"]


@pytest.mark.thorough
def test_copy_link_offers_a_file_that_outlives_the_server(visit, open_file, tmp_path, axe):
    with serving(tmp_path / "home") as server:
        gallery = f"/games/tic-tac-toe/gallery?from={START}&scope=made&pattern=goal&step=1"
        here = visit(f"{gallery}&slot=my-unfinished-work", origin=server.url, **PHONE).click("Copy link", "button")
        assert_in_view(here.page.get_by_text("This link opens only on this computer."))
        save = here.click("Share as a file", "button").page.get_by_role("button", name="Save the file")
        with here.page.expect_download() as started:
            save.click()
        started.value.save_as(path := tmp_path / started.value.suggested_filename)
        assert f"{path.stat().st_size / 1e6:.1f} MB" in save.inner_text()
        assert here.page.get_by_label("course page").input_value().startswith(f'<iframe src="{path.name}#/games/')
        here.page.close()
    assert "my-unfinished-work" not in unpacked(path)
    assert server.url.removeprefix("http://") not in unpacked(path)
    alone = open_file(path)
    expect(alone.page.get_by_role("complementary", name="Concept")).to_contain_text("Precision")
    assert_accessible(alone, axe)


@pytest.mark.thorough
def test_a_region_shared_from_the_map_opens_on_the_map(visit, open_file, tmp_path):
    here = visit("/games/hanoi-3?recipe=regions&in=ACA~1@1&at=ACA~1&step=1")
    expect(here.inspector.get_by_role("link", name="Zoom in")).to_have_count(0)
    expect(here.click("Share", "button").page.get_by_label("Add the rest of the game")).to_be_checked()
    with here.page.expect_download() as started:
        here.page.get_by_role("button", name="Save the file").click()
    started.value.save_as(path := tmp_path / "region.html")
    alone = open_file(path)
    expect(alone.page.locator(".map")).to_be_visible()
    assert alone.click("Go to this neighbour").page.get_by_role("alert").count() == 0


@pytest.mark.thorough
def test_a_tour_is_taken_in_its_file_and_its_captions_stay_text(open_file, tmp_path):
    caption = "</script><img src=x onerror=alert(1)> <!-- {style}"
    stops = [
        {"link": "http://127.0.0.1:8000/games/tic-tac-toe?from=XOXOX....&step=0", "caption": caption},
        {"link": "/games/tic-tac-toe/gallery?from=XOXOX.O..&scope=made&step=1", "caption": "Second"},
    ]
    (tmp_path / "tour.yaml").write_text(yaml.dump({"format": 1, "name": "t", "title": "</title>", "stops": stops}))
    here = open_file(publish(tmp_path, "--tour", tmp_path / "tour.yaml"))
    expect(here.page.get_by_role("region", name="Tour")).to_contain_text(caption)
    expect(here.click("Next").page.locator(".boards [data-position]")).to_have_count(3)


@pytest.mark.thorough
def test_a_guides_links_lead_within_its_file_and_its_title_stays_text(open_file, tmp_path):
    title = "</script></title><h2>{x} <!--"
    folding = statefold.fold(
        own_games.tic_tac_toe(title=title, allows=lambda cells, point: "." not in cells[: max(point - 1, 0)])
    )
    (path := tmp_path / "guide.html").write_text(folding.guide_html(effort=1), "utf-8")
    here = open_file(path)
    assert here.page.get_by_role("heading", level=2).first.inner_text() == f"A guide to {title}"


@pytest.mark.thorough
def test_every_link_of_the_commands_guide_opens_in_its_file(open_file, tmp_path):
    path = tmp_path / "guide.html"
    run("guide", "tic-tac-toe", "--from", START, "--effort", "5", "--output", path).check_returncode()
    here = open_file(path)
    links = set(here.page.locator("article a").evaluate_all("links => links.map(link => link.href)"))
    assert len(links) > 15
    for link in sorted(links):
        file, _, address = link.partition("#")
        assert file == path.as_uri()
        assert follow(here, address).page.get_by_role("alert").count() == 0, address


def test_a_link_from_another_statefold_opens_from_the_home_page(visit):
    here = visit("/")
    field = here.page.get_by_label("A link from any Statefold")
    field.fill("https://elsewhere.example/about")
    expect(here.click("Open the link", "button").page.get_by_role("alert")).to_contain_text("not a link")
    field.fill(f" <https://elsewhere.example/statefold{TTT}&embed=on&step=1> ")
    assert here.click("Open the link", "button").page.url.endswith(f"{TTT}&step=1")
    assert here.position == START
