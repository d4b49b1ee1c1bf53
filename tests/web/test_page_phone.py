"""A big board on a small screen."""

import pytest
from playwright.sync_api import expect

import masyu_logic as ml
from tests.notation import HARD

from .conftest import PHONE

BIG = ml.Grid(["." * 25] * 24 + ["." * 24 + "B"])
SIDEWAYS = {**PHONE, "viewport": {"width": 667, "height": 375}}


def cell_size(player):
    (left, _), (right, _) = player.points([(0, 0), (0, 1)])
    return right - left


def is_in_view(player, cell):
    [(x, y)], box = player.points([cell]), player.page.locator("#stage").bounding_box()
    return 0 < x - box["x"] < box["width"] and 0 < y - box["y"] < box["height"]


def test_the_board_zooms_and_pans_in_its_frame(start):
    player = start(BIG, **PHONE)
    page, fitted = player.page, cell_size(player)
    controls = page.locator("aside").bounding_box()
    # The first finger has crossed two cells before the second comes down.
    player.touch([(150, 200)], [(120, 200)], [(120, 200), (180, 200)], [(60, 200), (240, 200)])
    assert cell_size(player) == pytest.approx(3 * fitted, rel=0.05)
    player.touch([(100, 150), (200, 150)], [(250, 400), (350, 400)])
    player.touch([(100, 150), (200, 150)], [(250, 400), (350, 400)])
    assert (player.lines(), page.evaluate("visualViewport.scale")) == ((), 1)
    expect(page.locator("#undo")).to_be_disabled()
    assert is_in_view(player, (0, 0))
    assert not is_in_view(player, (24, 24))
    player.touch(*([point] for point in player.points([(1, 1), (1, 3)])))
    assert player.lines() == (((1, 1), (1, 2)), ((1, 2), (1, 3)))

    page.tap("#hint")
    player.sees("#hint-label", "Why?")
    assert is_in_view(player, player.stored()["advice"]["outcome"]["focus"])
    expect(page.locator("#stage .rim text").last).to_be_in_viewport()
    assert page.locator("aside").bounding_box() == controls

    zoomed = cell_size(player)
    player.press("Zoom out")
    assert fitted < cell_size(player) < zoomed
    page.mouse.move(200, 200)
    for _ in range(4):
        page.mouse.wheel(0, 200)
    expect(page.locator("#zoom-out")).to_be_disabled()


@pytest.mark.parametrize("screen", [PHONE, SIDEWAYS], ids=["upright", "sideways"])
def test_the_stepper_stays_put_and_a_reload_keeps_the_step(start, screen):
    player = start(ml.rate(HARD).hardest_position, **screen)
    page = player.page
    player.hint(2)
    frames = player.stored()["advice"]["outcome"]["frames"]
    assert len(frames) > 3
    places = set()
    for number, frame in enumerate(frames):
        if number:
            player.push("#step-on")
        places.add(str(page.locator("#step-on").bounding_box()))
        assert page.text_content("#card-text") == frame["text"]
        expect(page.locator("#card-text")).to_be_in_viewport(ratio=1)
        assert player.roles() == {mark["role"] for mark in frame["marks"]}
        assert all(is_in_view(player, cell) for mark in frame["marks"] for cell in mark.get("cells", ()))
    assert len(places) == 1
    for control in ("#step-on", "#hint", "#undo", "#pause"):
        expect(page.locator(control)).to_be_in_viewport(ratio=1)
    assert cell_size(player) > 30
    player.reload()
    assert page.text_content("#card-text") == frames[-1]["text"]
