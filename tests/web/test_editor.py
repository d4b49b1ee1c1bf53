"""Setting a puzzle in the page."""

import json

import pytest
from playwright.sync_api import expect

import masyu_logic as ml
from masyu_logic.curation import inspect_draft
from tests.curation.puzzles import AMBIGUOUS, UNIQUE

from .setter import BOARD, Setter

NARROW = {"viewport": {"width": 320, "height": 568}, "has_touch": True, "is_mobile": True}


@pytest.fixture
def visitor(profile, server):
    return lambda query="", **options: Setter(
        profile(lambda asked: server.url in asked, **options).new_page(), server.url + query
    )


def resize(setter, width, height):
    setter.press("Board")
    setter.page.fill("#resize [name=width]", str(width))
    setter.page.fill("#resize [name=height]", str(height))
    setter.press("Resize")


def test_a_puzzle_is_typed_broken_mended_and_kept(visitor):
    setter = visitor().begin()
    resize(setter, 6, 6)
    setter.page.keyboard.type("".join(UNIQUE.rows).lower())
    setter.told("One solution")
    report = inspect_draft(UNIQUE)
    assert setter.draft() == UNIQUE
    setter.sees("#editor #card-text", report.hardest.name)
    drawn = [setter.count(name) for name in (".fits-white", ".fits-black", ".needless", ".forced")]
    assert drawn == [*map(len, (report.white_fits, report.black_fits, report.needless, report.forced))]

    # Far from its centre, a click still means the cell.
    setter.click((0.4, 0.1))
    setter.told("No solution")
    assert setter.draft() == UNIQUE.with_pearl((0, 0), "W")
    assert (setter.count(".forced"), setter.count("[data-role=clash]") > 0) == (0, True)
    setter.press("Mend")
    setter.push("#mends button >> nth=0")
    setter.told("One solution")

    setter.press("Turn")
    turned = setter.draft()
    setter.reload()
    assert setter.draft() == turned
    setter.page.keyboard.type("zzz")
    assert setter.draft() == UNIQUE
    setter.page.keyboard.type("yy")
    assert setter.draft().rotated(1) == turned


def test_a_late_answer_blocks_nothing_and_is_dropped(visitor):
    setter, held = visitor().begin(), []
    setter.take(UNIQUE)
    setter.told("One solution")
    setter.page.route("**/inspect_draft", lambda route: held.append(route))
    with setter.page.expect_request("**/inspect_draft"):
        setter.click((0, 0))
    setter.click((0, 0), (0, 0))
    assert (setter.draft(), setter.count(".forced")) == (UNIQUE, 0)
    setter.page.eval_on_selector(
        "#editor #card-title",
        """title => new MutationObserver(() => (window.seen ??= []).push(title.textContent))
          .observe(title, { childList: true })""",
    )
    setter.page.unroute("**/inspect_draft")
    setter.told("One solution")
    assert (len(held) > 0, setter.page.evaluate("seen")) == (True, ["One solution"])


def test_a_symmetric_puzzle_is_set_by_touch_and_finished(visitor):
    setter = visitor(**NARROW).begin()
    resize(setter, 6, 6)
    setter.press("Symmetry")
    setter.press("Half turn")
    setter.touch(setter.points([(1, 2)]))
    setter.told("Several solutions")
    assert setter.draft().whites == ((1, 2), (4, 3))
    assert setter.count(".open") > 0
    setter.press("Finish")
    setter.press("Easy")
    setter.sees("#editor-level", "Easy")
    grid = setter.draft()
    assert (grid.rotated(2), grid.pearl((1, 2)), ml.rate(grid).level) == (grid, "W", "easy")
    buttons = setter.page.locator("#editor button:visible")
    overflows = "b => b.scrollWidth > b.clientWidth || b.getBoundingClientRect().right > innerWidth"
    assert buttons.evaluate_all(f"all => all.filter({overflows}).map((b) => b.textContent)") == []

    setter.press("Finish")
    setter.press("Easy")
    setter.sees("#editor #toast", "already a puzzle of this level")
    setter.press("Finish")
    setter.press("Hard")
    setter.sees("#draft-finish .failed", "already an easier puzzle")


def test_finish_says_in_the_pages_words_why_it_cannot(visitor):
    setter = visitor().begin()
    for rows, cause in [
        (["...."] * 4, "Only boards from"),
        ([".....", ".....", "..W..", ".....", "....."], "allows no pearl at the centre"),
        ([".W...", ".....", ".....", ".....", "...B."], "differ in colour"),
        ([".WW...", "......", "......", "......", "..W..."], "with any images"),
    ]:
        setter.take(ml.Grid(rows))
        for name in ("Symmetry", "Half turn", "Finish", "Easy"):
            setter.press(name)
        setter.sees("#draft-finish .failed", cause)
        setter.press("Back")


