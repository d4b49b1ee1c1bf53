"""Using the editor as a person does."""

import masyu_logic as ml

from .player import Player

BOARD = "#editor #board"


class Setter(Player):
    def begin(self):
        self.menu("Set a Puzzle")
        return self

    def points(self, places, board=BOARD):
        return super().points(places, board)

    def press(self, name):
        """In the dialog that is on top, which has the focus."""
        dialog = self.page.locator("dialog[open]:focus-within")
        self.push((dialog if dialog.count() else self.page).get_by_role("button", name=name).first)

    def draft(self):
        """The pearls in the picture."""
        script = """(board) => {
          const { width, height } = board.querySelector(".paper").getBBox();
          const facts = ({ cy, cx, classList }) => [cy.baseVal.value, cx.baseVal.value, classList[0]];
          return [[width, height], [...board.querySelectorAll(".white, .black")].map(facts)];
        }"""
        (width, height), pearls = self.page.eval_on_selector(BOARD, script)
        grid = ml.Grid(["." * (width // 40)] * (height // 40))
        for y, x, colour in pearls:
            grid = grid.with_pearl((y // 40, x // 40), colour[0].upper())
        return grid

    def told(self, title):
        self.page.wait_for_selector("#editor[aria-busy=false]")
        self.sees("#editor #card-title", title)

    def count(self, selector):
        return self.page.locator(f"{BOARD} {selector}").count()

    def paste_text(self, text, with_picture=False):
        script = """([text, withPicture]) => {
          const clipboardData = new DataTransfer();
          if (withPicture) clipboardData.items.add(new File(["?"], "image.png", { type: "image/png" }));
          clipboardData.setData("text/plain", text);
          document.activeElement.dispatchEvent(new ClipboardEvent("paste", { bubbles: true, clipboardData }));
        }"""
        self.page.evaluate(script, [text, with_picture])

    def take(self, grid):
        self.paste_text(ml.dumps(grid, "puzzlink"))
        self.page.wait_for_selector("#draft-list", state="hidden")

    def shared(self, name):
        self.press("Share")
        text = self.page.input_value(f"#share-texts [name={name}]")
        self.press("Back")
        return text

    def picture(self, kind):
        self.press("Share")
        with self.page.expect_download() as download:
            self.push(f"#share-{kind}")
        self.press("Back")
        return download.value.path().read_bytes()
