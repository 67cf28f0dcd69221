"""The links that each release wrote, and the work that it left in visitors' browsers."""

import json

import pytest
from playwright.sync_api import expect

from support.databases import Store
from support.release import RELEASES, backup_with_work_renamed

LINKS = [link for folder in sorted(RELEASES.iterdir()) for link in json.loads((folder / "links.json").read_text())]


@pytest.mark.parametrize("link", LINKS, ids=lambda link: link["about"])
def test_an_old_link_opens_on_what_it_showed(visit, server, link):
    kept = [{"name": name, "value": json.dumps(value)} for name, value in link.get("storage", {}).items()]
    here = visit(link["link"], storage_state={"cookies": [], "origins": [{"origin": server.url, "localStorage": kept}]})
    for text in link["shows"]:
        expect(here.page.get_by_role("main")).to_contain_text(text)
    assert "nodes" not in link or here.size[0] == link["nodes"]
    expect(here.page.get_by_role("alert")).to_have_count(0)


@pytest.mark.thorough
def test_a_saved_game_keeps_a_name_that_the_catalogue_has_gained(visit, server, home, tmp_path):
    backup = backup_with_work_renamed(tmp_path, "game", "my-achi", "klotski")
    Store(home).run("restore", backup).check_returncode()
    here = visit("/design")
    here.page.get_by_role("combobox", name="Open").select_option(label="Achi (klotski)")
    here.settled().click("Save the game", "button")
    expect(here.page.get_by_role("main")).to_contain_text("Saved as “klotski”.")
    (saved,) = [each for each in server.client.get("/api/works/game").json()["works"] if each["name"] == "klotski"][:-1]
    assert saved["document"]["title"] == "Achi"
    server.client.delete("/api/works/game/klotski", params={"revision": saved["revision"]}).raise_for_status()
    assert server.client.post("/api/works/game", json={"document": saved["document"]}).status_code == 409
