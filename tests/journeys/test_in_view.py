"""The check that other journeys rely on can fail, in each way that a control gets out of sight."""

import pytest

from support.pages import assert_in_view

PAGE = """
<button id="plain">Plain</button>
<button id="below" style="position: absolute; top: 710px">Below</button>
<div style="height: 10px; overflow: auto"><button id="clipped">Clipped</button></div>
<button id="covered" style="position: absolute; top: 200px">Covered</button>
<div style="position: absolute; inset: 215px 0 auto; height: 50px"></div>
<button id="hidden" hidden>Hidden</button>
"""


def test_a_control_that_is_out_of_sight_is_reported(browser):
    with browser.new_context(viewport={"width": 390, "height": 720}) as context:
        page = context.new_page()
        page.set_content(PAGE)
        assert_in_view(page.locator("#plain"))
        for name in ("below", "clipped", "covered", "hidden"):
            with pytest.raises(AssertionError, match="out of view"):
                assert_in_view(page.locator(f"#{name}"))
