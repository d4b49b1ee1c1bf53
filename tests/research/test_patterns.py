"""Patterns drawn as pictures: read, proved, and run like the built-in ones."""

import json
import pickle
import re
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import masyu_logic as ml
from masyu_logic import drawing, research
from masyu_logic.search.plan import plan
from masyu_logic.testing import assert_sound

from .. import oracle
from ..notation import EASY, HARD, MEDIUM
from .puzzles import edges
from .test_commands import objects, run

GAP = ml.Pattern(". + . + B ! .   W   W", "G1", "Gap", 6)
THREE = ml.Pattern(". . .\n+ + +\nW W W\n+ + +\n. . .", "T3", "Three", 4)
BORDER = ml.Pattern("# # #\n.+W+.", "B1", "Border", 1)
FILE = f"; Two of my own.\n{GAP}\n\n{THREE}\n"


def images(grid):
    return [image for n in range(4) for image in (grid.rotated(n), grid.rotated(n).reflected())]


def test_it_fires_in_every_orientation_and_cites_its_picture():
    for grid in images(ml.Grid([".......", "..B.WW.", ".......", "......."])):
        (step,) = GAP.deductions(grid)
        assert (len(step.lines), len(step.crosses)) == (2, 1)
        assert step.because == ml.Premises(grid.whites + grid.blacks)
        assert step.focus == grid.blacks[0]
        assert all(ml.cell_name(cell) in step.text for cell in step.because.pearls)
        assert not ml.solutions(grid.with_line(*step.crosses[0]))


def test_the_border_is_not_just_any_blocked_edge():
    inside = ml.Grid(["...", ".W.", "..."], crosses=edges("r1c2-r2c2"))
    assert not list(BORDER.deductions(inside))
    assert all(len(list(BORDER.deductions(grid))) == 1 for grid in images(ml.Grid([".W..", "....", "...."])))
    blocked = ml.Pattern(". . .\n  x\n.+W+.")
    by_a_full_cell = ml.Grid(["...", ".W.", "..."], edges("r1c1-r1c2 r1c2-r1c3"))
    for grid in (inside, by_a_full_cell, ml.Grid([".W.", "..."])):
        (step,) = blocked.deductions(grid)
        assert step.because == ml.Premises(grid.whites, grid.lines, grid.crosses)


