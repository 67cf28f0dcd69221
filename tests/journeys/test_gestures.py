"""Panning and zooming the graph, by mouse, wheel, keys and touch."""

import math

import pytest
from playwright.sync_api import expect

from support.pages import PHONE

FORK = "XOXOX...."
ADDRESS = "/games/tic-tac-toe?from=XOXO.....&symmetry=off&step=2"


def locate_fork(here):
    """The centre and the width of the fork's board on the screen."""
    box = here.settled().graph.locator(f'[data-position="{FORK}"]').bounding_box()
    return box["x"] + box["width"] / 2, box["y"] + box["height"] / 2, box["width"]


def near(*values):
    return pytest.approx(values, abs=2)


def touch(here, *frames):
    """One gesture. Each frame lists where the fingers are."""
    session = here.page.context.new_cdp_session(here.page)
    for index, fingers in enumerate(frames):
        points = [{"x": x, "y": y} for x, y in fingers]
        session.send(
            "Input.dispatchTouchEvent", {"type": "touchMove" if index else "touchStart", "touchPoints": points}
        )
    session.send("Input.dispatchTouchEvent", {"type": "touchEnd", "touchPoints": []})


def drag(here, x, y, right, down):
    mouse = here.page.mouse
    mouse.move(x, y)
    mouse.down()
    mouse.move(x + right, y + down, steps=3)
    mouse.up()


def test_the_mouse_the_wheel_and_the_keys_pan_and_zoom(visit):
    here = visit(ADDRESS)
    page = here.page
    x, y, width = locate_fork(here)

    # A drag that starts on a board does not select it.
    drag(here, x, y, 60, 30)
    assert locate_fork(here) == near(x + 60, y + 30, width)
    page.wait_for_url("**camera=**")
    assert "at=" not in page.url

    page.mouse.wheel(0, -120)
    closer = width * math.exp(120 / 420)
    assert locate_fork(here) == near(x + 60, y + 30, closer)
    page.mouse.wheel(40, 0)
    assert locate_fork(here) == near(x + 20, y + 30, closer)

    # An unsteady click selects, and moves nothing.
    assert locate_fork(here.click("Fit", "button")) == near(x, y, width)
    drag(here, x, y, 3, 3)
    assert here.settled().position == FORK
    assert locate_fork(here) == near(x, y, width)

    # Keys zoom about the selected board, up to four times its 56 units. A drag goes on from there.
    assert locate_fork(here.press("+")) == near(x, y, width * 1.5)
    assert locate_fork(here.press("+", "+", "+", "+")) == near(x, y, 4 * 56)
    assert locate_fork(here.press("Shift+ArrowLeft")) == near(x + 120, y, 4 * 56)
    drag(here, x, y, -30, 0)
    assert locate_fork(here) == near(x + 90, y, 4 * 56)

    page.mouse.dblclick(x + 90, y)
    expect(page.locator(".crumbs [aria-current]")).to_contain_text("Fork")


def test_fingers_pan_pinch_and_tap(visit):
    here = visit(ADDRESS, **PHONE)
    x, y, width = locate_fork(here)

    touch(here, [(x, y)], [(x + 20, y + 10)], [(x + 40, y + 20)])
    assert locate_fork(here) == near(x + 40, y + 20, width)

    x, y, _ = locate_fork(here)
    touch(here, *[[(x - reach, y), (x + reach, y)] for reach in (20, 40, 60)])
    assert locate_fork(here) == near(x, y, width * 3)
    here.page.wait_for_url("**camera=**")
    assert "at=" not in here.page.url

    touch(here, [(x, y)], [(x + 2, y + 2)])
    here.page.wait_for_url(f"**at={FORK}**")


def test_a_double_tap_zooms_into_a_group(visit):
    here = visit(f"{ADDRESS}&at={FORK}", **PHONE)
    x, y, _ = locate_fork(here)
    here.page.touchscreen.tap(x, y)
    here.page.touchscreen.tap(x + 3, y + 3)
    expect(here.page.locator(".crumbs [aria-current]")).to_contain_text("Fork")
