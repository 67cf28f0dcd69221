"""Auditing one's own table of moves, and a learner, on the Learners page."""

import pytest
from playwright.sync_api import expect

import statefold

pytestmark = pytest.mark.thorough


def test_a_table_s_blind_spot_is_named(visit, tmp_path):
    rows = statefold.fold("tic-tac-toe", symmetry="off").table().to_pylist()
    moves = {row["position"]: row["best_moves"][0] for row in rows if row["best_moves"]} | {"X...O...X": "a1"}
    lines = ["position,move", *(f"{position},{move}" for position, move in moves.items())]
    page = visit("/games/tic-tac-toe/learners?audit=own").page
    expect(page.locator(".audit-example")).to_contain_text(".........,")

    def choose(lines):
        (tmp_path / "policy.csv").write_text("\n".join(lines))
        page.locator("input[type=file]").set_input_files(tmp_path / "policy.csv")

    choose(lines)
    expect(page.get_by_text("Its blind spot is the position 'X...O...X'")).to_be_visible()
    expect(page.locator(".audit-blunders li")).to_have_text(["O plays a1, and loses.Best: a2, b1, b3"])
    expect(page.locator(".audit-defeats")).to_contain_text("O plays a1. This is the mistake.")
    page.get_by_label("It plays").select_option("first")
    expect(page.get_by_text("It gives up the value in none")).to_be_visible()


def test_a_learner_is_audited_by_the_same_report(visit):
    page = visit("/games/tic-tac-toe/learners?learner=human&contests=0").page
    page.get_by_role("link", name="Find its blind spots").click()
    expect(page.get_by_role("heading", name="The shortest game that beats it")).to_be_visible(timeout=60_000)
    expect(page.locator(".audit-blunders li")).to_have_count(24)
