"""The move that a player would most likely find when no easy line is left, by a model of such moments."""

from collections.abc import Mapping, Sequence
from math import exp, fsum, sqrt
from typing import NamedTuple

from ..board.position import Board
from ..board.steps import Step
from ..board.weight import paths_in, total_weight, weight
from ..techniques.rounds import propagate
from .features import technique_term
from .finder import Finder
from .lines import short_what_ifs
from .offers import Offers

TERMS = ("sqrt(distance)", "sqrt(weight)", "sqrt(facts)", "sqrt(lines)", "ends", "log2(progress)")
# A likely move may weigh so much more than the lightest, and be so many cells further from the last move.
_MOST_EXTRA_WEIGHT, _MOST_EXTRA_DISTANCE = 50, 10


class Candidate(NamedTuple):
    """Steps that end in a line, their weight, the code of the hardest, and the values of `TERMS`."""

    proof: list[Step]
    weight: int
    technique: str
    terms: tuple[float, ...]

    @property
    def lines(self) -> int:
        return self.proof[-1].lines

    def appeal(self, coefficients: Mapping[str, float]) -> float:
        weighed = [coefficients[name] * value for name, value in zip(TERMS, self.terms, strict=True)]
        return fsum([*weighed, coefficients.get(technique_term(self.technique), 0)])


def candidates(finder: Finder, board: Board, last: int, lightest: list[Step]) -> list[Candidate]:
    """The lightest way to a line, and each named way and short what-if near the `last` move's cells."""
    geometry, most = board.geometry, total_weight(board.geometry, lightest) + _MOST_EXTRA_WEIGHT
    window = geometry.spread(last, geometry.distance_to(lightest[-1].focus, last) + _MOST_EXTRA_DISTANCE)
    edges = geometry.around(window & geometry.cells)
    offers = Offers(finder, board, True, ~(geometry.edges ^ edges))
    light = (step for step in offers.steps() if weight(geometry, step) <= most)
    proofs = [lightest, *map(offers.proof, light), *short_what_ifs(finder, board, last, edges)]
    found: dict[tuple[int, str], Candidate] = {}
    weighed = [(total_weight(geometry, proof), proof) for proof in proofs]
    for heft, proof in sorted(weighed, key=lambda pair: pair[0]):
        hardest, lines = max(proof, key=lambda step: step.cost), proof[-1].lines
        if heft <= most and (key := (lines, hardest.rule.code)) not in found:
            pearls, cited, crosses = hardest.reason.facts
            facts = pearls.bit_count() + paths_in(geometry, cited) + crosses.bit_count()
            rooted = (geometry.distance_to(hardest.focus, last), heft, facts, lines.bit_count())
            end, _ = propagate(board.after(lines, 0), [finder.plan.easy], finder.budget)
            ends, progress = geometry.touched(lines) & board.ends, (end.lines ^ board.lines).bit_count()
            terms = (*map(sqrt, rooted), ends.bit_count(), progress.bit_length())
            found[key] = Candidate(proof, heft, hardest.rule.code, terms)
    return [*found.values()]


def likeliest_way(found: Sequence[Candidate], coefficients: Mapping[str, float]) -> Candidate:
    """The lightest way to the likeliest lines. A line has the chances of all the ways to it."""
    appeals = [one.appeal(coefficients) for one in found]
    # Rounded, since the last digit of an exponential differs between platforms.
    odds = [
        (one.lines, round(exp(appeal - max(appeals)), 9)) for one, appeal in zip(found, appeals, strict=True)
    ]
    return min(found, key=lambda one: (-fsum(own for lines, own in odds if lines & one.lines), one.weight))
