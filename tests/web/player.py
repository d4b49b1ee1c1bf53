"""Playing the page as a person does: by what is on the screen."""

import re

from playwright.sync_api import expect

import masyu_logic as ml

CELL = 40


class Player:
    def __init__(self, page, url):
        self.page = page
        page.goto(url)
        self.settle()

    def settle(self):
        self.page.wait_for_selector("main[aria-busy=false]")

    def reload(self):
        self.page.reload()
        self.settle()

    def press(self, name):
        scope = (
            self.page.locator("dialog[open]").last if self.page.locator("dialog[open]").count() else self.page
        )
        scope.get_by_role("button", name=name).click()

    def menu(self, name):
        self.press("Pause")
        self.page.locator("#menu").get_by_role("button", name=name).click()

    def paste(self, grid):
        self.menu("New Game")
        self.page.fill("#paste textarea", ml.dumps(grid, "json"))
        self.page.click("#paste button")
        expect(self.page.locator("dialog[open]")).to_have_count(0)

    def choose(self, **settings):
        self.menu("Settings")
        for name, value in settings.items():
            field = self.page.locator(f"#settings [name={name}]")
            field.set_checked(value) if isinstance(value, bool) else field.select_option(value)
        self.page.click("#settings [data-close]")
        self.press("Resume")

    def points(self, places):
        """The screen positions of cells, or of places between them."""
        scale, left, top = self.page.evaluate(
            "() => { const m = document.getElementById('board').getScreenCTM(); return [m.a, m.e, m.f]; }"
        )
        return [(left + scale * CELL * (c + 0.5), top + scale * CELL * (r + 0.5)) for r, c in places]

    def click(self, *places, button="left"):
        for point in self.points(places):
            self.page.mouse.click(*point, button=button)

    def click_edge(self, edge, button="left"):
        self.click([(a + b) / 2 for a, b in zip(*edge, strict=True)], button=button)

    def drag(self, cells, button="left"):
        first, *rest = self.points(cells)
        self.page.mouse.move(*first)
        self.page.mouse.down(button=button)
        for point in rest:
            self.page.mouse.move(*point)
        self.page.mouse.up(button=button)

    def hint(self, times=1):
        for _ in range(times):
            self.page.keyboard.press("h")
            self.settle()

    def drawn(self):
        """The lines in the picture, whether or not the server has heard of them."""
        path = self.page.get_attribute("#board .lines", "d")
        ends = (map(int, found) for found in re.findall(r"M(\d+),(\d+)L(\d+),(\d+)", path))
        return tuple(sorted(((y // CELL, x // CELL), (v // CELL, u // CELL)) for x, y, u, v in ends))

    def lines(self):
        self.settle()
        return self.drawn()

    def crosses(self):
        self.settle()
        return self.page.get_attribute("#board .crosses", "d").count("M")

    def sees(self, selector, text=None):
        found = self.page.locator(selector).first
        expect(found).to_be_visible()
        if text is not None:
            expect(found).to_contain_text(text)
