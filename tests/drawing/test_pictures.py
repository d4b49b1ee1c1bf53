import io
import sys
from typing import get_args
from xml.etree import ElementTree

import attrs
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from PIL import Image, ImageChops

import masyu_logic as ml
from masyu_logic import coach
from masyu_logic.drawing import png, svg

from ..notation import position
from .boards import (
    AMBIGUOUS,
    MARKUP,
    PUZZLE,
    SVG,
    cells,
    corners,
    crosses,
    layer,
    lines,
    played,
    points,
    texts,
    what_if,
)

OPENING = ml.solve(PUZZLE, ml.CLASSIC).final
SOLVED = ml.Grid(PUZZLE.rows, ml.solve(PUZZLE).final.lines)


def test_every_pearl_and_mark_is_where_it_belongs():
    grid = ml.Grid(["W..", "..B"], [((0, 0), (0, 1)), ((0, 1), (0, 2)), ((0, 1), (1, 1))], [((1, 0), (1, 1))])
    picture = svg(grid)
    assert (cells(layer(picture, "white")), cells(layer(picture, "black"))) == ({(0, 0)}, {(1, 2)})
    assert lines(layer(picture, "line")) == set(grid.lines)
    assert crosses(layer(picture, "cross")) == set(grid.crosses)


def test_the_rim_names_the_focus_as_the_hint_does():
    hint = ml.hint(OPENING)
    rim = texts(svg(OPENING, hint=hint, depth=1), "rim")
    column, row = (name.text for name in rim if name.get("text-decoration"))
    assert row + column in hint.tell(1)
    assert len(rim) == 12
    assert not texts(svg(OPENING, coordinates=False), "rim")


def test_each_depth_shows_its_share_and_no_more():
    for grid, step in played(PUZZLE):
        where, why, move = (svg(grid, hint=step, depth=depth) for depth in (1, 2, 3))
        assert cells(layer(where, "focus")) == {step.focus}
        assert "premise" not in where
        assert step.text not in where
        assert lines(layer(why, "premise-line")) == set(step.because.lines)
        assert crosses(layer(why, "premise-cross")) == set(step.because.crosses)
        assert cells(layer(why, "premise-halo")) == set(step.because.pearls)
        assert cells(layer(why, "region")) == set(step.region)
        assert 'class="new-' not in where + why
        assert lines(layer(move, "new-line")) == set(step.lines)
        assert crosses(layer(move, "new-cross")) == set(step.crosses)


def test_a_what_if_is_numbered_up_to_its_contradiction():
    grid, step = what_if()
    picture, links = svg(grid, hint=step), [step.assume, *step.chain]
    labels = texts(picture, "labels")
    assert [label.text for label in labels] == ["?", *map(str, range(1, len(links))), "!"]
    assert len({(label.get("x"), label.get("y")) for label in labels}) == len(labels)
    assert lines(layer(picture, "chain-line")) == {edge for link in links for edge in link.lines}
    assert crosses(layer(picture, "chain-cross")) == {edge for link in links for edge in link.crosses}
    assert layer(picture, "contradiction")


def test_a_look_ahead_shows_the_lines_that_each_case_forces():
    grid = position("7x6 W44 23-33 24-34 52-54 x32-33 x42-43")
    step = next(step for step in ml.deductions(grid) if step.technique == "EW" and step.forced)
    forced = {line for link in step.forced for line in link.lines} - {*step.lines}
    assert lines(layer(svg(grid, hint=step), "chain-line")) >= forced | {*step.supposed.lines}


def test_a_lines_only_hint_shows_its_crosses_as_working():
    # Only a cross beyond the pearl's turn leaves the line's end with one way to go.
    grid = ml.Grid(
        ["..W...", "......", "......"],
        [((0, column), (0, column + 1)) for column in range(3)]
        + [((0, 0), (1, 0)), ((1, 0), (2, 0)), ((2, 0), (2, 1))],
    )
    hint = ml.hint(grid, ml.CLASSIC.only("WT", "OW"), lines_only=True, last_move=(0, 3))
    assert len(hint.steps) > 1
    picture = svg(hint.grid, hint=hint)
    assert crosses(layer(picture, "chain-cross")) >= set(hint.steps[0].crosses)
    assert lines(layer(picture, "new-line")) == set(hint.lines)
    assert not layer(picture, "new-cross")


