"""The move that a player would most likely find when no easy line is left, by a model of such moments."""

from collections.abc import Mapping
from math import fsum, sqrt
from typing import NamedTuple

from ..board.position import Board
from ..board.steps import Step
from ..board.weight import total_weight
from .features import technique_term
from .finder import Finder
from .lines import plain_what_if
from .offers import Offers

TERMS = ("sqrt(cost)", "sqrt(distance)", "sqrt(weight)", "sqrt(lines)", "ends", "touches")
# A likely move may weigh so much more than the lightest, and be so many cells further from the last move.
_MOST_EXTRA_WEIGHT, _MOST_EXTRA_DISTANCE = 50, 10


class Candidate(NamedTuple):
    """Steps that end in a line, the code of the hardest, and the values of `TERMS`."""

    proof: list[Step]
    technique: str
    terms: tuple[float, ...]

    def appeal(self, coefficients: Mapping[str, float]) -> float:
        weighed = [coefficients[name] * value for name, value in zip(TERMS, self.terms, strict=True)]
        return fsum([*weighed, coefficients.get(technique_term(self.technique), 0)])


def candidates(finder: Finder, board: Board, last: int, lightest: list[Step]) -> list[Candidate]:
    """The lightest way to a line, each named way near the `last` move's cells, and a short what-if."""
    geometry = board.geometry
    window = geometry.spread(last, geometry.distance_to(lightest[-1].focus, last) + _MOST_EXTRA_DISTANCE)
    offers = Offers(finder, board, True, ~(geometry.edges ^ geometry.around(window & geometry.cells)))
    proofs = [lightest, *(offers.proof(option.step) for option in offers.options)]
    proofs.append(plain_what_if(finder, board, last))
    found, most = [], total_weight(geometry, lightest) + _MOST_EXTRA_WEIGHT
    for proof in proofs:
        if proof and (heft := total_weight(geometry, proof)) <= most:
            hardest, lines = max(proof, key=lambda step: step.cost), proof[-1].lines
            cells = geometry.touched(lines)
            rooted = (hardest.cost, geometry.distance_to(hardest.focus, last), heft, lines.bit_count())
            terms = (*map(sqrt, rooted), (cells & board.ends).bit_count(), bool(cells & last))
            found.append(Candidate(proof, hardest.rule.code, terms))
    return found