def test_a_draft_is_test_played_and_shared(visitor, server):
    setter = visitor().begin()
    game = setter.stored()["game"]["grid"]
    setter.take(UNIQUE)
    setter.press("Test-play")
    setter.sees("#draft-test #card-title", "One loop")
    setter.drag([(0, 0), (0, 1)], board="#draft-test #board")
    expect(setter.page.locator("#draft-test #undo")).to_be_enabled()
    setter.press("Back to the draft")
    assert (setter.draft(), setter.stored()["game"]["grid"]) == (UNIQUE, game)

    assert {ml.parse(setter.shared(name)) for name in ("puzzlink", "play", "edit")} == {UNIQUE}
    assert setter.picture("png").startswith(b"\x89PNG")
    assert setter.picture("svg").startswith(b"<svg")
    play, edit = (setter.shared(name).removeprefix(server.url) for name in ("play", "edit"))
    friend = visitor(play)
    friend.sees("#title", "Your puzzle")
    assert (friend.stored()["game"]["grid"]["rows"], friend.page.url) == ([*UNIQUE.rows], server.url)
    friend.page.goto(server.url + edit)
    friend.told("One solution")
    assert friend.draft() == UNIQUE
    friend.page.goto(server.url + play[:-3] + "!")
    friend.sees("#waiting .failed", "damaged or cut off")


def test_a_spreadsheets_cells_are_pasted_as_text_and_a_bad_picture_covers_nothing(visitor):
    setter = visitor().begin()
    setter.click((1, 1))
    setter.paste_text("B\t\t\r\n\t\tW\r\n\t\t\r\n", with_picture=True)
    setter.sees("#editor #toast", "earlier draft is kept")
    assert setter.draft().rows == ("B..", "..W", "...")
    setter.paste_text("image.png", with_picture=True)
    setter.sees("#draft-list .failed", "picture")
    setter.take(UNIQUE)
    assert setter.draft() == UNIQUE


def test_drafts_are_listed_exported_and_kept_by_an_import(visitor, tmp_path):
    setter = visitor().begin()
    setter.take(UNIQUE)
    setter.paste_text("W.\nB..\n")
    setter.sees("#draft-list .failed", "could not be read")
    setter.page.click("#draft-paste summary")
    setter.page.fill("#draft-paste [name=white]", "q")
    setter.page.fill("#draft-paste textarea", "...\nq..\n...")
    setter.push("#draft-paste button")
    setter.sees("#editor-facts", "3×3, 1 pearl")
    setter.press("Drafts")
    setter.press("Delete this draft")
    setter.press("Delete this draft")
    assert UNIQUE.rows not in [tuple(draft["rows"]) for draft in setter.stored("drafts")["drafts"]]
    setter.press("Undo")
    setter.push("#drafts button >> nth=0")
    assert setter.draft() == UNIQUE
    setter.press("Back to the game")
    setter.menu("Settings")
    with setter.page.expect_download() as download:
        setter.press("Export everything")
    download.value.save_as(backup := tmp_path / "backup.json")

    other = visitor().begin()
    other.take(AMBIGUOUS)
    other.press("Back to the game")
    other.menu("Settings")
    other.page.set_input_files("#import-file", backup)
    with other.page.expect_navigation():
        other.push("#replace-all")
    assert [ml.Grid(draft["rows"]) for draft in other.stored("drafts")["drafts"]] == [AMBIGUOUS, UNIQUE]


def test_two_tabs_share_a_draft_and_damaged_drafts_are_left_alone(visitor, server):
    first = visitor().begin()
    second = Setter(first.page.context.new_page(), server.url).begin()
    second.page.evaluate("() => { navigator.storage.persist = async () => (window.asked = true); }")
    second.click((3, 3), button="right")
    expect(first.page.locator(f"{BOARD} .black")).to_have_count(1)
    assert second.page.evaluate("window.asked")
    second.page.keyboard.press("u")
    expect(first.page.locator(f"{BOARD} :is(.black, .white)")).to_have_count(0)
    second.page.close()

    damaged = json.dumps({"version": 1, "drafts": [{"key": "a", "rows": ["W", ".."]}]})
    first.page.evaluate("text => localStorage['masyu.drafts'] = text", damaged)
    first.reload()
    first.begin().click((2, 2))
    first.sees("#editor .unreadable", "drafts could not be read")
    assert (first.draft().whites, first.stored("drafts")) == (((2, 2),), json.loads(damaged))