def test_a_colouring_route_marks_its_corners_and_never_cuts_across_cells():
    rule = ml.STANDARD["IO"]
    found = [(grid, step) for grid, _ in played(PUZZLE) for step in rule.deductions(grid)]
    assert found
    for grid, step in found:
        picture = svg(grid, hint=step)
        inside = {stop.corner for stop in step.route if stop.colour in ("inside", "b")}
        assert corners(layer(picture, "corner-inside")) == inside
        assert corners(layer(picture, "corner-outside")) == {stop.corner for stop in step.route} - inside
        # Along the rim, the route is drawn just outside the corners.
        numbers = [round(int(number) / 40) for number in layer(picture, "route")[1:].split()]
        for index in range(0, len(numbers) - 2, 2):
            x, y, next_x, next_y = numbers[index : index + 4]
            assert abs(x - next_x) + abs(y - next_y) <= 1


def test_shading_agrees_with_the_solution_at_every_stage():
    def is_inside(row, column):
        return sum(SOLVED.is_line((row - 1, c), (row, c)) for c in range(column)) % 2

    inside = {(row, column) for row in range(1, 6) for column in range(1, 6) if is_inside(row, column)}
    patches = points(layer(svg(SOLVED, shading=True), "inside"))
    assert {(y // 40 + 1, x // 40 + 1) for x, y in patches} == inside
    assert not layer(svg(PUZZLE, shading=True), "inside")
    for grid, _ in played(PUZZLE):
        picture = svg(grid, shading=True)
        assert corners(layer(picture, "corner-inside")) <= inside
        assert corners(layer(picture, "corner-outside")).isdisjoint(inside)
    assert layer(picture, "corner-inside")


def test_wrong_marks_replace_the_plain_ones():
    line, cross = ((3, 1), (3, 2)), ((0, 1), (0, 2))
    grid = OPENING.with_marks([line], [cross])
    picture = svg(grid, mistake=ml.mistakes(grid))
    assert cells(layer(picture, "wrong-line")) == {line[0]}
    assert crosses(layer(picture, "wrong-cross")) == {cross}
    assert lines(layer(picture, "line")) == set(OPENING.lines)


def test_the_key_lists_only_what_is_shown():
    picture = svg(PUZZLE, hint=ml.hint(PUZZLE), depth=2, key=True)
    names = [text.text for text in ElementTree.fromstring(picture).findall(f"{SVG}text")]
    assert names == ["look here", "the reason"]
    assert "Schau" in svg(PUZZLE, hint=ml.hint(PUZZLE), key=True, language={"drawing.key.focus": "Schau"})


@settings(max_examples=40)
@given(st.text(st.characters(), max_size=200))
def test_any_caption_leaves_the_picture_well_formed(caption):
    tags = {element.tag for element in ElementTree.fromstring(svg(PUZZLE, caption=caption).encode()).iter()}
    assert tags <= {SVG + tag for tag in ("svg", "title", "rect", "path", "g", "text")}


@pytest.mark.parametrize("caption", [MARKUP, "白丸は直進します。" * 9, "x" * 200])
def test_a_caption_is_wrapped_with_nothing_lost(caption):
    rows = [text.text for text in texts(svg(PUZZLE, caption=caption), "caption")]
    assert len(rows) > 1
    assert "".join(rows).replace(" ", "") == caption.replace(" ", "")


@pytest.mark.parametrize(
    ("options", "error", "cause"),
    [
        ({"depth": 4}, ValueError, "depth is 1, 2 or 3"),
        ({"cell_size": 0}, ValueError, "cell size"),
        ({"region": [(6, 0)]}, ValueError, "r7c1 is off the 6x6 board"),
        ({"hint": ml.hint(AMBIGUOUS)}, ValueError, "another puzzle"),
        ({"hint": ml.hint(AMBIGUOUS).steps[0]}, ValueError, "another puzzle"),
        ({"hint": ml.Solved()}, TypeError, "not Solved"),
        ({"frame": 0}, TypeError, "must be a Frame"),
        ({"frame": ml.hint(AMBIGUOUS).frames[0]}, ValueError, "another puzzle"),
        ({"frame": ml.hint(PUZZLE).frames[0], "hint": ml.hint(PUZZLE)}, ValueError, "not both"),
        ({"language": "xx"}, ValueError, "no wording"),
    ],
)
def test_bad_options_are_named(options, error, cause):
    with pytest.raises(error, match=cause):
        svg(PUZZLE, **options)


def test_values_draw_themselves_in_a_notebook():
    hint, wrong = ml.hint(PUZZLE), ml.hint(OPENING.with_line((3, 1), (3, 2)))
    assert PUZZLE._repr_svg_() == svg(PUZZLE)
    assert hint._repr_svg_() == svg(PUZZLE, hint=hint)
    assert layer(wrong._repr_svg_(), "wrong-line")


def grey(picture):
    return Image.open(io.BytesIO(png(picture, scale=1))).convert("L")


def test_each_kind_of_line_differs_in_greyscale():
    bare, edge = ml.Grid(["..", ".."]), ((0, 0), (0, 1))
    drawn, nothing = bare.with_line(*edge), ml.Premises()

    def step(because=nothing, **parts):
        parts |= {"technique": "XX", "name": "", "cost": 1, "message": "", "crosses": [((1, 0), (1, 1))]}
        return ml.Deduction(focus=(1, 0), because=because, **parts)

    overlays = [
        (drawn, {"hint": step()}),
        (drawn, {"hint": step(ml.Premises(lines=[edge]))}),
        (bare, {"hint": step(lines=[edge])}),
        (bare, {"hint": step(assume=ml.Marks([edge]))}),
        (drawn, {"hint": step(), "mistake": ml.Mistake(drawn, (edge,), ())}),
    ]
    images = [grey(svg(grid, **options)) for grid, options in overlays]
    for index, image in enumerate(images):
        for other in images[:index]:
            assert sum(ImageChops.difference(image, other).histogram()[80:]) > 60


def test_png_has_the_size_asked_for_and_its_lettering():
    image = Image.open(io.BytesIO(png(svg(PUZZLE, coordinates=False), scale=2)))
    assert image.size == (528, 528)
    assert grey(svg(PUZZLE, caption="ましゅ")).tobytes() != grey(svg(PUZZLE, caption="まゆし")).tobytes()


def test_png_refusals(monkeypatch):
    with pytest.raises(ValueError, match="pixels"):
        png(PUZZLE, scale=100)
    with pytest.raises(ValueError, match="picture that svg returned"):
        png("..W")
    monkeypatch.setitem(sys.modules, "resvg_py", None)
    with pytest.raises(ml.MissingExtra, match="png"):
        png(PUZZLE)


def test_each_separate_line_of_a_what_ifs_step_has_its_number():
    grid, step = what_if()
    link = attrs.evolve(step.chain[0], lines=[((0, 0), (0, 1)), ((0, 1), (0, 2)), ((5, 4), (5, 5))])
    picture = svg(grid, hint=attrs.evolve(step, chain=(link,)))
    assert [label.text for label in texts(picture, "labels")].count("1") == 2


def test_each_frame_draws_its_own_marks_and_no_others():
    grid, step = what_if()
    wrong = coach.why_wrong(OPENING.with_line((3, 1), (3, 2)))
    layers = {"fact": "premise", "supposed": "chain", "follows": "follows", "move": "new"}
    for hint in (ml.Hint(grid, (step,), step.lines, step.crosses), wrong):
        for frame in hint.frames:
            picture = svg(hint.grid, frame=frame)
            assert frame.text in ElementTree.fromstring(picture).find(f"{SVG}title").text
            for role, name in layers.items():
                marks = [mark for mark in frame.marks if mark.role == role]
                assert lines(layer(picture, f"{name}-line")) == {e for mark in marks for e in mark.lines}
                assert crosses(layer(picture, f"{name}-cross")) == {e for mark in marks for e in mark.crosses}
            roles = {mark.role for mark in frame.marks}
            assert bool(layer(picture, "contradiction")) == ("clash" in roles)
            assert bool(layer(picture, "wrong-line")) == (hint is wrong)


def test_every_role_is_drawn():
    places = {"cells": [(1, 0)], "lines": [((0, 0), (0, 1))], "corners": ((1, 1), (1, 2))}
    roles = get_args(attrs.fields(ml.Highlight).role.type)
    assert len(roles) > 10
    for role in roles:
        picture = svg(PUZZLE, frame=ml.Frame(ml.Message("?"), (ml.Highlight(role, **places),)))
        names = {path.get("class") for path in ElementTree.fromstring(picture).iter(f"{SVG}path")}
        assert names - {"ruling", "border", "white", "black", "veil"}, role


def test_a_clash_at_corners_rings_them():
    frame = ml.Frame(ml.Message("?"), (ml.Highlight("clash", corners=((1, 1), (3, 2))),))
    assert corners(layer(svg(PUZZLE, frame=frame), "contradiction")) == {(1, 1), (3, 2)}


def test_the_key_of_an_own_wording_stays_text():
    picture = svg(PUZZLE, region=[(0, 0)], key=True, language={"drawing.key.region": "<b>&\x1b"})
    assert "<b>& " in ElementTree.fromstring(picture).itertext()