@st.composite
def pictures(draw):
    """A random picture of three by three cells, mostly empty, with one mark that follows."""
    rows = [[draw(st.sampled_from(".....WB")) for _ in range(3)] for _ in range(3)]
    marks = draw(st.dictionaries(st.sampled_from(oracle.edges(3, 3)), st.sampled_from("-xx"), max_size=5))
    marks[draw(st.sampled_from(oracle.edges(3, 3)))] = draw(st.sampled_from("+!"))
    canvas = [list(" ".join(rows[y // 2]) if y % 2 == 0 else " " * 5) for y in range(5)]
    for ((r, c), (other_r, other_c)), mark in marks.items():
        canvas[r + other_r][c + other_c] = mark if r == other_r else mark.replace("-", "|")
    text = ["".join(row) for row in canvas]
    if draw(st.booleans()):
        text = ["# # #", *text]
    return "\n".join(text), ["".join(row) for row in rows], marks


@settings(max_examples=150, derandomize=True, deadline=None)
@given(pictures())
def test_a_pattern_is_accepted_only_if_no_loop_defies_it(drawn):
    text, rows, marks = drawn
    pattern = loop = None
    try:
        pattern = ml.Pattern(text)
    except ml.UnsoundPattern as error:
        loop, reason = error.loop, error.reason
    except ml.ParseError as error:
        reason = error.reason
    if loop:
        assert not ml.check(loop)
        assert len(loop.whites + loop.blacks) == len(oracle.pearls_of(rows))
        assert loop.is_line(*edges(reason.splitlines()[0])[0]) == ("!" in marks.values())
    elif not pattern:
        assert re.search("never apply|nothing new", reason)
    else:
        assert ml.Pattern(pattern.picture) == pattern
        for top in (0,) if "#" in text else (0, 1, 2):
            for left in (0, 1, 2):
                board = ["." * 5] * top + [("." * left + row).ljust(5, ".") for row in rows]
                board += ["." * 5] * (2 - top)
                placed = {tuple((r + top, c + left) for r, c in e): mark for e, mark in marks.items()}
                lines, crosses = ([e for e in placed if placed[e] in kinds] for kinds in ("-!", "x+"))
                assert oracle.count(board, lines, crosses) == 0


@pytest.mark.parametrize(
    "pattern",
    [
        GAP,
        BORDER,
        ml.Pattern("# # # #\n# . . .\n# . B+.\n    +\n# . . ."),
        ml.Pattern(". . .\n  x\n.x.x.\n  !\n. . ."),
        ml.Pattern(". .-. .\n  x x\n.x.!.x.\n.x. . .\n  x\n. . . ."),
    ],
    ids=["pearls", "border", "corner", "no pearl or line", "early loop"],
)
def test_an_independent_judge_agrees(pattern):
    assert assert_sound(pattern, deductions=25, positions=150) >= 8


def test_a_picture_of_the_largest_size_does_not_wrap_round_the_board():
    wide = ml.Pattern("W . . . .!B-.")
    for width in (7, 8):
        for column in range(width - 1):
            for white in oracle.cells(width, 3):
                grid = ml.Grid(["." * width] * 3).with_pearl(white, "W").with_pearl((1, column), "B")
                fires = list(wide.deductions(grid.with_line((1, column), (1, column + 1))))
                assert bool(fires) == (white == (1, column - 5))


def test_closing_a_loop_is_wrong_unless_something_is_left_out():
    with pytest.raises(ml.UnsoundPattern):
        ml.Pattern(".-.\n| !\n.-.")
    assert ml.Pattern(".-. W\n| !\n.-. .").example.crosses


def test_it_is_a_link_in_what_ifs_and_costs_the_budget_nothing():
    turn = ml.Pattern(". . .\n  x\n.+W+.", "TN", "Turned", 1)
    rules = ml.CLASSIC.without("WB", "WP").with_rules("WI", turn)
    steps = [step for grid in (MEDIUM, HARD) for step in ml.solve(grid, rules).steps]
    assert any(link.technique == "TN" for step in steps for link in step.chain)
    stage, plain = plan(rules).stages[0], plan(rules.without("TN")).stages[0]
    assert (stage.cost, len(stage._scans)) == (plain.cost, len(plain._scans))


def test_the_cheapest_pattern_is_worded_and_drawn_like_any_other():
    grid = ml.Grid([".W..", "....", "...."])
    hint = ml.hint(grid, ml.STANDARD.with_rules(BORDER))
    assert hint.technique == "B1"
    assert "white pearl at r1c2" in hint.tell(2)
    assert "r1c2の白丸" in hint.tell(2, "ja")
    assert BORDER.to_dict("ja")["proof"] != BORDER.proof
    assert GAP._repr_svg_() == drawing.svg(GAP.example.grid, hint=GAP.example)


def test_it_is_a_value_that_crosses_to_other_processes():
    assert pickle.loads(pickle.dumps(GAP)) == GAP == ml.Pattern("  .+.+B!. W W .\n", "G1", "Gap", 6)
    with pytest.raises(AttributeError):
        GAP.cost = 1
    with pytest.raises(ValueError, match="two rules have the code G1"):
        ml.STANDARD.with_rules(GAP, ml.Pattern(THREE.picture, "G1"))
    rules, grids = ml.CLASSIC.with_rules(BORDER), [EASY, EASY.rotated(), EASY.reflected()]
    assert research.stats(grids, rules, jobs=2) == research.stats(grids, rules)


def test_a_file_reads_back_what_was_written(tmp_path):
    own = ml.Pattern(BORDER.picture, "B2", "{0} \"'); <b>", idea="白丸: {cell}")
    (path := tmp_path / "mine.txt").write_bytes(f"\ufeff{FILE}{own}".replace("\n", "\r\n").encode())
    assert ml.load_patterns(path) == [GAP, THREE, own]
    assert own.example.tell(2).startswith(own.name)


def test_the_file_in_the_manual_loads(tmp_path):
    page = (Path(__file__).parents[2] / "docs/reference/patterns.md").read_text(encoding="utf-8")
    (path := tmp_path / "manual.txt").write_text(page.split("```text\n")[1].split("```")[0])
    assert [pattern.picture for pattern in ml.load_patterns(path)] == [GAP.picture, BORDER.picture]


@pytest.mark.parametrize(
    ("text", "line", "cause"),
    [
        ("", None, "holds no pattern"),
        ("B!. W W", 1, "begins with a line such as"),
        ("code: p", 1, "two capital letters"),
        ("code: WC", 1, "built-in technique White Continuation"),
        ("code: P1\n\n", 1, "has no picture"),
        ("code: P1\nB!. W W\ncode: P1", 3, "already used on line 1"),
        ("code: P1\ncost: 0", 2, "from 1 to 1000"),
        ("code: P1\ncost: " + "9" * 5000, 2, "from 1 to 1000"),
        ("code: P1\nname: \x1b[2J", 2, "printable"),
        ("code: P1\ncolour: red", 2, "unknown key 'colour'"),
        ("code: P1\nB!. W W\nname: Next", 3, "belongs to no pattern"),
        ("code: P1\n\n; note\nB!. W w", 4, "'w' in column 7"),
        ("code: P1\nB . W W", 2, "no mark that follows"),
        ("code: P1\nB!. W W\n\n. . .", 4, "not under"),
        ("code: P1\nB!. W W\n |\n. . . .", 3, "under a cell"),
        ("code: P1\nB!. W W\n|", 3, "cells below"),
        ("code: P1\n+W+", 2, "a cell on both sides"),
        ("code: P1\nB|. W W", 2, "between two cells"),
        ("code: P1\nB!. W W . . . .", 2, "limited to 7x7"),
        ("code: P1\n" + ".+.\n" * 8, 9, "limited to 7x7"),
        ("code: P1\n" + ".+.+.\n" * 5, 6, "at most 8 lines"),
        ("code: P1\n# . #\n.+W+.", 2, "must fill"),
        ("code: P1\n# # #\n.+W+.\n# # #", 4, "must fill"),
        ("code: P1\n# #\n+\nW .", 3, "off the board"),
        ("code: P1\n.-B-.!.", 1, "never apply"),
        ("code: P1\n.-.-.\n  !\n. . .", 1, "nothing new"),
        ("code: P1\nB!. W W\ncode: P2\nW+W", 3, "the pattern is wrong"),
        ("code: P1\nname: \udcff", 2, "not UTF-8"),
        (";" * 2_000_000, None, "limited to 1 MB"),
    ],
    ids=lambda value: value[:20] if isinstance(value, str) else None,
)
def test_a_bad_file_gets_the_line_and_the_cause(text, line, cause, tmp_path):
    (path := tmp_path / "bad.txt").write_bytes(text.encode(errors="surrogateescape"))
    with pytest.raises(ml.ParseError, match=cause) as caught:
        ml.load_patterns(path)
    assert (caught.value.source, caught.value.line) == (str(path), line)
    assert str(pickle.loads(pickle.dumps(caught.value))) == str(caught.value)


def test_the_rules_option_takes_a_file(tmp_path):
    (path := tmp_path / "my patterns.txt").write_text(FILE)
    grid, named = (
        json.dumps({"rows": [".......", ".......", "..WWW..", ".......", "......."]}),
        ("--rules", f"classic,{path}"),
    )
    hints = objects(run("hint", grid, grid, *named, "--without", "W2", "--json", "-j2"))
    assert [hint["technique"] for hint in hints] == ["T3", "T3"]
    assert GAP.picture in run("techniques", "G1", *named).stdout
    assert "left as it was" in run("discover", grid, *named, "-o", path, status=2).stderr
    assert path.read_text() == FILE
    (other := tmp_path / "other.txt").write_text("code: G1\n# # #\n.+W+.")
    assert "G1 is already that of Gap" in run("hint", grid, *named, "--rules", other, status=2).stderr
    assert "no such file" in run("hint", grid, "--rules", tmp_path / "absent.txt", status=2).stderr
    other.write_text("; Wrong.\ncode: P1\nW+W")
    complaint = run("hint", grid, "--rules", other, status=2).stderr
    assert "other.txt, line 2: the pattern is wrong" in complaint
    assert re.search(r"\n +\d .*W +W", complaint)


@pytest.mark.parametrize(
    "idea", ["Two\xa0pearls", "Thin\u202f!", "A family 👩\u200d👧", "Newer than Python \U0001fae9"]
)
def test_an_idea_may_hold_any_space_or_emoji(idea, tmp_path):
    pattern = ml.Pattern(BORDER.picture, "B2", idea=idea)
    (tmp_path / "own.txt").write_text(str(pattern), encoding="utf-8")
    assert [found.idea for found in ml.load_patterns(tmp_path / "own.txt")] == [idea]
