"""The review sheet in a browser."""

import pytest

import masyu_logic as ml
from masyu_logic.curation import rank, review_sheet
from tests.curation.puzzles import UNIQUE, at_level

from .conftest import PHONE, SCREEN

ODD = '<img src="x"> {lower} $&'


@pytest.mark.parametrize("screen", [SCREEN, PHONE], ids=["desktop", "phone"])
def test_sorting_filtering_and_comparing(profile, tmp_path, screen):
    grids = {"Plain": ml.Grid(["B.B", "...", "B.B"]), "Été": UNIQUE, ODD: at_level("hard")}
    ranking = rank(ml.Entry(grid, {"title": title}) for title, grid in grids.items())
    path = tmp_path / "sheet.html"
    path.write_text(review_sheet(ranking), encoding="utf-8")
    page = profile(lambda url: url == path.as_uri(), **screen).new_page()
    page.goto(path.as_uri())
    shown = page.locator(".card:not([hidden]) h3").all_text_contents

    page.get_by_label("Order").select_option("hardest")
    assert shown() == [ODD, "Été", "Plain"]
    page.get_by_label("Title or author").fill("ete")
    assert shown() == ["Été"]
    page.get_by_label("Title or author").fill("")
    page.select_option("[name=flag]", "dull")
    assert (shown(), page.text_content("#count")) == (["Plain"], "1 of 3 shown")

    page.check(".card:not([hidden]) input")
    page.select_option("[name=flag]", "")
    page.select_option("[name=level]", "hard")
    page.click(".card:not([hidden]) input")
    easy, hard = ranking[0].rating, ranking[-1].rating
    verdict = page.text_content(".verdict").translate({0x2068: None, 0x2069: None})
    assert verdict.startswith(f"“{ODD}” scores {hard.score - easy.score} more than “Plain”.")
    assert f"{sum(hard.parts.work().values()):,.0f} against" in verdict
    assert hard.hardest_hint().summary in page.text_content("dialog")
    assert page.locator("img").count() == 0
    assert page.evaluate("document.documentElement.scrollWidth") <= screen["viewport"]["width"]
