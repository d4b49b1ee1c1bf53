"""Finding techniques among what-ifs."""

import csv
import io
import json
import re
from functools import cache

import pytest

import masyu_logic as ml
from masyu_logic import research
from masyu_logic.research import discovering
from masyu_logic.testing import assert_sound

from ..test_schema import checked
from .puzzles import FRAME, edges
from .test_commands import objects, run

RULES = ml.CLASSIC.with_rules("WI")
# Generated puzzles that the classic rules do not finish.
ROWS = """
    ..W..../.....WW/.WW..../.W..W../.W.W.../......./.W..WW.
    B....../...WWW./...B.../W.....B/..W..../...B.W.
    .W..B../.WW..W./.W...W./..W..../.W..B../.W...../.WW..../......B
    B....../..W..W./W.W...B/......./....W../.W..W..
    .....W./W.W..../...W.../.WW.W.W/.W.B.../......./..W...W/B..WB..
    B...W../......./...BW.W/B.W..../B....../...B.../W.B..../.......
    ..B...B/W...W../.....W./..B...W/.B.W.../......./.W....W/.WW..W.
    ......B/W.W..../....B../B..B.../..W..../......B/...W.W./..B....
    .W.BW../W.....W/......./.....B./W...BW./..W..../......./B.B...B
    ...WW./B...../..WW../....W./....../B.B..B
    ..B..../...W.W./W..W.W./....W../...W.W./W....../...W...
    ......../.....W../...W.W../...W.W../.W.W..../.....B../..B....W/...B....
    .W.B../.....W/.W..../...B../.....W/B..B..
"""
GRIDS = [ml.Grid(rows.split("/")) for rows in ROWS.split()]


def what_ifs(grids, rules):
    return sum(step.technique == "WI" for grid in grids for step in ml.solve(grid, rules).steps)


@cache
def found():
    return research.discover(iter(GRIDS), ml.CLASSIC, limit=6)


def test_the_built_in_patterns_are_found_again():
    assert {"W3", "SN"} <= {candidate.known_as for candidate in found()}
    (three,) = (candidate for candidate in found() if candidate.known_as == "W3")
    assert re.sub(r"[\s.+!]", "", three.picture) == "WWW"
    assert "W3" not in {c.known_as for c in research.discover(GRIDS, RULES.with_rules("W3"), limit=3)}


def test_the_counts_are_true():
    (total,) = found().summary
    assert total["what_ifs"] == what_ifs(GRIDS, RULES) == total["local"] + total["path"] + total["wide"]
    assert [c.spared for c in found()] == sorted((c.spared for c in found()), reverse=True)
    for candidate in found()[:3]:
        assert candidate.spared == total["what_ifs"] - what_ifs(GRIDS, RULES.with_rules(candidate.rule)) > 0
        assert candidate.count >= max(2, candidate.puzzles)


def test_each_pattern_is_sound_and_applies_in_its_examples():
    for candidate in found():
        assert assert_sound(candidate.rule, deductions=8, positions=10) >= 2
        for example in candidate.examples:
            assert list(candidate.rule.deductions(example.grid))
            assert ml.solve(example.grid.without_marks(), RULES).steps[example.number - 1] == example.step


def test_no_premise_can_be_dropped():
    for candidate in found():
        picture = candidate.picture.replace("---", " - ")
        for place, symbol in enumerate(picture):
            if symbol in "WB-|x":
                with pytest.raises(ml.UnsoundPattern):
                    ml.Pattern(picture[:place] + (" ", ".")[symbol in "WB"] + picture[place + 1 :])


@pytest.mark.parametrize(("row", "code"), [("..WWW...", "W3"), ("..B.WW..", "BG")])
def test_a_shape_is_the_same_wherever_it_stands_and_however_it_is_turned(row, code):
    rows = ["........", "........", row, "........", "........", "........"]
    start, moved = ml.Grid(rows), ml.Grid(["." * 9] + [f".{row}" for row in rows])
    grids = [start, start.rotated(), moved.reflected(), moved.rotated(3)]
    best = research.discover(grids, ml.CLASSIC, budget=2_000)[0]
    assert (best.known_as, best.count, best.puzzles, len(best.examples)) == (code, 4, 4, 3)


def test_shapes_that_depend_on_a_path_are_reported_but_are_not_rules():
    assert found().paths
    for path in found().paths:
        assert not hasattr(path, "rule")
    assert any(path.picture.count("a") == 2 for path in found().paths)


def test_codes_are_new_to_the_rule_set():
    rules = RULES.with_rules(found()[0].rule)
    more = research.discover(GRIDS[:8], rules, limit=3, min_count=1)
    assert len(rules.with_rules(*(candidate.rule for candidate in more))) == len(rules) + 3


def test_forgetting_rare_shapes_leaves_the_reported_counts_exact(monkeypatch):
    monkeypatch.setattr(discovering, "_MOST_SHAPES", 12)
    counts = {candidate.picture: candidate.count for candidate in found()}
    again = {c.picture: c.count for c in research.discover(GRIDS, RULES, limit=3) if c.picture in counts}
    assert again
    assert again.items() <= counts.items()


def test_nothing_to_find_and_bad_entries():
    errors = []
    wrong = FRAME.with_marks(edges("r2c1-r2c2"))
    empty = research.discover([FRAME, wrong], on_error=errors.append)
    assert (len(empty), empty.paths, empty.summary[0]["puzzles"]) == (0, (), 1)
    assert [error.reason for error in errors] == ["no loop fits its marks"]
    with pytest.raises(ValueError, match="limit is from 1 to 200"):
        research.discover([], limit=0)


def test_the_command_writes_a_file_that_rules_reads(tmp_path):
    source, out, folder = tmp_path / "puzzles.jsonl", tmp_path / "found.txt", tmp_path / "pictures"
    source.write_text("".join(json.dumps(grid.to_dict()) + "\n" for grid in GRIDS[:10]))
    arguments = ("discover", source, "--rules", "classic", "--limit", 2)
    own = research.discover(ml.load(source), ml.CLASSIC, limit=2)
    run(*arguments, "-j2", "-o", out, "--pictures", folder)
    assert ml.load_patterns(out) == [candidate.rule for candidate in own]
    own.save(tmp_path / "saved.txt")
    assert (tmp_path / "saved.txt").read_text() == out.read_text()
    assert {path.name for path in folder.iterdir()} == {
        "P1.svg",
        "P2.svg",
        "P1-example.svg",
        "P2-example.svg",
    }
    assert objects(run(*arguments, "--json", "-j1")) == [checked("discovery", own.to_dict())]
    rows = list(csv.DictReader(io.StringIO(run(*arguments, "--csv", "-j1").stdout)))
    assert [int(row["count"]) for row in rows] == [one.count for one in (*own, *own.paths)]
    assert '"P1"' in run("solve", source, "--rules", f"classic,WI,{out}", "--json", "-j1").stdout
