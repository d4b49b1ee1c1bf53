"""A plug-in, written as the researcher's how-to writes it."""

import masyu_logic as ml


class SideLine(ml.Rule):
    """A line runs sideways next to a black pearl, so the pearl's arm goes the other way.

    An arm must go straight through that cell, and cannot.
    """

    code, name, cost = "SL", "Side Line", 1

    def deductions(self, grid):
        for r, c in grid.blacks:
            for down, right in (0, 1), (1, 0), (0, -1), (-1, 0):
                near, pearl, back, far = [(r + n * down, c + n * right) for n in (1, 0, -1, -2)]
                for side in (near[0] + right, near[1] + down), (near[0] - right, near[1] - down):
                    if grid.is_line(near, side):
                        yield self.deduce(
                            pearl,
                            "A line passes by, so the arm goes the other way.",
                            lines=[(pearl, back), (back, far)],
                            because=ml.Premises(pearls=[pearl], lines=[(near, side)]),
                        )
