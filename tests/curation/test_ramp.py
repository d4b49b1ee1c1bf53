from itertools import pairwise

import pytest
from hypothesis import given
from hypothesis import strategies as st

import masyu_logic as ml
from masyu_logic.curation import Ranked, ramp, rank
from masyu_logic.curation.ramps import _picks

from .puzzles import AMBIGUOUS, OTHER, UNIQUE, at_level


def made_up(score, side=10, hardest="WI"):
    parts = ml.Parts(hardest, 1, 1, 1.0, 1.0, (), {hardest: 1})
    return Ranked(ml.Entry(ml.Grid(["." * side] * side)), ml.Rating("rated", score, "easy", parts))


def picked(pool, count):
    return [pool[index] for index in _picks(pool, count)]


@given(st.lists(st.integers(0, 30) | st.integers(0, 1000), min_size=2, max_size=60), st.randoms())
def test_any_scores_give_a_ramp_from_end_to_end(scores, random):
    pool = [made_up(score, random.choice([6, 20]), random.choice(["IO", "WI"])) for score in sorted(scores)]
    count = random.randint(2, len(pool))
    picks = _picks(pool, count)
    assert picks == sorted(set(picks))
    assert (len(picks), pool[picks[0]].rating.score, pool[picks[-1]].rating.score) == (
        count, min(scores), max(scores)
    )  # fmt: skip


def test_steps_are_even_in_score_however_crowded_one_end_is():
    pool = [made_up(score) for score in sorted([*range(101), *list(range(10)) * 30])]
    assert [pick.rating.score for pick in picked(pool, 11)] == list(range(0, 101, 10))


def test_picks_do_not_pile_up_beside_a_gap():
    pool = [made_up(score) for score in [*range(91), 1000]]
    assert [pick.rating.score for pick in picked(pool, 11)] == [*range(0, 91, 10), 1000]


def test_sizes_hold_steady_and_techniques_vary():
    kinds = [(6, "IO"), (20, "IO"), (20, "PP"), (6, "PP"), (20, "IO")]
    picks = picked([made_up(score, *kinds[score % 5]) for score in range(201)], 15)
    assert {pick.entry.grid.width for pick in picks} == {6}
    assert all(a.rating.parts.hardest != b.rating.parts.hardest for a, b in pairwise(picks))


def test_repeats_and_unrated_puzzles_are_passed_over():
    first = ml.Entry(UNIQUE, {"title": "First"})
    heap = [at_level("hard"), first, AMBIGUOUS, UNIQUE.rotated(), OTHER, first]
    assert ramp(heap, 3) == rank([at_level("hard"), first, OTHER])
    assert ramp(heap, 1) == rank(heap)[:1]
    with pytest.raises(
        ValueError, match="ramp of 4: the collection has 3, not counting 2 repeated and 1 unr"
    ):
        ramp(heap, 4)


def test_it_takes_the_filters_of_rank():
    heap = [UNIQUE, at_level("hard"), at_level("easy")]
    assert [pick.entry.grid for pick in ramp(heap, 1, levels="hard")] == [at_level("hard")]
    with pytest.raises(ValueError, match="has 1 within the filters"):
        ramp(heap, 2, sizes=[(6, 6)])
    with pytest.raises(ValueError, match="from 1"):
        ramp(heap, 0)
