import csv
import io
import json

import pytest
from hypothesis import given
from hypothesis import strategies as st

import masyu_logic as ml
from masyu_logic.curation import Ranked, rank, write_ranking, write_sheet

from .puzzles import AMBIGUOUS, OTHER, UNIQUE, UNSOLVABLE, at_level


def written(ranking, format):
    file = io.StringIO()
    write_ranking(ranking, file, format)
    return file.getvalue()


def read(text):
    return list(ml.load(io.StringIO(text)))


def grids(ranking):
    return [ranked.entry.grid for ranked in ranking]


def test_easiest_first_with_ties_in_order_and_the_unrated_last():
    given = [AMBIGUOUS, at_level("hard"), UNIQUE.rotated(), UNSOLVABLE, at_level("medium"), UNIQUE]
    ranking = rank(given)
    assert grids(ranking) == [given[index] for index in (2, 5, 4, 1, 0, 3)]
    assert [ranked.rating for ranked in ranking] == [ml.rate(grid) for grid in grids(ranking)]
    assert rank(given, jobs=2) == ranking


def test_filters():
    given = [UNIQUE, AMBIGUOUS, at_level("medium"), at_level("hard")]
    assert grids(rank(given, levels="medium")) == given[2:3]
    assert grids(rank(given, levels=["hard", "medium"])) == given[2:]
    assert grids(rank(given, sizes=[(6, 6), (6, 7)])) == [UNIQUE]


def test_needs_means_unsolved_without_it_and_not_merely_used():
    given = [UNIQUE, AMBIGUOUS, at_level("medium"), at_level("hard")]
    used = [(grid, code) for grid in given[2:] for code in ml.rate(grid).parts.techniques]
    kept = {code: set(grids(rank(given, needs=code))) for code in ml.STANDARD.codes}
    assert kept == {code: {grid for grid in given if ml.needs(grid, code)} for code in ml.STANDARD.codes}
    assert {grid in kept[code] for grid, code in used} == {True, False}


def test_rules_weights_and_progress_are_passed_on():
    counts = []
    (ranked,) = rank([UNIQUE], weights={"effort": 9000}, on_progress=counts.append)
    assert ranked.rating.score == ml.rate(UNIQUE, weights={"effort": 9000}).score != ml.rate(UNIQUE).score
    assert counts == [1]
    assert rank([UNIQUE], ml.CLASSIC.only("WC"))[0].rating.status == "stuck"


@pytest.mark.parametrize(
    "bad", [{"levels": "tough"}, {"needs": "ZZ"}, {"sizes": (6, 6)}, {"weights": {"speed": 1}}], ids=str
)
def test_a_bad_request_is_one_error(bad):
    with pytest.raises(ValueError, match=r"tough|ZZ|pairs|speed"):
        rank([UNIQUE], **bad)


def test_a_file_name_is_not_a_collection():
    with pytest.raises(TypeError, match="load"):
        rank("book.csv")


NAMES = st.sampled_from(
    ["title", "level", "score", "id", "rating", "status", "link", "Link", "url", "puzzle"]
)
VALUES = st.sampled_from(["", "easy", "7", "=1+1", 'a,"b"\nc', "真珠", ml.dumps(OTHER, "puzzlink")])
POSITIONS = st.sampled_from([UNIQUE, AMBIGUOUS, UNIQUE.with_line((0, 4), (0, 5)).with_cross((0, 0), (0, 1))])


@given(st.lists(st.builds(ml.Entry, POSITIONS, st.dictionaries(NAMES, VALUES)), min_size=1, max_size=3))
def test_everything_written_reads_back_with_the_curators_metadata(entries):
    ranking, sheet = [Ranked(entry, ml.rate(entry.grid)) for entry in entries], io.StringIO()
    write_sheet(entries, sheet)
    for text in (written(ranking, "csv"), written(ranking, "json"), sheet.getvalue()):
        for entry, back in zip(entries, read(text), strict=True):
            assert back.grid == entry.grid
            assert entry.metadata.items() <= back.metadata.items()


def test_our_values_stand_beside_columns_of_the_same_name():
    ranking = rank([ml.Entry(UNIQUE, {"level": "★★", "id": "A1", "rating": 5}), OTHER])
    rating = ml.rate(UNIQUE)
    row = next(row for row in csv.DictReader(io.StringIO(written(ranking, "csv"))) if row["id"] == "A1")
    assert (row["level"], row["masyu_level"], row["masyu_id"]) == ("★★", rating.level, UNIQUE.id)
    assert row["score"] == str(rating.score)
    record = next(r for r in map(json.loads, written(ranking, "json").splitlines()) if "id" in r)
    assert (record["rating"], record["masyu_rating"]) == (5, rating.to_dict())


@pytest.mark.parametrize("format", ["csv", "json"])
@pytest.mark.parametrize("metadata", [{}, {"id": "A1", "score": "9"}])
def test_ranking_a_ranking_changes_nothing(format, metadata):
    first = written(rank(ml.Entry(grid, metadata) for grid in (UNIQUE, AMBIGUOUS)), format)
    assert written(rank(read(first)), format) == first


@pytest.mark.parametrize("write", [ml.dump, write_sheet])
def test_catalogue_entries_are_written_to_a_path_whole_or_not_at_all(tmp_path, write):
    shipped, path = ml.catalogue()[:2], tmp_path / "book"
    write(shipped, path)
    with pytest.raises(TypeError):
        write([shipped[0], None], path)
    assert [ranked.entry.grid for ranked in rank(shipped)] == [entry.grid for entry in ml.load(path)]
    assert list(tmp_path.iterdir()) == [path]


def test_a_curators_own_id_and_rating_are_not_taken_for_an_old_ranking():
    mine, file = {"id": "000000000001", "rating": 4}, io.StringIO()
    write_ranking(rank([ml.Entry(UNIQUE, mine)]), file, "json")
    assert mine.items() <= json.loads(file.getvalue()).items()
