import re
import shutil
from html import escape

import pytest

import masyu_logic as ml
from masyu_logic.drawing import html

from ..notation import position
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


def test_stepping_through_a_solve_and_its_what_ifs(page):
    page.set_content(html(ml.solve(PUZZLE, PLAIN), title=MARKUP))
    page.wait_for_selector(".live")
    assert page.inner_text("h1") == MARKUP
    assert shown(page, "line") == ""
    for grid, step in played(PUZZLE, PLAIN):
        page.keyboard.press("ArrowRight")
        assert lines(shown(page, "line")) == set(grid.lines)
        assert crosses(shown(page, "cross")) == set(grid.crosses)
        assert lines(shown(page, "new-line")) == set(step.lines)
        for link in (*step.chain, step.contradiction) if step.chain else ():
            page.keyboard.press("ArrowRight")
            assert link.text in page.inner_text("li li[aria-current]")
            assert bool(shown(page, "contradiction")) == (link is step.contradiction)
    page.click("#next")
    assert lines(shown(page, "line")) == set(ml.solve(PUZZLE).final.lines)
    assert page.is_disabled("#next")
    page.click("#first")
    page.click("#hard")
    assert "What If" in page.inner_text("#steps > [aria-current]")
    page.click("#steps > li:nth-child(3)")
    page.click("#back")
    assert page.input_value("#slider") == "1"


def drawn(page):
    return shown(page, "chain-line"), shown(page, "focus"), *page.locator(".labels text").all_text_contents()


def told(step):
    """What the page lists under a what-if, in order."""
    for link in step.chain:
        yield link
        if link.contradiction:
            yield from told(link)
    yield step.contradiction


@pytest.mark.parametrize("plain", ["BE", "OW"], ids=["inner ones fail at once", "an inner one has a chain"])
def test_a_nested_what_if_is_walked_through_forwards_and_back(page, plain):
    walkthrough = ml.solve(PUZZLE, ml.STANDARD.only(plain, "WI", "NW"))
    number, step = next((n, step) for n, step in enumerate(walkthrough.steps, 1) if step.technique == "NW")
    page.set_content(html(walkthrough))
    page.wait_for_selector(".live")
    page.locator("#slider").fill(str(number))
    current, seen = page.locator("li li[aria-current]"), []
    for link in told(step):
        page.keyboard.press("ArrowRight")
        assert current.locator("p").first.inner_text().count(link.text) == 1
        if isinstance(link, ml.Deduction):
            assert set(link.lines) <= lines(shown(page, "chain-line"))
            assert set(link.crosses) <= crosses(shown(page, "chain-cross"))
        seen.append(drawn(page))
    assert any("??" in board for board in seen)
    page.keyboard.press("ArrowRight")
    for board in reversed(seen):
        page.keyboard.press("ArrowLeft")
        assert drawn(page) == board
    page.locator("#steps > [aria-current] li li").first.click()
    assert "??" in drawn(page)


def test_a_look_ahead_shows_what_it_supposes(page):
    walkthrough = ml.solve(position("7x6 B35 52-42-45-55"), ml.STANDARD.only("TE"))
    page.set_content(html(walkthrough))
    page.click("#next")
    assert lines(shown(page, "chain-line")) == set(walkthrough.steps[0].supposed.lines)
    assert ml.wording()["drawing.key.chain"] in page.inner_text("#key")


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
