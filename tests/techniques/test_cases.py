import pytest

import masyu_logic as ml

from ..notation import images, marked, position
from .cases import FIRES, FORCING, MUST_NOT
from .proofs import assert_proved

# A what-if needs other rules to follow; a nested one, so few that no simple what-if will do.
COMPANY = {"WI": ml.CLASSIC.codes, "NW": ("WI",)}


def each_symmetry(code, text, marks):
    grid = position(text)
    assert ml.solutions(grid, limit=1), "a position with no solution would prove anything"
    rules = ml.STANDARD.only(code, *COMPANY.get(code, FORCING if code in ("CP", "HS", "TE", "EW") else ()))
    for image, expected in zip(images(grid), images(marked(grid.without_marks(), marks)), strict=True):
        yield image, expected, [step for step in ml.deductions(image, rules) if step.technique == code]


@pytest.mark.parametrize(("code", "text", "marks"), FIRES)
def test_fires(code, text, marks):
    for grid, expected, steps in each_symmetry(code, text, marks):
        found = [step for step in steps if (step.lines, step.crosses) == (expected.lines, expected.crosses)]
        assert found, f"\n{grid}\n{[(step.lines, step.crosses) for step in steps]}"
        assert_proved(found[0], grid)
        for language in ("en", "ja"):
            assert "{" not in found[0].tell(2, language)


@pytest.mark.parametrize(("code", "text"), [case[:2] for case in FIRES if case[0] not in COMPANY])
def test_a_near_miss_gives_no_false_step(code, text):
    """The rarer patterns seldom turn up at random, so each fact of each case is taken away in turn."""
    grid, (size, *words) = position(text), text.split()
    misses = [grid.without_mark(*edge) for edge in grid.lines + grid.crosses]
    misses += [position(" ".join([size, *(other for other in words if other != word)])) for word in words]
    for miss in misses:
        for step in ml.STANDARD[code].deductions(miss):
            assert_proved(step, miss)


@pytest.mark.parametrize(("code", "text", "marks"), MUST_NOT)
def test_must_not_fire(code, text, marks):
    for grid, banned, steps in each_symmetry(code, text, marks):
        for step in steps:
            assert not {*step.lines} & {*banned.lines}, f"{step.text}\n{grid}"
            assert not {*step.crosses} & {*banned.crosses}, f"{step.text}\n{grid}"


@pytest.mark.parametrize("table", [FIRES, MUST_NOT], ids=["fires", "must not"])
def test_every_built_in_rule_has_cases(table):
    assert {code for code, _, _ in table} == set(ml.STANDARD.codes)


@pytest.mark.parametrize(
    ("special", "general", "text"),
    [("WP", "WB", "6x5 W22 W23 13-33"), ("BP", "BB", "5x5 B22 02-22 x23-24 x22-32")],
)
def test_the_more_specific_rule_gets_the_credit(special, general, text):
    for grid in images(position(text)):
        both = ml.CLASSIC.only(special, general)
        assert [step.technique for step in ml.deductions(grid, both)] == [special]
        assert ml.hint(grid, both).technique == special
        assert ml.hint(grid, both.without(special)).technique == general


@pytest.mark.parametrize(
    ("code", "text", "because"),
    [
        ("WC", "5x5 W22 B00 20-22 x12-22", "5x5 W22 21-22"),
        ("WB", "5x5 W22 13-33 00-01", "5x5 W22 13-33"),  # a full cell is cited by its two lines
        ("WB", "5x5 W02 x02-12", "5x5 W02"),  # a wall needs no premise
        ("EL", "6x6 W33 W44 11-12-22-21", "6x6 W33 11-12-22-21"),  # one pearl outside is enough
    ],
)
def test_a_step_cites_what_it_needs_and_no_more(code, text, because):
    [step], facts = ml.deductions(position(text), ml.STANDARD.only(code)), position(because)
    assert step.because == ml.Premises(facts.whites + facts.blacks, facts.lines, facts.crosses)


def test_colouring_steps_give_their_route():
    [step] = ml.deductions(position("6x4 12-13 x02-03 x22-23"), ml.STANDARD.only("IO"))
    colours = {shade.corner: shade.colour for shade in step.route}
    assert colours == {
        (0, 3): "outside",
        (1, 3): "outside",
        (2, 3): "inside",
        (3, 3): "inside",
        (4, 3): "outside",
    }


@pytest.mark.parametrize(
    ("code", "text", "marks"), [case for case in FIRES if case[0] in ("CR", "PP", "BN", "PJ")]
)
def test_parity_and_connection_steps_give_their_region(code, text, marks):
    steps = list(ml.deductions(position(text), ml.STANDARD.only(code)))
    assert steps
    assert all(step.region for step in steps)
