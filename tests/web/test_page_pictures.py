"""Pictures pasted, dropped and chosen on the page."""

import pytest
from playwright.sync_api import expect

import masyu_logic as ml
from tests.pictures.samples import DOUBTFUL, LOOSE, PART, PNG, PUZZLE

pytestmark = pytest.mark.slow

[(ROW, COLUMN)] = set(PUZZLE.whites) - set(LOOSE.whites)


def playing(player):
    player.has_no_dialog()
    return ml.Grid.from_dict(player.stored()["game"]["grid"])


def test_a_sure_reading_opens_at_once(start):
    player = start()
    player.give(PNG, "paste")
    expect(player.page.get_by_text("Your puzzle").first).to_be_visible()
    assert playing(player) == PART


def test_a_doubtful_reading_is_corrected_with_the_pointer(start):
    player = start()
    player.menu("New Game")
    player.page.set_input_files(
        "#picture-file", {"name": "a.png", "mimeType": "image/png", "buffer": DOUBTFUL}
    )
    expect(player.page.locator("#correction-warning")).to_contain_text("several solutions")
    paper = player.page.locator("#correction-board .paper").bounding_box()
    cell = paper["width"] / PUZZLE.width
    for row, column in ((ROW + 0.5, COLUMN + 0.5), (0.5, 1)):
        player.page.mouse.click(paper["x"] + column * cell, paper["y"] + row * cell)
    player.push("#correction-play")
    assert playing(player) == PUZZLE.with_marks(lines=[((0, 0), (0, 1))])


def test_a_doubtful_reading_is_corrected_with_the_keyboard(start):
    player = start()
    player.give(DOUBTFUL, "drop")
    expect(player.page.locator("#correction")).to_be_visible()
    to_corner = ["ArrowUp"] * 9 + ["ArrowLeft"] * 9
    for key in [*to_corner, *["ArrowDown"] * ROW, *["ArrowRight"] * COLUMN, "Enter"]:
        player.page.press("#correction-board", key)
    expect(player.page.locator("#correction-said")).to_contain_text("White pearl")
    player.push("#correction-play")
    assert playing(player) == PUZZLE


def test_a_file_that_is_no_picture_leaves_the_game_alone(start):
    player = start()
    before = playing(player)
    player.give(b"not a picture")
    expect(player.page.locator("#waiting .failed")).to_contain_text("not a picture")
    player.page.keyboard.press("Escape")
    assert playing(player) == before
