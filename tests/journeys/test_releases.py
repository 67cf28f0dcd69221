"""The links that each release wrote, and the work that it left in visitors' browsers."""

import json

import pytest
from playwright.sync_api import expect

from support.release import RELEASES

LINKS = [link for folder in sorted(RELEASES.iterdir()) for link in json.loads((folder / "links.json").read_text())]


@pytest.mark.parametrize("link", LINKS, ids=lambda link: link["about"])
def test_an_old_link_opens_on_what_it_showed(visit, server, link):
    kept = [{"name": name, "value": json.dumps(value)} for name, value in link.get("storage", {}).items()]
    here = visit(link["link"], storage_state={"cookies": [], "origins": [{"origin": server.url, "localStorage": kept}]})
    for text in link["shows"]:
        expect(here.page.get_by_role("main")).to_contain_text(text)
    assert "nodes" not in link or here.size[0] == link["nodes"]
    expect(here.page.get_by_role("alert")).to_have_count(0)
