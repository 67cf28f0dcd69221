from playwright.sync_api import expect

DOT = b"""digraph{hall [label="<img src=x>", lit=yes]; hall -> {a; b} -> "c, d"; "c, d" -> e -> "c, d"; e -> e}"""


def test_a_file_is_previewed_folded_and_linked_to(visit):
    opened = visit("/import")
    page, picker = opened.page, opened.page.locator("input[type=file]").first
    picker.set_input_files({"name": "cut.dot", "mimeType": "text/plain", "buffer": DOT[:40]})
    expect(page.get_by_role("alert")).to_contain_text("line 1")
    picker.set_input_files({"name": "doors.dot", "mimeType": "text/plain", "buffer": DOT})
    expect(page.get_by_text("5 nodes and 7 edges (1 self-loop)")).to_be_visible()
    expect(page.get_by_role("img", name="<img src=x>; lit: yes")).to_be_visible()
    page.get_by_label("A start").fill("a")
    opened.click("Add as a start", "button")
    expect(page.get_by_text("3 of the 5 nodes can be reached")).to_be_visible()

    assert opened.click("Fold it").size == (3, 4)
    opened.press("]", "]", "]").graph.get_by_role("option").last.click()
    opened.settled().click("Zoom in")
    assert visit(page.url).size == opened.size == (2, 3)


def test_a_state_machine_s_cards_are_large_and_its_svg_has_the_edges_labels(visit):
    chain = "".join(f's{i} -> s{i + 1} [label="go <{i}>"];' for i in range(13))
    opened = visit("/import")
    file = {"name": "a.dot", "mimeType": "text/plain", "buffer": f"digraph{{node [shape=circle]; {chain}}}".encode()}
    opened.page.locator("input[type=file]").first.set_input_files(file)
    assert opened.click("Fold it").size == (14, 13)
    assert opened.graph.get_by_role("option").first.bounding_box()["height"] >= 28
    svg = opened.download("This view", "SVG")
    assert all(f">go &#60;{i}&#62;<" in svg for i in range(13))
    assert "shape:" not in svg


def test_a_link_to_a_graph_that_is_not_here_leads_to_importing_it(visit):
    here = visit(f"/games/graph-{'0' * 20}?step=1")
    expect(here.page.get_by_role("alert")).to_contain_text("This link needs its graph")
    assert here.click("Import a graph").page.url.endswith("/import")


def test_two_tables_are_told_apart_by_their_headers_and_unclear_numbers_are_asked_about(visit):
    page = visit("/import").page
    tables = {"a.csv": b"id,mover,outcome\ns,Ann,\nt,Bob,-1\n", "node-to-node.csv": b"source,target\ns,t\n"}
    files = [{"name": name, "mimeType": "text/csv", "buffer": content} for name, content in tables.items()]
    page.locator("input[type=file]").first.set_input_files(files)
    expect(page.get_by_text("2 nodes and 1 edge. With no outcomes")).to_be_visible()
    expect(page.get_by_role("list", name="Notes")).to_contain_text("may be the first player's score")
    page.get_by_role("combobox", name="Numbers").select_option(label="the score of whoever moves")
    expect(page.get_by_text("It folds as a game")).to_be_visible()
    expect(page.get_by_role("list", name="Notes")).to_have_count(0)
