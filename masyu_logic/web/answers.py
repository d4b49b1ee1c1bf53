"""The shape of each answer, for the OpenAPI description. The library's `to_dict` methods make the data."""

from typing import Annotated, Any, Literal, TypeAlias

from pydantic import BaseModel, Field

from masyu_logic import Level

from .questions import Cell, Edge, Grid


class Worded(BaseModel):
    text: str
    message: dict[str, Any] = Field(description="The text's key and arguments, for apps that translate.")


class Problem(BaseModel):
    """Why a request failed."""

    error: str = Field(description="A stable code, such as bad_input.")
    text: str = Field(description="The cause, for people.")


class Marks(BaseModel):
    lines: list[Edge]
    crosses: list[Edge]


class Premises(Marks):
    pearls: list[Cell]


class Shade(BaseModel):
    corner: Cell
    colour: Literal["outside", "inside", "a", "b"]


class Argument(Worded):
    focus: Cell
    because: Premises
    region: list[Cell] = []
    route: list[Shade] = []


class Deduction(Argument, Marks):
    technique: str
    name: str
    cost: int
    assume: Marks | None = None
    chain: list["Deduction"] = []
    contradiction: Argument | None = None


class Hint(Worded, Marks):
    kind: Literal["hint"]
    technique: str
    name: str
    focus: Cell
    steps: list[Deduction]
    depths: list[str] = Field(description="Where to look; which technique and why; the move.")


class Mistake(Worded, Marks):
    kind: Literal["mistake"]
    repaired: Grid


class Solved(Worded):
    kind: Literal["solved"]


class Ambiguous(Worded):
    kind: Literal["ambiguous"]
    solutions: list[Grid]


class Unsolvable(Worded):
    kind: Literal["unsolvable"]
    colours_swapped: bool


class Stuck(Worded):
    kind: Literal["stuck"]
    reveal: Edge | None
    out_of_budget: bool


Outcome: TypeAlias = Annotated[
    Hint | Mistake | Solved | Ambiguous | Unsolvable | Stuck, Field(discriminator="kind")
]


class Violation(Worded):
    kind: str
    cells: list[Cell]
    unfinished: bool = Field(description="Whether more lines could mend it, with nothing taken back.")


class Check(BaseModel):
    solved: bool
    violations: list[Violation]


class Verdict(Worded):
    status: Literal["unique", "ambiguous", "unsolvable", "unknown"]
    solutions: list[Grid]
    colours_swapped: bool


class Walkthrough(BaseModel):
    status: Literal["solved", "ambiguous", "unsolvable", "mistake", "stuck"]
    steps: list[Deduction]


class Rating(BaseModel):
    status: Literal["rated", "ambiguous", "unsolvable", "stuck"]
    score: int | None
    level: Level | None
    scale: int
    parts: dict[str, Any]


class CatalogueEntry(Grid):
    number: int
    id: str
    rating: Rating


class CataloguePage(BaseModel):
    total: int = Field(description="How many puzzles the catalogue has.")
    matches: int = Field(description="How many of them match.")
    entries: list[CatalogueEntry]


class Technique(BaseModel):
    code: str
    name: str
    cost: int
    idea: str
    proof: str


class GameView(Check):
    game: dict[str, Any] = Field(description="The saved game, to keep and to send with the next request.")
    won: bool
    hints_left: int | None
    can_undo: bool
    can_redo: bool


class HintedGameView(GameView):
    outcome: Outcome
