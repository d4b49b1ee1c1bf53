"""Playing the page as a person does: by what is on the screen."""

import json
import re
import time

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
        dialogs = self.page.locator("dialog[open]")
        scope = dialogs.last if dialogs.count() else self.page
        self.push(scope.get_by_role("button", name=re.compile(f"^{re.escape(name)}")).first)

    def push(self, control):
        """Unlike a click, this cannot be taken for the second half of a double click."""
        control = self.page.locator(control) if isinstance(control, str) else control
        control.and_(self.page.locator(":enabled:visible")).dispatch_event("click")

    def has_no_dialog(self):
        expect(self.page.locator("dialog[open]")).to_have_count(0)
        self.settle()

    def stored(self, name="game"):
        return json.loads(self.page.evaluate(f"localStorage['masyu.{name}']"))

    def menu(self, name):
        self.push("#pause")
        self.press(name)

    def paste(self, grid):
        self.menu("New Game")
        self.page.fill("#paste textarea", ml.dumps(grid, "json"))
        self.push("#paste button")
        self.has_no_dialog()

    def give(self, picture, how="drop"):
        """Drop or paste a file."""
        script = """([bytes, how]) => {
          const data = new DataTransfer();
          data.items.add(new File([new Uint8Array(bytes)], "shot.png", { type: "image/png" }));
          const details = { bubbles: true, cancelable: true, dataTransfer: data, clipboardData: data };
          document.body.dispatchEvent(new (how === "drop" ? DragEvent : ClipboardEvent)(how, details));
        }"""
        self.page.evaluate(script, [list(picture), how])

    def choose(self, **settings):
        self.push("#pause")
        self.push("#menu [data-open=settings]")
        for name, value in settings.items():
            field = self.page.locator(f"#settings [name={name}]")
            field.set_checked(value) if isinstance(value, bool) else field.select_option(value)
        self.push("#settings [data-close]")
        self.push("#menu [data-close]")
        self.settle()

    def points(self, places, board="#board"):
        """The screen positions of cells, or of places between them."""
        scale, left, top = self.page.eval_on_selector(
            board, "board => { const m = board.getScreenCTM(); return [m.a, m.e, m.f]; }"
        )
        return [(left + scale * CELL * (c + 0.5), top + scale * CELL * (r + 0.5)) for r, c in places]

    def click(self, *places, button="left"):
        for point in self.points(places):
            self.page.mouse.click(*point, button=button)

    def double_click(self, selector):
        """The events carry their own times, so a busy machine cannot stretch them into two clicks."""
        control = self.page.locator(selector)
        control.hover()
        box, screen, now = control.bounding_box(), self.page.context.new_cdp_session(self.page), time.time()
        at = {"x": box["x"] + box["width"] / 2, "y": box["y"] + box["height"] / 2, "button": "left"}
        for count in (1, 2):
            for kind in ("mousePressed", "mouseReleased"):
                event = {"type": kind, "clickCount": count, "timestamp": now, **at}
                screen.send("Input.dispatchMouseEvent", event)
            self.settle()

    def click_edge(self, edge, button="left"):
        self.click([(a + b) / 2 for a, b in zip(*edge, strict=True)], button=button)

    def drag(self, cells, button="left", board="#board"):
        first, *rest = self.points(cells, board)
        self.page.mouse.move(*first)
        self.page.mouse.down(button=button)
        for point in rest:
            self.page.mouse.move(*point)
        self.page.mouse.up(button=button)

    def touch(self, *moments):
        """Each moment lists where the fingers are. They all lift after the last."""
        screen, down = self.page.context.new_cdp_session(self.page), 0
        for fingers in (*moments, ()):
            kind = "touchEnd" if not fingers else "touchStart" if len(fingers) > down else "touchMove"
            points = [{"x": x, "y": y, "id": index} for index, (x, y) in enumerate(fingers)]
            screen.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": points})
            down = len(fingers)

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

    def roles(self):
        """Those of the frame on the board."""
        marks = self.page.locator("#board [data-role]")
        return set(marks.evaluate_all("paths => paths.map((path) => path.dataset.role)"))

    def sees(self, selector, text=None):
        found = self.page.locator(selector).first
        expect(found).to_be_visible()
        if text is not None:
            expect(found).to_contain_text(text)
