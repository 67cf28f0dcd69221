"""A page of the product, as a test drives it."""

from pathlib import Path

from playwright.sync_api import expect

_BUSY = ".booting, .waiting, [aria-busy=true], [role=progressbar]"
_QUIET = f"""async () => {{
    for (let calm = 0; calm < 4; ) {{
        await new Promise(requestAnimationFrame);
        calm = document.querySelector("{_BUSY}") ? 0 : calm + 1;
    }}
}}"""
# Samples the centre and the middle of each side, since corners are often rounded.
_WHY_OUT_OF_VIEW = """element => {
    const { left, top, right, bottom, width, height } = element.getBoundingClientRect();
    if (!width || !height) return "it has no size";
    if (left < -1 || top < -1 || right > innerWidth + 1 || bottom > innerHeight + 1)
        return `it spans ${[left, top, right, bottom].map(Math.round)} in a window of ${innerWidth}x${innerHeight}`;
    const x = left + width / 2;
    const y = top + height / 2;
    const pointerEvents = element.style.pointerEvents;
    element.style.pointerEvents = "auto";
    const hits = [[x, y], [left + 2, y], [right - 2, y], [x, top + 2], [x, bottom - 2]].map(
        (point) => document.elementFromPoint(...point),
    );
    element.style.pointerEvents = pointerEvents;
    const other = hits.find((hit) => !element.contains(hit));
    return other === undefined ? null : `it is clipped or covered by ${other?.cloneNode().outerHTML}`;
}"""

PHONE = {"viewport": {"width": 390, "height": 720}, "has_touch": True, "is_mobile": True}
"""Options for `visit`."""


def assert_in_view(*locators):
    """Each element lies wholly in the window, and is neither clipped nor covered. Nothing is scrolled."""
    for locator in locators:
        reason = locator.evaluate(_WHY_OUT_OF_VIEW)
        assert reason is None, f"{locator} is out of view: {reason}"


def assert_accessible(here, axe):
    """Axe finds no fault, light, dark or narrow, and the page does not scroll sideways."""
    size = here.page.viewport_size
    here.page.evaluate(axe)
    # Only colours differ in the dark.
    colours = {"runOnly": ["color-contrast", "link-in-text-block"]}
    for scheme, width, options in (("light", 1440, {}), ("dark", 1440, colours), ("light", 360, {})):
        here.page.emulate_media(color_scheme=scheme)
        here.page.set_viewport_size({"width": width, "height": 800})
        expect(here.settled().page.locator("html")).to_have_attribute("data-theme", scheme)
        found = here.page.evaluate("options => axe.run(options)", options | {"resultTypes": ["violations"]})
        faults = [
            (each["id"], each["nodes"][0]["html"], each["nodes"][0]["failureSummary"]) for each in found["violations"]
        ]
        assert faults == [], (scheme, width)
        assert here.page.evaluate("document.documentElement.scrollWidth") <= width
    here.page.set_viewport_size(size)
    here.settled()


class Visit:
    def __init__(self, page):
        self.page = page
        self.inspector = page.get_by_role("complementary", name="Inspector")
        self.graph = page.locator(".graph").first

    def settled(self):
        expect(self.page.locator(_BUSY)).to_have_count(0)
        self.page.evaluate(_QUIET)
        return self

    def click(self, name, role="link", within=None):
        (within or self.page).get_by_role(role, name=name, exact=isinstance(name, str)).first.click()
        return self.settled()

    def tap(self, locator):
        """Click a control where it is. Playwright's own click would first scroll to it."""
        assert_in_view(locator)
        box = locator.bounding_box()
        self.page.mouse.click(box["x"] + box["width"] / 2, box["y"] + box["height"] / 2)
        return self.settled()

    def choose(self, menu, value):
        self.page.get_by_role("combobox", name=menu).last.select_option(value)
        return self.settled()

    def press(self, *keys):
        for key in keys:
            self.page.keyboard.press(key)
            self.settled()
        return self

    def select(self, position):
        self.graph.locator(f'[data-position="{position}"]').click()
        return self.settled()

    @property
    def size(self):
        return int(self.graph.get_attribute("data-nodes")), int(self.graph.get_attribute("data-edges"))

    @property
    def places(self):
        """Where each board is on the screen."""
        return self.graph.get_by_role("option").evaluate_all(
            """nodes => Object.fromEntries(nodes.map(node => {
                const box = node.getBoundingClientRect();
                return [node.dataset.position, [Math.round(box.x), Math.round(box.y)]];
            }))"""
        )

    @property
    def heading(self):
        return self.inspector.get_by_role("heading", level=2).inner_text()

    @property
    def position(self):
        return self.inspector.locator("code").inner_text()

    def download(self, title, kind):
        return self.download_file(title, kind).read_text()

    def download_file(self, title, kind):
        self.page.get_by_role("button", name="Download").click()
        with self.page.expect_download() as started:
            self.page.get_by_role("dialog").get_by_role("button", name=title).filter(has_text=kind).click()
        return Path(started.value.path())
