import masyu_logic as ml
from masyu_logic.curation import audit, dedupe

from .puzzles import AMBIGUOUS, OTHER, SWAPPED, UNIQUE, UNSOLVABLE


def test_each_kind_of_verdict():
    found = list(audit([UNIQUE, AMBIGUOUS, UNSOLVABLE, SWAPPED], jobs=2))
    assert [each.verdict.status for each in found] == ["unique", "ambiguous", "unsolvable", "unsolvable"]
    assert [each.verdict.colours_swapped for each in found] == [False, False, False, True]
    assert len(set(found[1].verdict.solutions)) == 2
    assert {each.removable for each in found} == {None}


def test_removable_pearls_are_exactly_those_that_leave_one_solution():
    def without(pearl):
        rows = [list(row) for row in UNIQUE.rows]
        rows[pearl[0]][pearl[1]] = "."
        return ml.Grid(list(map("".join, rows)))

    marked = UNIQUE.with_marks(ml.solutions(UNIQUE)[0].lines)
    unique, ambiguous = audit([marked, AMBIGUOUS], removable=True)
    spare = {pearl for pearl in UNIQUE.whites + UNIQUE.blacks if ml.verify(without(pearl)).status == "unique"}
    assert set(unique.removable) == spare != set()
    assert unique.to_dict()["removable"] == sorted(map(list, spare))
    assert ambiguous.removable is None


def test_a_spent_budget_claims_nothing():
    (found,) = audit([UNIQUE], removable=True, budget=0)
    assert (found.verdict.status, found.removable) == ("unknown", None)


def test_all_eight_images_are_one_puzzle_and_the_first_is_kept():
    images = [image for n in range(4) for image in (UNIQUE.rotated(n), UNIQUE.rotated(n).reflected())]
    pairs = []
    given = [*images, UNIQUE.with_line((0, 0), (0, 1)), SWAPPED]
    kept = dedupe(given, on_duplicate=lambda copy, first: pairs.append((copy.grid, first.grid)))
    assert [entry.grid for entry in kept] == [UNIQUE, SWAPPED]
    assert pairs == [(grid, UNIQUE) for grid in given[1:-1]]


def test_puzzles_already_published_are_dropped():
    entries = [ml.Entry(UNIQUE), ml.Entry(OTHER, {"title": "new"})]
    assert list(dedupe(entries, against=[UNIQUE.reflected(), AMBIGUOUS])) == entries[1:]
