import re
import shutil
from html import escape

import pytest

import masyu_logic as ml
from masyu_logic.drawing import html

from .boards import AMBIGUOUS, MARKUP, PLAIN, PUZZLE, UNSOLVABLE, crosses, large, lines, played


def test_the_page_tells_every_step_and_loads_nothing():
    walkthrough = ml.solve(PUZZLE, PLAIN)
    page = html(walkthrough)
    assert all(escape(step.text) in page for step in walkthrough.steps)
    assert re.findall(r'(?:src|href)="([^"]*)"|url\(|@import', page) == ["data:,"]


def test_a_large_solve_stays_small():
    assert len(html(ml.solve(large())).encode()) < 300_000


@pytest.mark.parametrize(
    ("grid", "rules", "ending"),
    [
        (AMBIGUOUS, ml.STANDARD, "more than one solution"),
        (UNSOLVABLE, ml.STANDARD, "No loop fits"),
        (PUZZLE.with_line((3, 1), (3, 2)), ml.STANDARD, "No solution fits"),
        (PUZZLE, ml.RuleSet(), "No further move"),
    ],
)
def test_an_unfinished_solve_says_why(grid, rules, ending):
    assert ending in html(ml.solve(grid, rules))


def test_japanese():
    walkthrough = ml.solve(PUZZLE)
    assert walkthrough.steps[0].message.render("ja") in html(walkthrough, language="ja")


@pytest.fixture(scope="module")
def browser():
    path = shutil.which("chromium") or shutil.which("chromium-browser") or shutil.which("google-chrome")
    if not path:
        pytest.skip("no Chromium on PATH")
    with pytest.importorskip("playwright.sync_api").sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=path)


@pytest.fixture
def page(browser):
    page, errors = browser.new_page(), []
    page.on("pageerror", lambda error: errors.append(error))
    yield page
    page.close()
    assert not errors


def shown(page, name):
    return page.locator(f"#board .{name}").first.get_attribute("d")


def frames_of(grid, step):
    return ml.Hint(grid, (step,), step.lines, step.crosses).frames


def assert_shows(page, frame):
    assert page.inner_text("li li[aria-current]") == frame.text
    supposed = {line for mark in frame.marks if mark.role == "supposed" for line in mark.lines}
    assert lines(shown(page, "chain-line")) == supposed
    assert bool(shown(page, "contradiction")) == any(mark.role == "clash" for mark in frame.marks)


def test_stepping_through_a_solve_and_its_what_ifs(page):
    page.set_content(html(ml.solve(PUZZLE, PLAIN), title=MARKUP))
    page.wait_for_selector(".live")
    assert page.inner_text("h1") == MARKUP
    assert shown(page, "line") == ""
    for grid, step in played(PUZZLE, PLAIN):
        for frame in frames_of(grid, step):
            page.keyboard.press("ArrowRight")
            assert lines(shown(page, "line")) == set(grid.lines)
            assert crosses(shown(page, "cross")) == set(grid.crosses)
            assert_shows(page, frame)
        assert lines(shown(page, "new-line")) == set(step.lines)
    page.click("#next")
    assert lines(shown(page, "line")) == set(ml.solve(PUZZLE).final.lines)
    assert page.is_disabled("#next")
    page.click("#first")
    page.click("#hard")
    assert "What If" in page.inner_text("#steps > [aria-current]")
    page.click("#steps > li:nth-child(3)")
    page.click("#back")
    assert page.input_value("#slider") == "1"


@pytest.mark.parametrize("plain", ["BE", "OW"], ids=["inner ones fail at once", "an inner one has a chain"])
def test_a_nested_what_if_is_walked_through_forwards_and_back(page, plain):
    walkthrough = ml.solve(PUZZLE, ml.STANDARD.only(plain, "WI", "NW"))
    number, step = next((n, step) for n, step in enumerate(walkthrough.steps, 1) if step.technique == "NW")
    page.set_content(html(walkthrough))
    page.wait_for_selector(".live")
    page.locator("#slider").fill(str(number))
    frames = frames_of(PUZZLE, step)
    for frame in frames:
        assert_shows(page, frame)
        page.keyboard.press("ArrowRight")
    for frame in reversed(frames):
        page.keyboard.press("ArrowLeft")
        assert_shows(page, frame)
    page.locator("li li").nth(2).click()
    assert_shows(page, frames[2])


def test_an_upright_phone_shows_the_board_the_key_and_the_whole_sentence(page):
    page.set_viewport_size({"width": 375, "height": 667})
    page.set_content(html(ml.solve(PUZZLE, PLAIN)))
    page.click("#hard")
    assert ml.wording()["drawing.key.chain"] in page.inner_text("#key")
    assert ml.wording()["drawing.key.move"] not in page.inner_text("#key")
    board = page.locator("#board").bounding_box()
    assert min(board["width"], board["height"]) > 300
    for _ in range(5):
        sentence, room = (page.locator(part).bounding_box() for part in ("li li[aria-current]", "#steps"))
        assert room["y"] <= sentence["y"] <= room["y"] + room["height"] - sentence["height"]
        assert page.locator("#board").bounding_box() == board
        page.click("#next")


def test_a_phone_on_its_side_gives_the_board_its_height(page):
    page.set_viewport_size({"width": 667, "height": 375})
    page.set_content(html(ml.solve(PUZZLE, PLAIN)))
    page.wait_for_selector(".live")
    assert min(page.locator("#board").bounding_box()[side] for side in ("width", "height")) > 300
    assert page.locator("#steps").bounding_box()["height"] > 150
    controls = page.locator("nav").bounding_box()
    assert controls["y"] + controls["height"] <= 375


def test_a_walkthrough_works_in_a_notebook_cell(page):
    walkthrough = ml.solve(PUZZLE)
    page.set_content(walkthrough._repr_html_())
    frame = page.frame_locator("iframe")
    frame.locator("#next").click()
    assert lines(shown(frame, "new-line")) == set(walkthrough.steps[0].lines)
