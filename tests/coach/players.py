import masyu_logic as ml
from masyu_logic.game import Game

from ..game.puzzles import PUZZLE, WRONG


def edges_of(grid):
    cells = [(row, column) for row in range(grid.height) for column in range(grid.width)]
    return [(cell, other) for cell in cells for other in grid.neighbours(cell) if cell < other]


def assert_proves(hint):
    """Each step cites only what is there by then, and no loop on a board of just that denies it."""
    grid = hint.grid
    for step in hint.steps:
        cited = step.because
        assert step.apply(grid) != grid
        assert set(cited.lines) <= set(grid.lines)
        assert set(cited.crosses) <= set(grid.crosses)
        bare = ml.Grid(["." * grid.width] * grid.height, cited.lines, cited.crosses)
        for cell in cited.pearls:
            bare = bare.with_pearl(cell, grid.pearl(cell))
        denials = [bare.with_cross(*edge) for edge in step.lines] + [bare.with_line(*e) for e in step.crosses]
        assert not any(ml.solutions(denial, 1) for denial in denials)
        grid = step.apply(grid)
    return grid


def follow_hints(game, moves=1000, seconds=2):
    """Play what the hints say without pressing the button, as a player who sees it all would."""
    while moves and isinstance(hint := ml.hint(game.grid, lines_only=True), ml.Hint):
        game, moves = game.tick(seconds).play(hint.lines), moves - 1
    return game


def eventful_game():
    """A wrong line that stands for two steps, a long pause that ends in a hint, and then the rest."""
    game = Game(PUZZLE).tick(3).play([WRONG])
    game = game.tick(4).play([((0, 2), (0, 3)), ((0, 3), (0, 4))]).tick(6).play(erase=[WRONG]).tick(90)
    for _ in range(3):
        game = game.hint(lines_only=True)[0].tick(1)
    return follow_hints(game)
