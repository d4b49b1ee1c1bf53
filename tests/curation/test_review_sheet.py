import csv
import io
from html.parser import HTMLParser

import pytest

import masyu_logic as ml
from masyu_logic.curation import ramp, rank, review_sheet, write_ranking

from .puzzles import AMBIGUOUS, UNIQUE, UNSOLVABLE

FLAGS = ("dull", "bottleneck", "hard_start", "needless_pearls")
HARD_START = ml.Grid(["......", "...WW.", ".W.B..", ".WBW..", "..W.W.", "......"])
RECTANGLE = ml.Grid(["B.B", "...", "B.B"])


@pytest.fixture(scope="module")
def ranking():
    small = [entry.grid for entry in ml.catalogue() if entry.grid.width * entry.grid.height <= 49]
    return rank([RECTANGLE, *small[::4], HARD_START])


def test_each_flag_is_as_defined(ranking):
    easy = ml.RuleSet(rule for rule in ml.STANDARD if rule.cost <= 9)
    obvious = ml.RuleSet(rule for rule in ml.STANDARD if rule.cost <= 2)
    for ranked in ranking:
        grid, parts, flags = ranked.entry.grid, ranked.rating.parts, ranked.flags
        pearls, walk = sorted(grid.whites + grid.blacks), ml.solve(grid, easy)
        hard_steps = sum(n for code, n in parts.techniques.items() if code not in easy)
        drawn = sum(len(step.lines) for step in walk.steps)
        assert ("dull" in flags) == (ml.solve(grid, obvious).status == "solved")
        assert ("bottleneck" in flags) == (hard_steps == 1)
        assert ("hard_start" in flags) == (5 * drawn < len(ml.solutions(grid)[0].lines))
        assert ranked.removable == tuple(
            p for p in pearls if len(ml.solutions(grid.with_pearl(p, None))) == 1
        )
        assert ("needless_pearls" in flags) == (3 * len(ranked.removable) > len(pearls))
    for flag in FLAGS:
        assert {flag in ranked.flags for ranked in ranking} == {True, False}


def test_flags_do_not_turn_with_the_puzzle(ranking):
    turned = rank(ranked.entry.grid.rotated().reflected() for ranked in ranking[::4])
    assert [ranked.flags for ranked in turned] == [ranked.flags for ranked in ranking[::4]]


def test_a_ramp_can_leave_flagged_puzzles_out(ranking):
    heap = [ranked.entry for ranked in ranking[::2]]
    assert ramp(heap, 2)[0].entry.grid == RECTANGLE
    assert ramp(heap, 2, skip="dull")[0] == next(r for r in ranking[::2] if "dull" not in r.flags)
    assert rank(heap, skip="flagged") == [ranked for ranked in ranking[::2] if not ranked.flags]
    with pytest.raises(ValueError, match="within the filters"):
        ramp([RECTANGLE], 1, skip=["dull"])
    with pytest.raises(ValueError, match="unknown flag 'boring'"):
        rank(heap, skip="boring")


def columns(ranking):
    file = io.StringIO()
    write_ranking(ranking, file)
    return file.getvalue(), list(csv.DictReader(io.StringIO(file.getvalue())))


def test_the_flags_are_columns():
    _, rows = columns(rank([RECTANGLE, AMBIGUOUS]))
    assert [[row[name] for name in (*FLAGS, "removable")] for row in rows] == [
        ["1", "0", "0", "1", "4"],
        [""] * 5,
    ]


def test_a_changed_puzzle_gets_fresh_flags():
    text, _ = columns(rank([RECTANGLE]))
    edited = text.replace(ml.dumps(RECTANGLE, "puzzlink"), ml.dumps(UNIQUE, "puzzlink"))
    assert columns(rank(ml.load(io.StringIO(edited)))) == columns(rank([UNIQUE]))


class Page(HTMLParser):
    def __init__(self, html):
        super().__init__()
        self.tags, self.addresses, self.text = set(), [], ""
        self.feed(html)

    def handle_starttag(self, tag, attributes):
        self.tags.add(tag)
        self.addresses += [value for name, value in attributes if name in ("src", "href")]

    def handle_data(self, data):
        self.text += data


@pytest.mark.parametrize("language", ml.LANGUAGES)
def test_users_words_stay_text_and_bad_entries_are_diagnosed(language):
    words = [f'</script><img src="x"> $style {{n}} {n}' for n in range(5)]
    heap = [
        ml.Entry(UNIQUE, {"Title": words[0], "author": words[1]}),
        ml.Entry(UNSOLVABLE, {"name": words[2]}),
        AMBIGUOUS,
    ]
    page = Page(review_sheet(rank(heap), title=words[3], errors=[ValueError(words[4])], language=language))
    assert "img" not in page.tags
    assert all(each in page.text for each in words)
    assert all(address.startswith(("data:", "#", "https://puzz.link/")) for address in page.addresses)
    assert ml.Message("verify.ambiguous").render(language) in page.text
    assert "r1c1" in page.text
    assert "drawing.review" not in page.text


def test_an_authors_name_does_not_stand_in_for_a_missing_title():
    entries = ml.load(io.StringIO(f"Name,Title,Link\nAnn,,{ml.dumps(UNIQUE, 'puzzlink')}"))
    assert f">{UNIQUE.id}</h3>" in review_sheet(rank(entries))


def test_an_empty_ranking_and_a_wrong_argument():
    assert "0 puzzles" in review_sheet([])
    with pytest.raises(TypeError, match="rank"):
        review_sheet([UNIQUE])


def test_the_search_for_removable_pearls_has_one_budget():
    grid = next(entry.grid for entry in ml.catalogue() if entry.grid.width >= 15)
    ample = rank([grid])[0]
    budget = next(n for n in (2**power for power in range(20)) if ml.rate(grid, budget=n) == ample.rating)
    scant = rank([grid], budget=budget)[0]
    assert ample.removable is not None
    assert (scant.rating, scant.removable) == (ample.rating, None)
    assert scant.flags == tuple(flag for flag in ample.flags if flag != "needless_pearls")
