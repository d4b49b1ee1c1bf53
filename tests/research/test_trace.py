import csv

import pytest

import masyu_logic as ml
from masyu_logic.research import POLICIES, Table, trace

from .puzzles import FRAME, OPEN, edges, made


@pytest.mark.parametrize("level", ml.LEVELS)
def test_the_default_policy_takes_the_steps_of_solve(level):
    rows, steps = trace(made(level)), ml.solve(made(level)).steps
    assert len(rows) == len(steps)
    for row, step in zip(rows, steps, strict=True):
        assert (row["technique"], row["cost"]) == (step.technique, step.cost)
        assert ((row["row"], row["column"]), row["focus"]) == (step.focus, ml.cell_name(step.focus))
        assert (edges(row["lines"]), edges(row["crosses"])) == (list(step.lines), list(step.crosses))
        assert row["chain_length"] >= len(step.chain)
        assert row["on_offer"] >= 1


def test_a_step_depends_on_exactly_the_steps_that_made_its_premises():
    rows, steps = trace(made("hard")), ml.solve(made("hard")).steps
    for row, step in zip(rows, steps, strict=True):
        cited = {*step.because.lines, *step.because.crosses}
        makers = [n for n, other in enumerate(steps, 1) if cited & {*other.lines, *other.crosses}]
        assert row["depends_on"] == " ".join(map(str, makers))
        assert row["depth"] == 1 + max((rows[n - 1]["depth"] for n in makers), default=0)


def test_on_offer_counts_different_moves():
    assert trace(FRAME, ml.CLASSIC.only("BB")).column("on_offer") == [8, 7, 6, 5, 4, 3, 2, 1]


@pytest.mark.parametrize("policy", POLICIES)
@pytest.mark.parametrize("level", ["medium", "hard"])
def test_every_policy_reaches_the_solution(policy, level):
    rows = trace(made(level), policy=policy)
    assert set(rows.column("status")) == {"solved"}
    assert tuple(sorted(edges(" ".join(rows.column("lines"))))) == ml.solutions(made(level))[0].lines


def test_policies_differ_as_their_names_say():
    grid = made("medium", 9)
    easiest, nearest, random = (trace(grid, policy=name) for name in ("easiest", "nearest", "random"))
    assert easiest.column("cost") == easiest.column("easiest_cost")
    assert nearest.column("cost") != nearest.column("easiest_cost")
    assert sum(nearest.column("distance")[1:]) < sum(random.column("distance")[1:])
    assert random == trace(grid, policy="random")
    assert random.column("focus") != trace(grid, policy="random", seed=1).column("focus")


def test_a_policy_of_ones_own():
    def bottom_up(offer):
        return -offer.focus[0], len(offer.lines + offer.crosses)

    first = trace(FRAME, policy=bottom_up)[0]
    assert (first["row"], first["policy"]) == (4, "bottom_up")
    with pytest.raises(ValueError, match="unknown policy 'best'"):
        trace(FRAME, policy="best")


def test_an_unfinished_trace_says_why():
    assert trace(OPEN)[-1]["status"] == "ambiguous"
    assert trace(made("hard"), ml.CLASSIC)[-1]["status"] == "stuck"
    assert trace(made("easy"), budget=3).column("status") == ["stuck"] * 3


def test_a_table_is_flat_and_says_what_made_it(tmp_path):
    entry = ml.Entry(FRAME, {"title": "=Frame", "cost": 5, "tags": ["a"]})
    table = trace(entry, ml.CLASSIC)
    table.to_csv(tmp_path / "steps.csv")
    with (tmp_path / "steps.csv").open() as file:
        read = list(csv.DictReader(file))
    assert len(read) == len(table)
    assert tuple(read[0]) == table.columns
    assert "tags" not in table.columns
    assert (read[0]["id"], read[0]["title"], read[0]["entry_cost"]) == (FRAME.id, "'=Frame", "5")
    assert (read[0]["version"], read[0]["rules"]) == (ml.__version__, " ".join(ml.CLASSIC.codes))


def test_tables_with_different_metadata_join():
    joined = Table.concat([trace(FRAME)[:1], trace(ml.catalogue()[0])[:2]])
    assert joined.column("number") == [None, 1, 1]
    assert all(tuple(row) == joined.columns for row in joined)
    with pytest.raises(KeyError, match="no column 'nope'"):
        joined.column("nope")
    with pytest.raises(TypeError, match="expected a Grid"):
        trace("B..")
